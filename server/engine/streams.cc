#include "server/engine/streams.h"

#include <utility>

#include "sdk/base/status.h"
#include "server/engine/connected_seat.h"

namespace botarena::server {
namespace {

// Of the joins that wait to be admitted, which anyone may send.
constexpr size_t kMostJoinBytes = 256 << 20;

// A bot owes at most one answer for each seat, so these allow for mistakes and
// still keep it from occupying the engine.
absl::Status CheckPace(const Session& session, const v1::PlayRequest& request) {
  constexpr int kSpareAnswers = 100;
  constexpr int kSpareDroppedMoves = 10'000;
  const AdmittedJoin& admitted = session.admitted;
  const int most =
      kSpareAnswers + 4 * admitted.parallel * admitted.ladder->seats();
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

Streams::Streams(const Config& config, Store& store, EngineClock& clock,
                 Mailbox& mailbox, Lobby& lobby, RunningMatches& matches)
    : clock_(clock),
      mailbox_(mailbox),
      lobby_(lobby),
      matches_(matches),
      admission_(config, store),
      sessions_(config) {}

void Streams::OnRequest(const std::shared_ptr<Stream>& stream,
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

absl::Status Streams::Enter(Stream& stream,
                            absl::StatusOr<AdmittedJoin> admitted) {
  ARENA_RETURN_IF_ERROR(admitted.status());
  // Its OnDrop may be past, and then nothing would part the session from it.
  if (stream.outbox.closing())
    return absl::AbortedError("the stream has ended");
  ARENA_RETURN_IF_ERROR(refusal_);
  ARENA_ASSIGN_OR_RETURN(const std::shared_ptr<Session> session,
                         sessions_.Open(*std::move(admitted), clock_.Now()));
  Sessions::Attach(session, stream, /*results_received=*/0);
  lobby_.Add(session);
  SeatAgain(session);
  return absl::OkStatus();
}

void Streams::OnDrop(Stream& stream) {
  const absl::Status status = absl::CancelledError(
      "the bot stopped sending; keep the stream open until the last result");
  stream.outbox.Close(status);
  if (const std::shared_ptr<Session> session = stream.session) {
    Drop(*session, status);
  }
}

void Streams::SeatAgain(const std::shared_ptr<Session>& session) {
  if (session == nullptr) return;
  lobby_.ArrangeFor(session, matches_.Room(), [this](Table table) {
    matches_.Prepare(std::move(table));
  });
}

void Streams::Stop(const std::string& farewell) {
  refusal_ = absl::UnavailableError(farewell);
  sessions_.Stop(farewell, clock_.Now());
}

void Streams::Join(const std::shared_ptr<Stream>& stream,
                   const v1::Join& join) {
  const size_t bytes = join.SpaceUsedLong();
  if (join_bytes_ + bytes > kMostJoinBytes) {
    stream->outbox.Close(
        absl::ResourceExhaustedError("too many bots are joining; try again"));
    return;
  }
  join_bytes_ += bytes;
  admissions_.Run([this, weak = std::weak_ptr(stream), caller = stream->caller,
                   join, bytes] {
    mailbox_.Post(
        [this, weak, bytes, admitted = admission_.Admit(caller, join)] {
          join_bytes_ -= bytes;
          const std::shared_ptr<Stream> joining = weak.lock();
          if (joining == nullptr) return;
          const absl::Status status = Enter(*joining, admitted);
          if (!status.ok()) joining->outbox.Close(status);
        });
  });
}

absl::Status Streams::Resume(Stream& stream, const v1::Resume& resume) {
  ARENA_ASSIGN_OR_RETURN(const std::shared_ptr<Session> session,
                         sessions_.Find(resume.resume_token()));
  ARENA_RETURN_IF_ERROR(session->resumes.Take(0, clock_.Now()));
  // A stream can die without this end noticing.
  if (session->stream != nullptr) {
    Drop(*session, absl::AbortedError("another stream has resumed this one"));
  }
  Sessions::Attach(session, stream, resume.results_received());
  TellSeats(*session, &ConnectedSeat::OnResume);
  sessions_.CloseIfDone(*session, clock_.Now());
  return absl::OkStatus();
}

void Streams::Answer(Session& session, const v1::PlayRequest& request) {
  const Instant arrived = clock_.Now();
  for (const v1::Ready& ready : request.ready()) {
    const auto found = session.seats.find(ready.seat_id());
    if (found == session.seats.end()) continue;
    found->second->OnReady(arrived);
    matches_.Continue(found->second->match(), arrived);
  }
  for (const v1::Move& move : request.moves()) {
    v1::MoveFate fate = v1::MOVE_FATE_LATE;
    if (const auto found = session.seats.find(move.seat_id());
        found != session.seats.end()) {
      fate = found->second->OnMove(move, arrived);
      matches_.Continue(found->second->match(), arrived);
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

void Streams::Leave(Session& session) {
  session.has_left = true;
  session.farewell = "the bot left";
  TellSeats(session, &ConnectedSeat::OnLeave);
  sessions_.CloseIfDone(session, clock_.Now());
}

void Streams::Drop(Session& session, absl::Status status) {
  Sessions::Detach(session, std::move(status), clock_.Now());
  TellSeats(session, &ConnectedSeat::OnDrop);
}

void Streams::TellSeats(const Session& session,
                        void (ConnectedSeat::*event)(Instant)) {
  const Instant now = clock_.Now();
  std::map<uint32_t, LiveMatch*> matches;
  for (const auto& [id, seat] :
       std::map(session.seats.begin(), session.seats.end())) {
    (seat->*event)(now);
    matches[seat->match().first_seat_id()] = &seat->match();
  }
  for (const auto& [id, match] : matches) matches_.Continue(*match, now);
}

}  // namespace botarena::server
