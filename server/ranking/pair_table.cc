#include "server/ranking/pair_table.h"

#include <algorithm>
#include <unordered_map>

#include "sdk/base/status.h"

namespace botarena::server {
namespace {

// Finding the pairs of one match costs about as much as reading this many pairs
// in order.
constexpr int kPairsPerMatch = 30;

}  // namespace

absl::Status PairTable::Update(Sql& sql, int64_t round_id, int64_t known_serial,
                               int64_t newest_serial) {
  if ((newest_serial - known_serial) * kPairsPerMatch >= std::ssize(pairs_)) {
    ARENA_ASSIGN_OR_RETURN(pairs_, ReadAllPairs(sql, round_id));
    return absl::OkStatus();
  }
  ARENA_ASSIGN_OR_RETURN(const auto changed,
                         ReadPairsChangedAfter(sql, round_id, known_serial));
  const auto old_size = std::ssize(pairs_);
  for (const PairResults& pair : changed) {
    const auto old_end = pairs_.begin() + old_size;
    const auto place = std::ranges::lower_bound(
        pairs_.begin(), old_end, pair.ids(), {}, &PairResults::ids);
    if (place != old_end && place->ids() == pair.ids()) {
      *place = pair;
    } else {
      pairs_.push_back(pair);
    }
  }
  std::ranges::inplace_merge(pairs_, pairs_.begin() + old_size, {},
                             &PairResults::ids);
  return absl::OkStatus();
}

std::vector<PairTotal> PairTable::Among(
    const std::vector<int64_t>& version_ids) const {
  std::unordered_map<int64_t, int> indices;
  for (const int64_t id : version_ids) indices.emplace(id, indices.size());
  std::vector<PairTotal> totals;
  totals.reserve(pairs_.size());
  for (const PairResults& pair : pairs_) {
    const auto first = indices.find(pair.first_id);
    const auto second = indices.find(pair.second_id);
    if (first == indices.end() || second == indices.end()) continue;
    totals.push_back(
        {first->second, second->second, pair.wins, pair.ties, pair.losses});
  }
  return totals;
}

}  // namespace botarena::server
