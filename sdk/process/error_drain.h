// Reads a child's standard error all the time, so that logging never blocks it.
#pragma once

#include <mutex>
#include <string>
#include <thread>

#include "sdk/process/descriptor.h"

namespace botarena::child {

class ErrorDrain {
 public:
  // Reads `pipe` on a thread of its own until `done` becomes readable, which
  // the destructor waits for. Both must outlive the object.
  ErrorDrain(const Descriptor& pipe, const Descriptor& done);

  // What has been written since the last call; of a long text only the end,
  // though more than TrimLog keeps. Thread-safe.
  std::string Take();

 private:
  void Run(const Descriptor& done);
  ReadResult ReadOnce();

  const Descriptor& pipe_;
  // Guards `tail_`, and is held while reading so that Take misses nothing.
  std::mutex mutex_;
  std::string tail_;
  std::jthread thread_;
};

}  // namespace botarena::child
