// The sessions that a server knows, and the streams that they speak through.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "server/engine/session.h"

namespace botarena::server {

// Used on the engine's thread only.
class Sessions {
 public:
  explicit Sessions(const Config& config) : config_(config) {}

  // Refuses a admitted that would pass a limit.
  absl::StatusOr<std::shared_ptr<Session>> Open(AdmittedJoin admitted,
                                                Instant now);
  absl::StatusOr<std::shared_ptr<Session>> Find(
      const std::string& resume_token) const;

  // Gives `stream` the resume token, and any results after the first
  // `results_received`. The session must have no stream.
  static void Attach(const std::shared_ptr<Session>& session, Stream& stream,
                     int64_t results_received);
  // Parts a session from its stream, which ends with `status`.
  static void Detach(Session& session, absl::Status status, Instant now);

  static void GiveResult(Session& session, v1::Result result, Instant now);

  // Ends the session's stream if it has had all its results.
  void CloseIfDone(Session& session, Instant now);

  // Sees off the sessions of closed ladders, and forgets those that have had no
  // stream and no match for a minute.
  void Sweep(Instant now);

  // Tells each session that is meant that it will begin no more matches.
  void Dismiss(const std::function<bool(const AdmittedJoin&)>& is_meant,
               const std::string& farewell, Instant now);
  // Dismisses all, and lets them join again when a server is back.
  void Stop(const std::string& farewell, Instant now);

 private:
  const Config& config_;
  std::map<std::string, std::shared_ptr<Session>> by_token_;
  // Those that are not done, and so count against the limits.
  std::set<const Session*> counted_;
  std::map<int64_t, int> seats_by_account_;
};

}  // namespace botarena::server
