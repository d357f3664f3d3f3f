// Challenges and tournaments, as entrants and spectators call for them.
#pragma once

#include <map>
#include <string>

#include "server/config/config.h"
#include "server/ranking/ratings.h"
#include "server/store/events.h"
#include "server/store/store.h"
#include "server/support/rate_limit.h"

namespace botarena::server {

// Thread-safe. The calls' contracts are in service.proto.
class Events {
 public:
  Events(const Config& config, Store& store, Ratings& ratings)
      : ladders_(*config.ladders),
        config_(config),
        store_(store),
        ratings_(ratings) {}

  absl::StatusOr<v1::Challenge> StartChallenge(
      int64_t account_id, const v1::StartChallengeRequest& request);
  absl::StatusOr<v1::Challenge> GetChallenge(int64_t account_id,
                                             const std::string& id);
  absl::StatusOr<v1::ChallengeList> ListChallenges(
      int64_t account_id, const std::string& ladder_name);

  absl::StatusOr<v1::Tournament> GetTournament(
      const v1::GetTournamentRequest& request);
  absl::StatusOr<v1::TournamentList> ListTournaments(
      const std::string& ladder_name);

 private:
  // The caller's upload, and then the rivals.
  absl::StatusOr<std::vector<int64_t>> FindPlayers(
      const Ladder& ladder, int64_t account_id,
      const v1::StartChallengeRequest& request);
  absl::StatusOr<v1::Challenge> DescribeChallenge(const Event& event);
  absl::StatusOr<v1::Tournament> DescribeInPublic(const Event& event);

  const Ladders& ladders_;
  const Config& config_;
  Store& store_;
  Ratings& ratings_;
  RateLimit rate_{"challenges", /*burst=*/100, /*per_minute=*/10};
  // By round, each with its revision, since an audience asks for the same.
  Shared<std::map<int64_t, std::pair<int64_t, v1::Tournament>>> described_;
};

}  // namespace botarena::server
