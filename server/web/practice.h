// Practice matches that are played one request at a time.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "server/lobby/engine.h"
#include "server/support/rate_limit.h"

namespace botarena::server {

// A match as its player finds it.
struct Turn {
  v1::Start start;
  // One of these two is set.
  std::optional<v1::Frame> frame;
  std::optional<v1::Match> ended;
  v1::View view;
};

// Each match is a Play stream of the engine, with no clock, so it ends after an
// idle hour. Thread-safe. Calls wait for the engine, which must be running for
// as long as the desk exists.
class PracticeDesk {
 public:
  // Below the seats that an account may hold, since all visitors count as one.
  static constexpr int kMostMatches = 240;
  // When there are that many, one that has been idle this long makes way.
  static constexpr Duration kIdleEnoughToEnd = std::chrono::seconds(30);

  // Its players appear in results under the name `player`.
  PracticeDesk(Services& services, Engine& engine, std::string player);
  ~PracticeDesk();

  // `key` is a secret that names the match. Its former match is given up.
  absl::StatusOr<Turn> Begin(const std::string& key, int64_t account_id,
                             const std::string& ladder, v1::Practice practice);
  // A move without a frame number answers the present frame. NotFound if the
  // key has no match, or one that is over.
  absl::StatusOr<Turn> Play(const std::string& key, const v1::Move& move);

  int matches() const;

 private:
  class Seat;

  // Requires mutex_.
  absl::Status MakeRoom();

  Services& services_;
  Engine& engine_;
  const std::string player_;
  RateLimit beginnings_{"practice matches", /*burst=*/1000, /*per_minute=*/600};
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Seat>> seats_;  // Guarded by mutex_.
};

}  // namespace botarena::server
