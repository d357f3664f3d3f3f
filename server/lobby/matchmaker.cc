#include "server/lobby/matchmaker.h"

#include <algorithm>
#include <set>

#include "server/lobby/engine_clock.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

// A bot that has played waits this many times longer for new company.
constexpr int kPatienceAfterAMatch = 5;
// Meetings with one account that any bot may have, whatever their share.
constexpr int kFreeMeetings = 10;
// The house has a seat in one of this many matches that an upload leads, which
// keeps its baselines on the entrants' scale.
constexpr int kMatchesPerBaseline = 16;
// Longer than a bot would wait in order to meet an accomplice afresh.
constexpr auto kMemoryOfVersions = std::chrono::hours(1);

}  // namespace

Matchmaker::Matchmaker(const Ladder& ladder, const Config& config,
                       const House& house, const Ratings& ratings)
    : ladder_(ladder),
      config_(config),
      house_(house),
      ratings_(ratings),
      seats_(ladder.game->facts().seats),
      random_(SecretSeed()) {}

void Matchmaker::Add(std::shared_ptr<Session> session) {
  members_.push_back({std::move(session)});
}

Table Matchmaker::TableFor(const Player& lead, int ordinal) {
  std::vector<Hopeful> hopefuls = {{.upload = &lead}};
  AddUploads(hopefuls);
  const bool with_house = seats_ > 2 && ordinal % kMatchesPerBaseline == 0;
  return MakeTable(Choose(hopefuls, seats_ - (with_house ? 1 : 0)));
}

void Matchmaker::Arrange(Instant now, const Vacancies& vacancies,
                         const std::function<void(Table)>& seat) {
  now_ = now;
  if (now >= next_sweep_) ForgetAbsentVersions();
  std::erase_if(members_, [](const Member& member) {
    return !member.session->WantsMore();
  });
  std::vector<Member*> free;
  bool all_free = true;
  for (Member& member : members_) {
    if (member.session->IsFree()) {
      member.free_since = member.free_since.value_or(now);
      free.push_back(&member);
    } else {
      member.free_since.reset();
      all_free &= member.session->stream == nullptr;
    }
  }
  if (!all_free && !IsRipe(free, now)) return;

  while (!free.empty() && vacancies.tables > 0) {
    std::vector<Hopeful> hopefuls;
    for (Member* member : free) {
      const Duration waited = now - member->free_since.value_or(now);
      hopefuls.push_back({.member = member,
                          .waited = static_cast<int>(waited / kTickInterval)});
    }
    if (vacancies.cores > 0) AddUploads(hopefuls);
    const std::vector<Hopeful> chosen = Choose(hopefuls, seats_);
    if (std::ssize(chosen) < seats_ &&
        !IsImpatient(*chosen[0].member, all_free, now)) {
      std::erase(free, chosen[0].member);
      continue;
    }
    seat(MakeTable(chosen));
    for (const Hopeful& seated : chosen) {
      Member* member = seated.member;
      if (member == nullptr) continue;
      member->free_since = now;
      if (!member->session->IsFree()) member->free_since.reset();
    }
    std::erase_if(free,
                  [](const Member* member) { return !member->free_since; });
  }
}

void Matchmaker::ForgetAbsentVersions() {
  next_sweep_ = now_ + std::chrono::minutes(1);
  std::erase_if(histories_, [this](const auto& each) {
    if (now_ - each.second.last_seated < kMemoryOfVersions) return false;
    rotation_.Forget(each.first);
    return true;
  });
}

bool Matchmaker::IsRipe(const std::vector<Member*>& free, Instant now) const {
  return std::ssize(free) >= 2L * seats_ ||
         std::ranges::any_of(free, [&](const Member* member) {
           return IsImpatient(*member, /*all_free=*/false, now);
         });
}

bool Matchmaker::IsImpatient(const Member& member, bool all_free,
                             Instant now) const {
  const Session& session = *member.session;
  // With nobody else on the way, it waits only once.
  if (all_free) return now - session.joined_at >= config_.lobby_wait;
  return now - member.free_since.value_or(now) >=
         config_.lobby_wait * (session.begun > 0 ? kPatienceAfterAMatch : 1);
}

void Matchmaker::AddUploads(std::vector<Hopeful>& hopefuls) const {
  for (const Contender& contender : uploads_->contenders) {
    hopefuls.push_back({.upload = &contender.player, .waited = -1});
  }
}

std::vector<Matchmaker::Hopeful> Matchmaker::Choose(
    const std::vector<Hopeful>& hopefuls, int seats) {
  const std::shared_ptr<const Standings> standings =
      ratings_.Last(ladder_.stage->Get().round_id);
  std::vector<Candidate> candidates(hopefuls.size());
  for (size_t i = 0; i < hopefuls.size(); ++i) {
    candidates[i].waited_rounds = hopefuls[i].waited;
    const RatedVersion* rated =
        standings ? standings->Find(hopefuls[i].entrant().version_id) : nullptr;
    if (rated == nullptr) continue;
    const v1::Standing& standing = rated->standing;
    candidates[i].rating = standing.rating();
    candidates[i].deviation =
        Strength{standing.rating(), standing.low(), standing.high()}
            .deviation();
  }
  const auto may_meet = [&](int a, int b) {
    return MayMeet(hopefuls[a].entrant(), hopefuls[b].entrant());
  };
  std::vector<Hopeful> chosen;
  for (const int index : ChooseTable(candidates, seats, may_meet, random_)) {
    chosen.push_back(hopefuls[index]);
  }
  return chosen;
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

Table Matchmaker::MakeTable(const std::vector<Hopeful>& chosen) {
  std::vector<Chair> chairs;
  std::set<int64_t> accounts;
  for (const Hopeful& hopeful : chosen) {
    chairs.push_back(hopeful.upload ? Chair::For(*hopeful.upload)
                                    : Chair{.session = hopeful.member->session,
                                            .entrant = hopeful.entrant()});
    accounts.insert(hopeful.entrant().account_id);
  }
  for (const Chair& chair : chairs) {
    History& history = histories_[chair.entrant.version_id];
    ++history.matches;
    history.last_seated = now_;
    for (const int64_t account : accounts) ++history.meetings[account];
  }
  chairs.resize(seats_, house_.FillerFor(ladder_));

  std::vector<int64_t> players;
  for (const Chair& chair : chairs) players.push_back(chair.entrant.version_id);
  Table table = {.ladder = &ladder_, .host = chairs[0].session};
  for (const int index : rotation_.Assign(players, random_)) {
    table.chairs.push_back(chairs[index]);
  }
  return table;
}

}  // namespace botarena::server
