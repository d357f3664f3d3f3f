// A Worker, in this process or on another host, as the engine knows it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "botarena/work/work.pb.h"
#include "sdk/base/clock.h"
#include "server/config/toolbox.h"

namespace botarena::server {

class LiveMatch;

// It does one job at a time: a build, or all the uploaded seats of a match.
// Once it has been added it is used on the engine's thread only.
struct WorkerHandle {
  struct Job {
    // Who is charged for it.
    int64_t account_id = 0;
    Instant began;
    // Set once it has been ordered to build.
    std::string submission_id;
    // The same job has come to nothing again and again, so a further fault says
    // nothing about this worker.
    bool is_stuck = false;
  };

  // The name of its host, which is stored with its matches.
  const std::string host_name;
  // Must not block.
  const std::function<void(work::Order)> send;
  // Ends the connection. Empty for a worker of this process, which has no
  // lease.
  const std::function<void()> hang_up;

  // Workers with the same tools share one. Never null.
  std::shared_ptr<const Toolbox> toolbox = std::make_shared<Toolbox>();
  std::optional<Job> job;
  // It has played a match to its end since its last fault.
  bool is_sound = false;
  // Set while it plays.
  LiveMatch* match = nullptr;
  Instant last_heard;
  // It gets no further job.
  bool draining = false;
  // Why it is gone. Whatever it sends from then on is ignored.
  std::optional<std::string> lost;
  // It rests after a fault, and longer after each further one in a row.
  Duration rest{0};
  Instant resting_until;
};

}  // namespace botarena::server
