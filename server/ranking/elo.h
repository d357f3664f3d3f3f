// Ratings in games of several seats, fitted to a round's pairwise totals.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "server/ranking/pair_table.h"
#include "server/ranking/standings.h"

namespace botarena::server {

// Keeps what one fit of a round leaves for the next. Not thread-safe.
class EloFitter {
 public:
  // Starts from the ratings of `last`. A match in which a `withdrawn` name had
  // a seat counts for nobody, unless one of the others has no match without
  // such a name; then their order among themselves still counts.
  absl::StatusOr<std::shared_ptr<const Standings>> Fit(
      Sql& sql, const Round& round, const std::set<std::string>& withdrawn,
      const Standings& last);

 private:
  // Takes the withdrawn out of `versions`, and the matches that count for
  // nobody off the others' counts. Returns those matches.
  absl::StatusOr<std::vector<Placings>> ExcludeMatches(
      Sql& sql, const Round& round, const std::set<std::string>& withdrawn,
      std::vector<RatedVersion>& versions);

  PairTable pairs_;
  // As in the Round that was last fitted.
  int corrections_ = 0;
  // The table counts the matches up to this one.
  int64_t serial_ = 0;
  // The withdrawn versions with their counts of matches, and those matches.
  std::map<int64_t, int> withdrawn_counts_;
  std::vector<Placings> of_withdrawn_;
};

// Keeps a snapshot of each version whose matches have grown by a tenth since
// its last.
absl::Status StoreHistory(Sql& sql, int64_t round_id, const Standings& last,
                          const Standings& standings);

}  // namespace botarena::server
