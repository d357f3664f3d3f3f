// A round's rated versions, and their order on its leaderboard.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "botarena/v1/queries.pb.h"
#include "server/store/results.h"
#include "server/store/withdrawals.h"

namespace botarena::server {

// An entry with fewer matches is provisional.
inline constexpr int kMatchesToSettle = 10;

// Immutable.
class Standings {
 public:
  using Lines = std::vector<const RatedVersion*>;

  Standings() = default;
  // On a fixed level `versions` are each name's best, in order. `withdrawn`
  // names are in lower case. `excluded` are the matches that count for nobody.
  Standings(const Round& round, std::vector<RatedVersion> versions,
            const std::set<std::string>& withdrawn,
            std::vector<Placings> excluded = {});
  Standings(const Standings&) = delete;
  Standings& operator=(const Standings&) = delete;

  // Whether `one` is listed above `other` on an open ladder.
  bool IsAhead(const v1::Standing& one, const v1::Standing& other) const;

  // Every version that has a rating. Those not on the leaderboard have rank 0.
  const std::vector<RatedVersion>& versions() const { return versions_; }
  // The leaderboard, best first.
  const Lines& ranked() const { return ranked_; }
  // Null if the version has no rating.
  const RatedVersion* Find(int64_t version_id) const;
  // The current version first. Ignores letter case.
  Lines VersionsOf(const std::string& bot) const;
  const std::vector<Placings>& excluded() const { return excluded_; }

 private:
  // Sorts `lines`, and gives each its rank.
  void RankLines(const Round& round, std::vector<RatedVersion*>& lines) const;

  // -1 if a lower rating is better.
  int sign_ = 1;
  std::vector<RatedVersion> versions_;
  std::vector<Placings> excluded_;
  Lines ranked_;
  absl::flat_hash_map<int64_t, const RatedVersion*> by_id_;
  absl::flat_hash_map<std::string, Lines> by_name_;
};

}  // namespace botarena::server
