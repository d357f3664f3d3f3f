// How long a thread has waited for a core, as the kernel's scheduler counts it.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

#include "sdk/process/descriptor.h"

namespace botarena::server {

// Follows the thread that constructs it.
class CoreWait {
 public:
  // The total so far. Zero if the kernel does not count.
  Duration Read() const {
    char text[80] = {};
    long long waiting_ns;
    if (pread(file_.get(), text, sizeof text - 1, 0) <= 0 ||
        std::sscanf(text, "%*s %lld", &waiting_ns) != 1) {
      return Duration(0);
    }
    return Duration(waiting_ns / 1000);
  }

 private:
  child::Descriptor file_{
      open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC)};
};

}  // namespace botarena::server
