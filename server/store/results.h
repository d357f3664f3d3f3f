// Reads a round's totals, from which its ratings and reports are made.
#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "botarena/v1/queries.pb.h"
#include "botarena/work/totals.pb.h"
#include "server/store/rounds.h"

namespace botarena::server {

// One version's line, before the versions of a name are narrowed to one.
struct RatedVersion {
  int64_t id = 0;
  int64_t account_id = 0;
  // Of a name's versions, the highest is on the leaderboard.
  int64_t precedence = 0;
  v1::Standing standing;
  // The round in which it was set aside, or 0.
  int64_t set_aside_in = 0;
};

// Sums over one version's matches, in the whole units of ToParUnits.
struct PercentTotals {
  int matches = 0;
  int64_t sum = 0;
  int64_t sum_of_squares = 0;
  int64_t best = 0;
};

// How the version with the lower id has done against the other.
struct PairResults {
  std::pair<int64_t, int64_t> ids() const { return {first_id, second_id}; }

  int64_t first_id = 0;
  int64_t second_id = 0;
  int wins = 0;
  int ties = 0;
  int losses = 0;
};

// A version's part in one match.
struct Appearance {
  v1::Match match;
  int seat = 0;
};

// With one seat: the versions that have a counted match, or just one of them.
absl::StatusOr<std::vector<std::pair<RatedVersion, PercentTotals>>>
ReadPercentTotals(Sql& sql, int64_t round_id,
                  std::optional<int64_t> version_id = {});

// With one seat and no par: the versions that have played.
absl::StatusOr<std::vector<std::tuple<RatedVersion, work::ScoreTotals>>>
ReadScoreTotals(Sql& sql, int64_t round_id);

// On a fixed level: each name's best finished run, with its score as the
// rating. They are by score, then the game's tie-break, then who got there
// first.
absl::StatusOr<std::vector<RatedVersion>> ReadBestRuns(Sql& sql,
                                                       const Round& round);

// With several seats: the versions with their counts of matches, by id.
absl::StatusOr<std::vector<RatedVersion>> ReadSeatedVersions(Sql& sql,
                                                             int64_t round_id);
// Both are in order of their ids.
absl::StatusOr<std::vector<PairResults>> ReadAllPairs(Sql& sql,
                                                      int64_t round_id);
absl::StatusOr<std::vector<PairResults>> ReadPairsChangedAfter(Sql& sql,
                                                               int64_t round_id,
                                                               int64_t serial);

// Keeps `snapshot` if the version's matches have grown by a tenth since its
// last.
absl::Status AddSnapshot(Sql& sql, int64_t round_id, int64_t version_id,
                         const v1::BotReport::Snapshot& snapshot);
// A report with only the version's rivals, seats and snapshots.
absl::StatusOr<v1::BotReport> ReadRivalsSeatsAndHistory(Sql& sql,
                                                        const Round& round,
                                                        int64_t version_id);
// Newest first, without matches that are void or await their par.
absl::StatusOr<std::vector<Appearance>> ReadAppearances(
    Sql& sql, int64_t round_id, const RatedVersion& version, int limit);

}  // namespace botarena::server
