// What the kernel's scheduler has counted for one thread.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <optional>
#include <string>

#include "sdk/match/child/descriptor.h"

namespace botarena::server {

struct SchedulerTimes {
  Duration running{0};
  Duration waiting_for_core{0};
};

// `thread` is a name under /proc.
inline child::Descriptor OpenSchedulerTimes(const std::string& thread) {
  const std::string path = "/proc/" + thread + "/schedstat";
  return child::Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

// Empty if the thread has gone, or the kernel does not count.
inline std::optional<SchedulerTimes> ReadSchedulerTimes(
    const child::Descriptor& file) {
  char text[80] = {};
  long long running_ns;
  long long waiting_ns;
  if (pread(file.get(), text, sizeof text - 1, 0) <= 0 ||
      std::sscanf(text, "%lld %lld", &running_ns, &waiting_ns) != 2) {
    return std::nullopt;
  }
  return SchedulerTimes{Duration(running_ns / 1000),
                        Duration(waiting_ns / 1000)};
}

}  // namespace botarena::server
