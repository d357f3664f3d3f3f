#include "server/engine/ranked_lobby.h"

#include <algorithm>

#include "server/engine/engine_clock.h"

namespace botarena::server {
namespace {

// A bot that has played waits this many times longer for new company.
constexpr int kPatienceAfterAMatch = 5;
// The house has a seat in one of this many matches that an upload leads, which
// keeps its baselines on the entrants' scale.
constexpr int kMatchesPerBaseline = 16;

}  // namespace

RankedLobby::RankedLobby(const Ladder& ladder, const Config& config,
                         const House& house, const Ratings& ratings)
    : ladder_(ladder),
      house_(house),
      lobby_wait_(config.lobby_wait),
      seats_(ladder.seats()),
      matchmaker_(ladder, config, ratings) {}

std::optional<Table> RankedLobby::TableFor(const UploadedBot& lead, int ordinal,
                                           Instant now) {
  std::vector<PairingCandidate> candidates = {{&lead.entrant}};
  AddUploads(candidates);
  const bool with_house =
      seats_ > 2 && ladder_.HasFiller() && ordinal % kMatchesPerBaseline == 0;
  std::vector<std::shared_ptr<Seat>> chosen;
  for (const int i : matchmaker_.Choose(candidates, seats_ - with_house)) {
    chosen.push_back(SeatFor(i == 0 ? lead : work_->uploads[i - 1].bot));
  }
  if (std::ssize(chosen) < seats_ && !ladder_.HasFiller()) return std::nullopt;
  return MakeTable(std::move(chosen), now);
}

void RankedLobby::Arrange(Instant now, const Vacancies& vacancies,
                          const std::function<void(Table)>& begin) {
  matchmaker_.ForgetAbsentVersions(now);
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
  if (!all_free && !HasEnoughWaiting(free, now)) return;

  while (!free.empty() && vacancies.tables > 0) {
    std::vector<PairingCandidate> candidates;
    for (const Member* member : free) {
      const Duration waited = now - member->free_since.value_or(now);
      candidates.push_back({&member->session->admitted.entrant,
                            static_cast<int>(waited / kTickInterval)});
    }
    if (vacancies.workers > 0) AddUploads(candidates);
    const std::vector<int> indices = matchmaker_.Choose(candidates, seats_);
    const Member& lead = *free[indices[0]];
    if (std::ssize(indices) < seats_ &&
        !(ladder_.HasFiller() && HasWaitedLongEnough(lead, all_free, now))) {
      free.erase(free.begin() + indices[0]);
      continue;
    }
    std::vector<std::shared_ptr<Seat>> chosen;
    for (const size_t i : indices) {
      chosen.push_back(i < free.size()
                           ? SeatFor(free[i]->session)
                           : SeatFor(work_->uploads[i - free.size()].bot));
    }
    Table table = MakeTable(std::move(chosen), now);
    table.lead = lead.session;
    begin(std::move(table));
    for (const size_t i : indices) {
      if (i >= free.size()) continue;
      free[i]->free_since = now;
      if (!free[i]->session->IsFree()) free[i]->free_since.reset();
    }
    std::erase_if(free,
                  [](const Member* member) { return !member->free_since; });
  }
}

bool RankedLobby::HasEnoughWaiting(const std::vector<Member*>& free,
                                   Instant now) const {
  return std::ssize(free) >= 2L * seats_ ||
         std::ranges::any_of(free, [&](const Member* member) {
           return HasWaitedLongEnough(*member, /*all_free=*/false, now);
         });
}

bool RankedLobby::HasWaitedLongEnough(const Member& member, bool all_free,
                                      Instant now) const {
  const Session& session = *member.session;
  // With no other bot in a match, it waits only once, after its Join.
  if (all_free) return now - session.joined_at >= lobby_wait_;
  return now - member.free_since.value_or(now) >=
         lobby_wait_ * (session.begun > 0 ? kPatienceAfterAMatch : 1);
}

void RankedLobby::AddUploads(std::vector<PairingCandidate>& candidates) const {
  for (const ActiveUpload& upload : work_->uploads)
    candidates.push_back({.entrant = &upload.bot.entrant, .waited = -1});
}

Table RankedLobby::MakeTable(std::vector<std::shared_ptr<Seat>> chosen,
                             Instant now) {
  FillSeats(house_, ladder_, chosen);
  std::vector<Entrant> entrants;
  for (const auto& seat : chosen) entrants.push_back(seat->entrant());
  Table table = {.ladder = &ladder_};
  for (const int index : matchmaker_.AssignSeats(entrants, now))
    table.seats.push_back(chosen[index]);
  return table;
}

}  // namespace botarena::server
