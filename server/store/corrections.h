// What the organiser changes in a round's results, and the log of it.
#pragma once

#include <string>
#include <vector>

#include "server/store/fixtures.h"
#include "server/store/rounds.h"

namespace botarena::server {

// Gives the entry its time.
absl::Status AddCorrection(Sql& sql, int64_t round_id,
                           const std::string& action, const std::string& reason,
                           const std::string& match_id = "");
// As in v1::Leaderboard.
absl::StatusOr<std::vector<v1::Correction>> ReadCorrections(Sql& sql,
                                                            const Round& round);

// A ranked match that is not void. Nothing of it is hidden.
struct CountedMatch {
  int64_t serial = 0;
  int64_t round_id = 0;
  v1::Match summary;
  // In seat order.
  std::vector<int64_t> version_ids;
};

absl::StatusOr<CountedMatch> ReadCountedMatch(Sql& sql,
                                              const std::string& match_id);
// Each lists a round's matches, oldest first.
absl::StatusOr<std::vector<CountedMatch>> ReadMatchesOfBot(
    Sql& sql, const Round& round, const std::string& bot);
absl::StatusOr<std::vector<CountedMatch>> ReadMatchesOfWorker(
    Sql& sql, const Round& round, const std::string& worker);
absl::StatusOr<std::vector<CountedMatch>> ReadMatchOfEachLevel(
    Sql& sql, const Round& round);

// The fixture that plays it again. The bots get their random seeds again too,
// unless its record has been pruned.
absl::StatusOr<Fixture> FixtureFor(Sql& sql, const CountedMatch& match);

// Their records stay, and so does what their results were.
absl::Status VoidMatches(Sql& sql, const Round& round,
                         const std::vector<CountedMatch>& matches,
                         const std::string& reason);

}  // namespace botarena::server
