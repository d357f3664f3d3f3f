// A worker in a process of its own, which a test can stop, kill or starve.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

#include "tests/server/worker/rig.h"
#include "tests/support/fixtures.h"

namespace botarena::test {

class ForkedWorker {
 public:
  // What `job` returns or throws is the result. `prepare` runs in the new
  // process before the worker starts.
  explicit ForkedWorker(const std::function<std::string(Rig&)>& job,
                        const std::function<void()>& prepare = nullptr);
  ~ForkedWorker() { Kill(); }

  void StandStill(Duration time) const;
  void Kill();
  std::string AwaitResult();

 private:
  TemporaryFolder folder_;
  pid_t pid_;
};

}  // namespace botarena::test
