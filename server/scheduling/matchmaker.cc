#include "server/scheduling/matchmaker.h"

#include <set>

#include "sdk/stats/pairing.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

// Meetings with one account that any bot may have, whatever their share.
constexpr int kFreeMeetings = 10;

}  // namespace

Matchmaker::Matchmaker(const Ladder& ladder, const Config& config,
                       const Ratings& ratings)
    : ladder_(ladder),
      config_(config),
      ratings_(ratings),
      random_(SecretSeed()) {}

std::vector<int> Matchmaker::Choose(
    const std::vector<PairingCandidate>& candidates, int seats) {
  const std::shared_ptr<const Standings> standings =
      ratings_.Last(ladder_.state->Get().round_id);
  std::vector<Candidate> rated;
  for (const auto& [entrant, waited] : candidates) {
    rated.push_back({.waited_rounds = waited});
    const RatedVersion* version =
        standings ? standings->Find(entrant->version_id) : nullptr;
    if (version == nullptr) continue;
    const v1::Standing& standing = version->standing;
    rated.back().rating = standing.rating();
    rated.back().deviation =
        Strength{standing.rating(), standing.low(), standing.high()}
            .deviation();
  }
  const auto may_meet = [&](int a, int b) {
    return MayMeet(*candidates[a].entrant, *candidates[b].entrant);
  };
  return ChooseTable(rated, seats, may_meet, random_);
}

std::vector<int> Matchmaker::AssignSeats(const std::vector<Entrant>& entrants,
                                         Instant now) {
  std::set<int64_t> accounts;
  std::vector<int64_t> versions;
  for (const Entrant& entrant : entrants) {
    accounts.insert(entrant.account_id);
    versions.push_back(entrant.version_id);
  }
  for (const Entrant& entrant : entrants) {
    if (entrant.entry == v1::ENTRY_HOUSE) continue;
    History& history = histories_[entrant.version_id];
    ++history.matches;
    history.last_seated = now;
    for (const int64_t account : accounts) ++history.meetings[account];
  }
  return balancer_.Assign(versions, random_);
}

void Matchmaker::ForgetAbsentVersions(Instant now) {
  if (now < next_sweep_) return;
  next_sweep_ = now + std::chrono::minutes(1);
  std::erase_if(histories_, [&](const auto& each) {
    if (now - each.second.last_seated < kMemoryOfVersions) return false;
    balancer_.Forget(each.first);
    return true;
  });
}

bool Matchmaker::MayMeet(const Entrant& one, const Entrant& other) const {
  if (one.version_id == other.version_id) return false;
  if (one.account_id == other.account_id) {
    return config_.LimitsFor(one.by_owner && other.by_owner).self_play;
  }
  return !HasHadItsShare(one, other) && !HasHadItsShare(other, one);
}

bool Matchmaker::HasHadItsShare(const Entrant& one,
                                const Entrant& other) const {
  const auto found = histories_.find(one.version_id);
  if (found == histories_.end()) return false;
  const History& history = found->second;
  const auto met = history.meetings.find(other.account_id);
  return met != history.meetings.end() && met->second >= kFreeMeetings &&
         100 * met->second > config_.LimitsFor(one.by_owner && other.by_owner)
                                     .rival_share_percent *
                                 history.matches;
}

}  // namespace botarena::server
