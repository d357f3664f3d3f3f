#include "server/engine/lobby.h"

#include <algorithm>
#include <iterator>
#include <optional>

namespace botarena::server {
namespace {

bool PlaysAlone(const AdmittedJoin& admitted) {
  return admitted.ranked ? admitted.ladder->seats() == 1
                         : admitted.room.empty();
}

bool IsDone(const std::shared_ptr<Session>& session) {
  return !session->WantsMore();
}

Table CountedInSessions(Table table) {
  table.lead_matches_before = table.lead->begun;
  for (Session* session : table.Sessions()) {
    ++session->begun;
    ++session->running;
    ++session->preparing;
  }
  return table;
}

}  // namespace

void Lobby::Add(const std::shared_ptr<Session>& session) {
  const AdmittedJoin& admitted = session->admitted;
  if (PlaysAlone(admitted)) {
    alone_.push_back(session);
    return;
  }
  with_others_.push_back(session);
  if (admitted.ranked) {
    RankedLobbyOf(*admitted.ladder).Add(session);
  } else {
    rooms_[{admitted.ladder, admitted.room}].push_back(session);
  }
}

void Lobby::SetUploads(const std::shared_ptr<const Backlog>& backlog) {
  for (const LadderWork& ladder_work : backlog->ladders) {
    if (ladder_work.ladder->seats() == 1) continue;
    RankedLobbyOf(*ladder_work.ladder).SetUploads({backlog, &ladder_work});
  }
}

std::optional<Table> Lobby::TableFor(const Ladder& ladder,
                                     const UploadedBot& upload, int ordinal,
                                     Instant now) {
  if (ladder.seats() > 1) {
    return RankedLobbyOf(ladder).TableFor(upload, ordinal, now);
  }
  return Table{.ladder = &ladder, .seats = {SeatFor(upload)}};
}

void Lobby::Arrange(Instant now, Vacancies vacancies,
                    const std::function<void(Table)>& begin) {
  int& room = vacancies.tables;
  const std::function<void(Table)> seat = [&](Table table) {
    --room;
    if (table.NeedsWorker()) --vacancies.workers;
    begin(CountedInSessions(std::move(table)));
  };
  for (auto& [ladder, ranked] : ranked_lobbies_) {
    ranked.Arrange(now, vacancies, seat);
  }
  for (auto& [name, sessions] : rooms_) {
    std::erase_if(sessions, IsDone);
    while (room > 0) {
      std::optional<Table> table = FillRoom(sessions);
      if (!table) break;
      seat(*std::move(table));
    }
  }
  std::erase_if(rooms_, [](const auto& named) { return named.second.empty(); });

  // Sessions that play alone begin a match each in turn, until none can.
  std::erase_if(alone_, IsDone);
  for (size_t passed = 0; passed < alone_.size() && room > 0;) {
    alone_.push_back(std::move(alone_.front()));
    alone_.pop_front();
    if (CanPlayAlone(*alone_.back())) {
      seat(MakeTable(alone_.back(), {}));
      passed = 0;
    } else {
      ++passed;
    }
  }
  NoteWhoWaits(room);
}

void Lobby::ArrangeFor(const std::shared_ptr<Session>& session, int room,
                       const std::function<void(Table)>& begin) {
  const bool others_wait = std::ranges::any_of(
      waiting_, [&](const auto& other) { return other != session; });
  const int reserved = others_wait ? kMostParallel : 0;
  for (; room > reserved && CanPlayAlone(*session); --room) {
    begin(CountedInSessions(MakeTable(session, {})));
  }
}

void Lobby::NoteWhoWaits(int room) {
  std::erase_if(with_others_, IsDone);
  waiting_.clear();
  if (room > 0) return;
  std::ranges::copy_if(alone_, std::back_inserter(waiting_),
                       [this](const auto& it) { return CanPlayAlone(*it); });
  std::ranges::copy_if(with_others_, std::back_inserter(waiting_),
                       &Session::IsFree);
}

RankedLobby& Lobby::RankedLobbyOf(const Ladder& ladder) {
  return ranked_lobbies_.try_emplace(&ladder, ladder, config_, house_, ratings_)
      .first->second;
}

bool Lobby::CanPlayAlone(const Session& session) const {
  return session.IsFree() && PlaysAlone(session.admitted) &&
         !(session.admitted.with_par &&
           scorekeeper_.IsBehind(session.admitted.ranked));
}

Table Lobby::MakeTable(const std::shared_ptr<Session>& lead,
                       const Sessions& guests) const {
  const Ladder& ladder = *lead->admitted.ladder;
  Table table = {.ladder = &ladder, .lead = lead, .seats = {SeatFor(lead)}};
  for (const BuiltinBot* opponent : lead->admitted.opponents) {
    table.seats.push_back(opponent ? SeatFor(house_.Find(ladder, *opponent))
                                   : SeatFor(lead));
  }
  for (const auto& guest : guests) table.seats.push_back(SeatFor(guest));
  FillSeats(house_, ladder, table.seats);
  RotateSeats(table.seats, lead->begun);
  return table;
}

std::optional<Table> Lobby::FillRoom(const Sessions& room) const {
  if (room.empty() || !room.front()->IsFree()) return std::nullopt;
  const AdmittedJoin& admitted = room.front()->admitted;
  const size_t wanted =
      admitted.ladder->seats() - 1 - admitted.opponents.size();
  Sessions guests;
  for (size_t i = 1; i < room.size() && guests.size() < wanted; ++i) {
    if (room[i]->IsFree()) guests.push_back(room[i]);
  }
  if (guests.size() < wanted) return std::nullopt;
  return MakeTable(room.front(), guests);
}

}  // namespace botarena::server
