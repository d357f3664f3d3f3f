// One bot's stay on a ladder, from its Join to its last result.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "server/engine/admission.h"
#include "server/engine/outbox.h"

namespace botarena::server {

class ConnectedSeat;
struct Session;

// One Play stream.
struct Stream {
  Caller caller;
  Outbox outbox;
  // Whether its Join or Resume has come.
  bool opened = false;
  std::shared_ptr<Session> session;
};

// Outlives a dropped stream, so that another can resume it. Used on the
// engine's thread only, apart from `admitted`.
struct Session {
  // Whether it has matches left to begin, now or later.
  bool WantsMore() const {
    return farewell.empty() && (!admitted.matches || begun < *admitted.matches);
  }

  bool IsOnClosedLadder() const {
    return admitted.ranked &&
           admitted.ladder->IsClosed(admitted.entrant.account_id);
  }
  bool IsOnSupersededLadder() const {
    return admitted.ranked && admitted.ladder->IsSuperseded();
  }

  // Whether it can be seated now.
  bool IsFree() const {
    // Starts are large, so only this many may be on their way to an outbox that
    // has not been seen to fill.
    constexpr int kMostPreparing = 16;
    return running < admitted.parallel && preparing < kMostPreparing &&
           WantsMore() && stream != nullptr && !stream->outbox.backed_up() &&
           !IsOnClosedLadder() && !IsOnSupersededLadder();
  }

  // Unchanged while it has a match.
  AdmittedJoin admitted;
  const std::string resume_token;
  const Instant joined_at;

  // Null while it is dropped.
  Stream* stream = nullptr;
  // When it last dropped or had a match end.
  Instant idle_since;
  // Its seats in matches that are being played, by seat id.
  absl::flat_hash_map<uint32_t, ConnectedSeat*> seats;
  // They all write their frames here, so its parts stay allocated and cached.
  v1::Frame frame;

  int64_t begun = 0;
  // Matches whose result it has not been given.
  int running = 0;
  // Of those, the ones whose level is still being made.
  int preparing = 0;

  int64_t moves_played = 0;
  int64_t moves_dropped = 0;
  RateLimit resumes{"resumptions", /*burst=*/60, /*per_minute=*/60};

  // Kept in case they were lost with a stream.
  std::deque<v1::Result> recent_results;
  int64_t results_given = 0;

  // Once set it begins no more matches, for this reason.
  std::string farewell;
  // As in v1::PlayResponse.
  bool may_rejoin = false;
  bool has_left = false;
};

}  // namespace botarena::server
