#include "server/lobby/lobby.h"

#include <algorithm>
#include <iterator>
#include <optional>

namespace botarena::server {
namespace {

bool IsLoner(const Ticket& ticket) {
  return ticket.ranked ? ticket.ladder->game->facts().seats == 1
                       : ticket.room.empty();
}

bool IsDone(const std::shared_ptr<Session>& session) {
  return !session->WantsMore();
}

Table Counted(Table table) {
  table.host_matches_before = table.host->begun;
  for (Session* session : table.Sessions()) {
    ++session->begun;
    ++session->running;
    ++session->preparing;
  }
  return table;
}

}  // namespace

void Lobby::Add(const std::shared_ptr<Session>& session) {
  const Ticket& ticket = session->ticket;
  if (IsLoner(ticket)) {
    loners_.push_back(session);
    return;
  }
  sociable_.push_back(session);
  if (ticket.ranked) {
    MatchmakerOf(*ticket.ladder).Add(session);
  } else {
    rooms_[{ticket.ladder, ticket.room}].push_back(session);
  }
}

void Lobby::SetUploads(const std::shared_ptr<const Backlog>& backlog) {
  for (const Field& field : backlog->fields) {
    if (field.ladder->game->facts().seats == 1) continue;
    MatchmakerOf(*field.ladder).SetUploads({backlog, &field});
  }
}

Table Lobby::TableFor(const Ladder& ladder, const Player& upload, int ordinal) {
  if (ladder.game->facts().seats > 1) {
    return MatchmakerOf(ladder).TableFor(upload, ordinal);
  }
  return {.ladder = &ladder, .chairs = {Chair::For(upload)}};
}

void Lobby::Arrange(Instant now, Vacancies vacancies,
                    const std::function<void(Table)>& begin) {
  int& room = vacancies.tables;
  const std::function<void(Table)> seat = [&](Table table) {
    --room;
    if (table.HasUploads()) --vacancies.cores;
    begin(Counted(std::move(table)));
  };
  for (auto& [ladder, matchmaker] : matchmakers_) {
    matchmaker.Arrange(now, vacancies, seat);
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

  // A match each in turn, until a whole turn begins none.
  std::erase_if(loners_, IsDone);
  for (size_t passed = 0; passed < loners_.size() && room > 0;) {
    loners_.push_back(std::move(loners_.front()));
    loners_.pop_front();
    if (CanPlayAlone(*loners_.back())) {
      seat(MakeTable(loners_.back(), {}));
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
    begin(Counted(MakeTable(session, {})));
  }
}

void Lobby::NoteWhoWaits(int room) {
  std::erase_if(sociable_, IsDone);
  waiting_.clear();
  if (room > 0) return;
  std::ranges::copy_if(loners_, std::back_inserter(waiting_),
                       [this](const auto& it) { return CanPlayAlone(*it); });
  std::ranges::copy_if(sociable_, std::back_inserter(waiting_),
                       &Session::IsFree);
}

Matchmaker& Lobby::MatchmakerOf(const Ladder& ladder) {
  return matchmakers_.try_emplace(&ladder, ladder, config_, house_, ratings_)
      .first->second;
}

bool Lobby::CanPlayAlone(const Session& session) const {
  return session.IsFree() && IsLoner(session.ticket) &&
         !(session.ticket.with_par &&
           scorekeeper_.IsBehind(session.ticket.ranked));
}

Table Lobby::MakeTable(const std::shared_ptr<Session>& host,
                       const Sessions& guests) const {
  const Ladder& ladder = *host->ticket.ladder;
  const Chair own = {.session = host, .entrant = host->ticket.entrant};
  Table table = {.ladder = &ladder, .host = host, .chairs = {own}};
  for (const BuiltinBot* opponent : host->ticket.opponents) {
    table.chairs.push_back(opponent ? house_.ChairFor(ladder, *opponent) : own);
  }
  for (const std::shared_ptr<Session>& guest : guests) {
    table.chairs.push_back(
        {.session = guest, .entrant = guest->ticket.entrant});
  }
  while (std::ssize(table.chairs) < ladder.game->facts().seats) {
    table.chairs.push_back(house_.FillerFor(ladder));
  }
  // Everyone moves on by a seat with each match.
  std::ranges::rotate(table.chairs, table.chairs.end() -
                                        host->begun % std::ssize(table.chairs));
  return table;
}

std::optional<Table> Lobby::FillRoom(const Sessions& room) const {
  if (room.empty() || !room.front()->IsFree()) return std::nullopt;
  const Ticket& ticket = room.front()->ticket;
  const size_t wanted =
      ticket.ladder->game->facts().seats - 1 - ticket.opponents.size();
  Sessions guests;
  for (size_t i = 1; i < room.size() && guests.size() < wanted; ++i) {
    if (room[i]->IsFree()) guests.push_back(room[i]);
  }
  if (guests.size() < wanted) return std::nullopt;
  return MakeTable(room.front(), guests);
}

}  // namespace botarena::server
