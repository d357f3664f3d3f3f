#include "server/ranking/elo.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "sdk/base/status.h"
#include "server/store/matches.h"
#include "server/support/calendar.h"

namespace botarena::server {
namespace {

// Null if no version has that id.
RatedVersion* FindById(std::vector<RatedVersion>& versions, int64_t id) {
  const auto found =
      std::ranges::lower_bound(versions, id, {}, &RatedVersion::id);
  return found != versions.end() && found->id == id ? &*found : nullptr;
}

// Those of `versions` that had a seat in `match`, each once.
std::set<RatedVersion*> SeatedIn(const Placings& match,
                                 std::vector<RatedVersion>& versions) {
  std::set<RatedVersion*> seated;
  for (const Placing& seat : match) {
    seated.insert(FindById(versions, seat.version_id));
  }
  seated.erase(nullptr);
  return seated;
}

// `totals` are by index in `versions`, and in that order.
void Subtract(const Placings& match, std::vector<RatedVersion>& versions,
              std::vector<PairTotal>& totals) {
  const auto indices = [](const PairTotal& total) {
    return std::pair(total.first, total.second);
  };
  for (const Placing& one : match) {
    for (const Placing& other : match) {
      const RatedVersion* first = FindById(versions, one.version_id);
      const RatedVersion* second = FindById(versions, other.version_id);
      if (first == nullptr || second == nullptr) continue;
      const std::pair<int, int> pair = {first - versions.data(),
                                        second - versions.data()};
      const auto total = std::ranges::lower_bound(totals, pair, {}, indices);
      if (total == totals.end() || indices(*total) != pair) continue;
      --(one.rank < other.rank   ? total->wins
         : one.rank > other.rank ? total->losses
                                 : total->ties);
    }
  }
}

// The last digits depend on where a fit began, which differs between servers.
double Rounded(double rating) { return std::round(rating * 100) / 100; }

}  // namespace

absl::StatusOr<std::shared_ptr<const Standings>> EloFitter::Fit(
    Sql& sql, const Round& round, const std::set<std::string>& withdrawn,
    const Standings& last) {
  if (round.corrections != corrections_) {
    *this = {};
    corrections_ = round.corrections;
  }
  // Serials are committed in order, so the totals that are read next count all
  // matches up to `newest`.
  ARENA_ASSIGN_OR_RETURN(const int64_t newest, LastSerial(sql));
  ARENA_ASSIGN_OR_RETURN(std::vector<RatedVersion> versions,
                         ReadSeatedVersions(sql, round.id));
  std::vector<Placings> excluded;
  if (!round.first_method) {
    ARENA_ASSIGN_OR_RETURN(excluded,
                           ExcludeMatches(sql, round, withdrawn, versions));
  }
  ARENA_RETURN_IF_ERROR(pairs_.Update(sql, round.id, serial_, newest));
  serial_ = newest;

  std::vector<int64_t> ids;
  std::vector<Strength> warm_start;
  for (const RatedVersion& version : versions) {
    ids.push_back(version.id);
    const RatedVersion* before = last.Find(version.id);
    warm_start.push_back(
        {.rating = before ? before->standing.rating() : kCentreRating});
  }
  std::vector<PairTotal> totals = pairs_.Among(ids);
  for (const Placings& match : excluded) Subtract(match, versions, totals);
  const int count = static_cast<int>(ids.size());
  const std::vector<Strength> strengths =
      round.first_method ? FitStrengthsByCurvature(count, totals, round.seats)
                         : FitStrengths(count, totals, round.seats, warm_start);
  for (int i = 0; i < count; ++i) {
    v1::Standing& standing = versions[i].standing;
    standing.set_rating(Rounded(strengths[i].rating));
    standing.set_low(Rounded(strengths[i].low));
    standing.set_high(Rounded(strengths[i].high));
  }
  return std::make_shared<const Standings>(round, std::move(versions),
                                           withdrawn, std::move(excluded));
}

absl::StatusOr<std::vector<Placings>> EloFitter::ExcludeMatches(
    Sql& sql, const Round& round, const std::set<std::string>& withdrawn,
    std::vector<RatedVersion>& versions) {
  std::map<int64_t, int> counts;
  std::erase_if(versions, [&](const RatedVersion& version) {
    const v1::Standing& standing = version.standing;
    if (!withdrawn.contains(absl::AsciiStrToLower(standing.bot())))
      return false;
    counts[version.id] = standing.matches();
    return true;
  });
  if (counts != withdrawn_counts_) {
    ARENA_ASSIGN_OR_RETURN(of_withdrawn_, ReadMatchesOfWithdrawn(sql, round));
    withdrawn_counts_ = std::move(counts);
  }

  std::map<const RatedVersion*, int> tainted;
  for (const Placings& match : of_withdrawn_) {
    for (const RatedVersion* seated : SeatedIn(match, versions)) {
      ++tainted[seated];
    }
  }
  std::set<const RatedVersion*> with_no_other;
  for (const auto& [version, count] : tainted) {
    if (count >= version->standing.matches() &&
        version->standing.entry() != v1::ENTRY_HOUSE) {
      with_no_other.insert(version);
    }
  }
  std::vector<Placings> excluded;
  for (const Placings& match : of_withdrawn_) {
    const std::set<RatedVersion*> seated = SeatedIn(match, versions);
    if (seated.size() > 1 &&
        std::ranges::any_of(seated, [&](const RatedVersion* version) {
          return with_no_other.contains(version);
        })) {
      continue;
    }
    excluded.push_back(match);
    for (RatedVersion* version : seated) {
      version->standing.set_matches(version->standing.matches() - 1);
    }
  }
  std::erase_if(versions, [](const RatedVersion& version) {
    return version.standing.matches() <= 0;
  });
  return excluded;
}

absl::Status StoreHistory(Sql& sql, int64_t round_id, const Standings& last,
                          const Standings& standings) {
  for (const RatedVersion& version : standings.versions()) {
    const v1::Standing& standing = version.standing;
    const RatedVersion* before = last.Find(version.id);
    if (before && before->standing.matches() == standing.matches()) continue;
    v1::BotReport::Snapshot snapshot;
    *snapshot.mutable_time() = ToTimestamp(UnixMillis());
    snapshot.set_matches(standing.matches());
    snapshot.set_rating(standing.rating());
    snapshot.set_low(standing.low());
    snapshot.set_high(standing.high());
    ARENA_RETURN_IF_ERROR(AddSnapshot(sql, round_id, version.id, snapshot));
  }
  return absl::OkStatus();
}

}  // namespace botarena::server
