// Runs every match of a server, on one thread that never blocks.
#pragma once

#include <functional>
#include <string>

#include "server/engine/services.h"
#include "server/engine/streams.h"
#include "server/engine/workers.h"

namespace botarena::server {

// A longer stall of the host voids the matches in which it times a bot.
inline constexpr Duration kLongestStall = std::chrono::seconds(1);

// Owns the engine's parts, and joins them up. The transport calls them and
// drains the mailbox on one thread. Whatever could take long runs on a pool and
// comes back through the mailbox, so the engine needs no locks.
class Engine {
 public:
  Engine(Services& services, EngineClock& clock);
  ~Engine();

  Mailbox& mailbox() { return mailbox_; }
  Streams& streams() { return streams_; }
  Workers& workers() { return workers_; }
  // It may be used from any thread.
  WorkQueue& queue() { return queue_; }

  // Call it every kTickInterval.
  void OnTick();

  // May be called from any thread. The connected bots that `is_meant` picks
  // play out their matches, and are then sent away with `farewell`.
  void Dismiss(std::function<bool(const AdmittedJoin&)> is_meant,
               std::string farewell);

  // Voids the running matches, and refuses new ones.
  void Stop();
  // Whether, since Stop, every result has been announced.
  bool stopped() const { return matches_.stopped(); }

 private:
  void OnMatchDone(const Table& table, const absl::Status& error,
                   const std::optional<JobFailure>& failure);

  Store& store_;
  EngineClock& clock_;
  Mailbox mailbox_;
  WorkQueue queue_;
  Lobby lobby_;
  RunningMatches matches_;
  Dispatcher dispatcher_;
  Workers workers_;
  Streams streams_;
  Instant next_sweep_;
};

}  // namespace botarena::server
