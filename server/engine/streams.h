// Reads the requests of Play streams, whatever transport brings them.
#pragma once

#include <memory>
#include <string>

#include "server/engine/lobby.h"
#include "server/engine/running_matches.h"
#include "server/engine/sessions.h"

namespace botarena::server {

// Used on the engine's thread only. The transport writes out the streams'
// outboxes after each call.
class Streams {
 public:
  Streams(const Config& config, Store& store, EngineClock& clock,
          Mailbox& mailbox, Lobby& lobby, RunningMatches& matches);

  void OnRequest(const std::shared_ptr<Stream>& stream,
                 const v1::PlayRequest& request);
  // In place of a Join, for an opened stream whose transport has admitted it.
  absl::Status Enter(Stream& stream, absl::StatusOr<AdmittedJoin> admitted);
  // Nothing more will be read from `stream`. It must be called before the
  // stream is destroyed.
  void OnDrop(Stream& stream);

  // The rest is for the engine.
  Sessions& sessions() { return sessions_; }
  // Begins the session's next matches, if it needs nobody else for them.
  void SeatAgain(const std::shared_ptr<Session>& session);
  // Sends all bots away once their matches end, and lets no more join.
  void Stop(const std::string& farewell);

 private:
  void Join(const std::shared_ptr<Stream>& stream, const v1::Join& join);
  absl::Status Resume(Stream& stream, const v1::Resume& resume);
  void Answer(Session& session, const v1::PlayRequest& request);
  void Leave(Session& session);
  void Drop(Session& session, absl::Status status);
  // Calls `event` on each seat that `session` is playing.
  void TellSeats(const Session& session, void (ConnectedSeat::*event)(Instant));

  EngineClock& clock_;
  Mailbox& mailbox_;
  Lobby& lobby_;
  RunningMatches& matches_;
  Admission admission_;
  Sessions sessions_;
  // Of the joins that are being admitted.
  size_t join_bytes_ = 0;
  // Set by Stop.
  absl::Status refusal_;
  // Admissions mostly wait for commits, which many can share.
  Pool admissions_{8};
};

}  // namespace botarena::server
