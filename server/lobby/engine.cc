// The engine's dealings with streams. See also engine_matches.cc and
// engine_cores.cc.
#include "server/lobby/engine.h"

#include <utility>

#include "sdk/games/support/status.h"

namespace botarena::server {
namespace {

constexpr char kStopping[] = "the server is shutting down";
constexpr Duration kSweepInterval = std::chrono::milliseconds(500);
// Of the joins that wait to be admitted, which anyone may send.
constexpr size_t kMostJoinBytes = 256 << 20;

// A bot owes at most one answer for each seat, so these allow for mistakes and
// still keep it from occupying the engine.
absl::Status CheckPace(const Session& session, const v1::PlayRequest& request) {
  constexpr int kSpareAnswers = 100;
  constexpr int kSpareDroppedMoves = 10'000;
  const Ticket& ticket = session.ticket;
  const int most =
      kSpareAnswers + 4 * ticket.parallel * ticket.ladder->game->facts().seats;
  if (request.ready_size() + request.moves_size() > most) {
    return absl::ResourceExhaustedError(
        absl::StrCat("a message on this stream may hold ", most, " answers"));
  }
  if (session.moves_dropped > kSpareDroppedMoves + 4 * session.moves_played) {
    return absl::ResourceExhaustedError("too many moves answered no frame");
  }
  return absl::OkStatus();
}

}  // namespace

Engine::Engine(Services& services, EngineClock& clock)
    : services_(services),
      clock_(clock),
      admission_(services.config, *services.store),
      sessions_(services.config),
      lobby_(services.config, services.house, services.ratings,
             services.scorekeeper),
      dispatcher_(services, clock, mailbox_, lobby_,
                  [this](Table table) { Prepare(std::move(table)); }) {}

Engine::~Engine() {
  chores_.Finish();
  // Queued results post to the mailbox.
  services_.store->Flush();
}

void Engine::OnRequest(const std::shared_ptr<Stream>& stream,
                       const v1::PlayRequest& request) {
  if (stream->outbox.closing()) return;
  const bool opens = request.opening_case() != v1::PlayRequest::OPENING_NOT_SET;
  if (opens == std::exchange(stream->opened, true)) {
    const absl::Status error = Invalid(
        "the first message on a stream has `join` or `resume`, and no "
        "other has");
    stream->outbox.Close(error);
    OnDrop(*stream);
    return;
  }
  if (request.has_join()) Join(stream, request.join());
  if (request.has_resume()) {
    const absl::Status status = Resume(*stream, request.resume());
    if (!status.ok()) stream->outbox.Close(status);
  }
  if (const std::shared_ptr<Session> session = stream->session) {
    if (const absl::Status flood = CheckPace(*session, request); !flood.ok()) {
      Drop(*session, flood);
      return;
    }
    Answer(*session, request);
    if (request.leave()) Leave(*session);
  } else if (request.leave()) {
    stream->outbox.Close(absl::OkStatus());
  }
}

void Engine::OnDrop(Stream& stream) {
  const absl::Status status = absl::CancelledError(
      "the bot stopped sending; keep the stream open until the last result");
  stream.outbox.Close(status);
  if (const std::shared_ptr<Session> session = stream.session) {
    Drop(*session, status);
  }
}

void Engine::OnTick() {
  if (const Duration stall = clock_.Tick(); stall > kLongestStall) {
    const std::string reason = absl::StrCat(
        "the server's host stalled for ",
        FormatDuration(std::chrono::floor<std::chrono::milliseconds>(stall)));
    Log(Severity::kWarning, reason);
    VoidAll(reason, /*only_if_timed_here=*/true);
  }
  const Instant now = clock_.Now();
  for (auto next = playing_.begin(); next != playing_.end();) {
    LiveMatch& match = *(next++)->second;
    match.OnTick(now);
    ConcludeIfOver(match);
  }
  if (now >= next_sweep_) {
    next_sweep_ = now + kSweepInterval;
    sessions_.Sweep(now);
  }
  lobby_.Arrange(now, {.tables = Room(), .cores = dispatcher_.RoomToWait()},
                 [this](Table table) {
                   if (table.HasUploads()) {
                     dispatcher_.Wait(std::move(table));
                   } else {
                     Prepare(std::move(table));
                   }
                 });
  TendCores(now);
}

void Engine::Dismiss(std::function<bool(const Ticket&)> is_meant,
                     std::string farewell) {
  mailbox_.Post(
      [this, is_meant = std::move(is_meant), farewell = std::move(farewell)] {
        sessions_.Dismiss(is_meant, farewell, clock_.Now());
      });
}

void Engine::Stop() {
  stopping_ = true;
  dispatcher_.Stop();
  sessions_.Dismiss([](const Ticket&) { return true; }, kStopping,
                    clock_.Now());
  VoidAll(kStopping, /*only_if_timed_here=*/false);
}

void Engine::Join(const std::shared_ptr<Stream>& stream, const v1::Join& join) {
  const size_t bytes = join.SpaceUsedLong();
  if (join_bytes_ + bytes > kMostJoinBytes) {
    stream->outbox.Close(
        absl::ResourceExhaustedError("too many bots are joining; try again"));
    return;
  }
  join_bytes_ += bytes;
  admissions_.Run([this, weak = std::weak_ptr(stream), caller = stream->caller,
                   join, bytes] {
    mailbox_.Post([this, weak, bytes, ticket = admission_.Admit(caller, join)] {
      join_bytes_ -= bytes;
      const std::shared_ptr<Stream> joining = weak.lock();
      if (joining == nullptr) return;
      const absl::Status status = Enter(*joining, ticket);
      if (!status.ok()) joining->outbox.Close(status);
    });
  });
}

absl::Status Engine::Enter(Stream& stream, absl::StatusOr<Ticket> ticket) {
  ARENA_RETURN_IF_ERROR(ticket.status());
  // Its OnDrop may be past, and then nothing would part the session from it.
  if (stream.outbox.closing())
    return absl::AbortedError("the stream has ended");
  if (stopping_) return absl::UnavailableError(kStopping);
  ARENA_ASSIGN_OR_RETURN(const std::shared_ptr<Session> session,
                         sessions_.Open(*std::move(ticket), clock_.Now()));
  Sessions::Attach(session, stream, /*results_received=*/0);
  lobby_.Add(session);
  SeatAgain(session);
  return absl::OkStatus();
}

absl::Status Engine::Resume(Stream& stream, const v1::Resume& resume) {
  ARENA_ASSIGN_OR_RETURN(const std::shared_ptr<Session> session,
                         sessions_.Find(resume.resume_token()));
  ARENA_RETURN_IF_ERROR(session->resumes.Take(0, clock_.Now()));
  // A stream can die without this end noticing.
  if (session->stream != nullptr) {
    Drop(*session, absl::AbortedError("another stream has resumed this one"));
  }
  Sessions::Attach(session, stream, resume.results_received());
  ForMatchesOf(*session, &LiveMatch::OnResume);
  sessions_.CloseIfDone(*session, clock_.Now());
  return absl::OkStatus();
}

void Engine::Answer(Session& session, const v1::PlayRequest& request) {
  const Instant arrived = clock_.Now();
  for (const v1::Ready& ready : request.ready()) {
    const auto place = session.places.find(ready.seat_id());
    if (place == session.places.end()) continue;
    const auto [match, seat] = place->second;
    match->OnReady(seat, arrived);
    ConcludeIfOver(*match);
  }
  for (const v1::Move& move : request.moves()) {
    v1::MoveFate fate = v1::MOVE_FATE_LATE;
    if (const auto place = session.places.find(move.seat_id());
        place != session.places.end()) {
      const auto [match, seat] = place->second;
      fate = match->OnMove(seat, move, arrived);
      ConcludeIfOver(*match);
    }
    if (fate == v1::MOVE_FATE_ON_TIME || fate == v1::MOVE_FATE_OVERRAN) {
      ++session.moves_played;
      continue;
    }
    ++session.moves_dropped;
    v1::DroppedMove dropped;
    dropped.set_seat_id(move.seat_id());
    dropped.set_frame(move.frame());
    dropped.set_fate(fate);
    session.stream->outbox.Add(dropped);
  }
}

void Engine::Leave(Session& session) {
  session.has_left = true;
  session.farewell = "the bot left";
  ForMatchesOf(session, &LiveMatch::OnLeave);
  sessions_.CloseIfDone(session, clock_.Now());
}

void Engine::Drop(Session& session, absl::Status status) {
  Sessions::Detach(session, std::move(status), clock_.Now());
  ForMatchesOf(session, &LiveMatch::OnDrop);
}

void Engine::ForMatchesOf(const Session& session,
                          void (LiveMatch::*event)(const Session&, Instant)) {
  std::map<uint32_t, LiveMatch*> matches;
  for (const auto& [seat_id, place] : session.places) {
    matches[place.match->SeatId(0)] = place.match;
  }
  for (const auto& [id, match] : matches) {
    (match->*event)(session, clock_.Now());
    ConcludeIfOver(*match);
  }
}

}  // namespace botarena::server
