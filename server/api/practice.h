// Practice matches that are played one request at a time.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "server/engine/engine.h"
#include "server/support/fair_places.h"
#include "server/support/rate_limit.h"

namespace botarena::server {

// A match as its player finds it.
struct Turn {
  v1::Start start;
  // One of these two is set.
  std::optional<v1::Frame> frame;
  std::optional<v1::Match> ended;
  // The match as it began.
  v1::Match began;
  // Since the last turn.
  std::vector<v1::View> views;
};

// Each match is a Play stream of the engine, with no clock, so it ends after an
// idle hour. Thread-safe. Calls wait for the engine, which must be running for
// as long as this object exists.
class PracticeMatches {
 public:
  static constexpr int kMostMatches = 1024;
  // When there are that many, one that has been idle this long makes way.
  // Failing that, the places are shared fairly.
  static constexpr Duration kIdleEnoughToEnd = std::chrono::seconds(30);

  // Its players appear in results under the name `player`.
  PracticeMatches(const Config& config, Scorekeeper& scorekeeper,
                  Broadcast& broadcast, Engine& engine, std::string player);
  ~PracticeMatches();

  // `key` is a secret that names the match. Its former match is given up.
  absl::StatusOr<Turn> Begin(const std::string& key, const Claimant& player,
                             const std::string& ladder, v1::Practice practice);
  // A move without a frame number answers the present frame. NotFound if the
  // key has no match, or one that is over.
  absl::StatusOr<Turn> Play(const std::string& key, const v1::Move& move);
  // The key's last turn again, for a player who has not received it. NotFound
  // if the key has no match.
  absl::StatusOr<Turn> Repeat(const std::string& key);

  int matches() const;

 private:
  class Connection;
  struct Places {
    Places(int count, const char* name) : count(count), fair(count, name) {}

    const int count;
    FairPlaces fair;
  };
  struct Occupant {
    std::shared_ptr<Connection> seat;
    std::shared_ptr<const FairPlaces::Place> place;
    const Places* among = nullptr;
  };

  absl::StatusOr<std::shared_ptr<Connection>> Find(
      const std::string& key) const;
  absl::Status CheckRate(const Claimant& player);
  // Ends another match if need be. Requires mutex_.
  absl::StatusOr<std::shared_ptr<const FairPlaces::Place>> TakePlace(
      const Claimant& player, Places& places);

  const Config& config_;
  Scorekeeper& scorekeeper_;
  Broadcast& broadcast_;
  Engine& engine_;
  const std::string player_;
  // For each account or, without one, each network; and for all together.
  RateLimit own_beginnings_{"practice matches", /*burst=*/1000,
                            /*per_minute=*/600};
  RateLimit all_beginnings_{"practice matches on this server", /*burst=*/10'000,
                            /*per_minute=*/6000};
  Places places_{kMostMatches, "practice matches"};
  // Fewer, since each keeps a referee from the bots.
  Places own_game_places_{std::max(config_.limits.referees / 8, 1),
                          "practice matches of own games"};
  mutable std::mutex mutex_;
  std::map<std::string, Occupant> seats_;  // Guarded by mutex_.
};

}  // namespace botarena::server
