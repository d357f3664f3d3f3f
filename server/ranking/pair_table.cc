#include "server/ranking/pair_table.h"

#include <algorithm>
#include <unordered_map>

#include "sdk/games/support/status.h"

namespace botarena::server {
namespace {

constexpr int kPage = 20'000;
// Finding the pairs of one match costs about as much as reading this many.
constexpr int kPairsPerMatch = 30;

}  // namespace

PairTable::Pair PairTable::Pair::From(const Row& row) {
  return {{row.Long(0), row.Long(1)}, row.Int(2), row.Int(3), row.Int(4)};
}

absl::Status PairTable::Update(Sql& sql, int64_t round_id, int64_t known_serial,
                               int64_t newest_serial) {
  if ((newest_serial - known_serial) * kPairsPerMatch >= std::ssize(pairs_)) {
    return ReadAll(sql, round_id);
  }
  // "CROSS JOIN" makes SQLite begin with the seats.
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT first_id, second_id, wins, ties, losses FROM ("
                "SELECT DISTINCT a.version_id AS one, b.version_id AS other "
                "FROM seats a JOIN seats b ON b.serial = a.serial "
                "AND b.version_id > a.version_id "
                "WHERE a.serial > ?2 AND b.serial > ?2) AS met "
                "CROSS JOIN pair_totals WHERE round_id = ?1 AND first_id = one "
                "AND second_id = other ORDER BY one, other",
                {round_id, known_serial}));
  const auto old_size = std::ssize(pairs_);
  for (const Row& row : rows) {
    const Pair pair = Pair::From(row);
    const auto old_end = pairs_.begin() + old_size;
    const auto place = std::ranges::lower_bound(pairs_.begin(), old_end,
                                                pair.ids, {}, &Pair::ids);
    if (place != old_end && place->ids == pair.ids) {
      *place = pair;
    } else {
      pairs_.push_back(pair);
    }
  }
  std::ranges::inplace_merge(pairs_, pairs_.begin() + old_size, {}, &Pair::ids);
  return absl::OkStatus();
}

absl::Status PairTable::ReadAll(Sql& sql, int64_t round_id) {
  std::vector<Pair> pairs;
  for (bool more = true; more;) {
    const auto [first, second] = pairs.empty() ? Pair().ids : pairs.back().ids;
    ARENA_ASSIGN_OR_RETURN(
        const Rows rows,
        sql.Query("SELECT first_id, second_id, wins, ties, losses "
                  "FROM pair_totals WHERE round_id = ?1 "
                  "AND (first_id, second_id) > (?2, ?3) "
                  "ORDER BY first_id, second_id LIMIT ?4",
                  {round_id, first, second, kPage}));
    for (const Row& row : rows) pairs.push_back(Pair::From(row));
    more = rows.size() == kPage;
  }
  pairs_ = std::move(pairs);
  return absl::OkStatus();
}

std::vector<PairTotal> PairTable::Among(
    const std::vector<int64_t>& version_ids) const {
  std::unordered_map<int64_t, int> indices;
  for (const int64_t id : version_ids) indices.emplace(id, indices.size());
  std::vector<PairTotal> totals;
  totals.reserve(pairs_.size());
  for (const Pair& pair : pairs_) {
    const auto first = indices.find(pair.ids.first);
    const auto second = indices.find(pair.ids.second);
    if (first == indices.end() || second == indices.end()) continue;
    totals.push_back(
        {first->second, second->second, pair.wins, pair.ties, pair.losses});
  }
  return totals;
}

}  // namespace botarena::server
