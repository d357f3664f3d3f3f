#include "server/engine/sessions.h"

#include <utility>

#include "server/support/secrets.h"

namespace botarena::server {
namespace {

constexpr Duration kLinger = std::chrono::minutes(1);

}  // namespace

absl::StatusOr<std::shared_ptr<Session>> Sessions::Open(AdmittedJoin admitted,
                                                        Instant now) {
  const Limits& limits = config_.LimitsFor(admitted.entrant.by_owner);
  if (std::ssize(counted_) >= limits.streams) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "the server is full, with ", limits.streams, " bots connected"));
  }
  int& seats = seats_by_account_[admitted.entrant.account_id];
  // The site's visitors have no account, and the site limits them itself.
  if (admitted.entrant.account_id != kNoAccount &&
      seats + admitted.parallel > limits.seats_per_account) {
    return absl::ResourceExhaustedError(
        absl::StrCat("an account may play ", limits.seats_per_account,
                     " matches at once, and yours has asked for ",
                     seats + admitted.parallel));
  }
  seats += admitted.parallel;
  auto session =
      std::make_shared<Session>(std::move(admitted), NewToken(), now);
  counted_.insert(session.get());
  return by_token_[session->resume_token] = session;
}

absl::StatusOr<std::shared_ptr<Session>> Sessions::Find(
    const std::string& resume_token) const {
  const auto found = by_token_.find(resume_token);
  if (found != by_token_.end()) return found->second;
  return absl::NotFoundError(
      "there is nothing to resume: the matches ended over a minute ago, or the "
      "server has restarted");
}

void Sessions::Attach(const std::shared_ptr<Session>& session, Stream& stream,
                      int64_t results_received) {
  session->stream = &stream;
  stream.session = session;
  stream.outbox.AddResumeToken(session->resume_token);
  int64_t number = session->results_given - std::ssize(session->recent_results);
  for (const v1::Result& result : session->recent_results) {
    if (++number > results_received) stream.outbox.Add(result);
  }
}

void Sessions::Detach(Session& session, absl::Status status, Instant now) {
  Stream* stream = std::exchange(session.stream, nullptr);
  session.idle_since = now;
  stream->outbox.Close(std::move(status));
  stream->session.reset();
}

void Sessions::GiveResult(Session& session, v1::Result result, Instant now) {
  if (session.stream != nullptr) session.stream->outbox.Add(result);
  session.idle_since = now;
  ++session.results_given;
  // With a dropped stream, a bot may miss the results of all its running
  // matches, and of the next ones.
  const int most_missed =
      2 * session.admitted.parallel * result.match().seats_size();
  session.recent_results.push_back(std::move(result));
  if (std::ssize(session.recent_results) > most_missed) {
    session.recent_results.pop_front();
  }
}

void Sessions::CloseIfDone(Session& session, Instant now) {
  if (session.WantsMore() || session.running > 0) return;
  if (counted_.erase(&session) > 0) {
    seats_by_account_[session.admitted.entrant.account_id] -=
        session.admitted.parallel;
    // The session now stays only so that its results can be sent again.
    session.admitted.level.reset();
    session.admitted.setup.clear_level();
  }
  if (session.stream == nullptr) return;
  if (!session.farewell.empty()) {
    session.stream->outbox.AddFarewell(session.farewell, session.may_rejoin);
  }
  Detach(session, absl::OkStatus(), now);
}

void Sessions::Sweep(Instant now) {
  std::erase_if(by_token_, [&](const auto& entry) {
    Session& session = *entry.second;
    const bool forgotten = session.stream == nullptr && session.running == 0 &&
                           now - session.idle_since > kLinger;
    if (forgotten) {
      session.farewell = "the bot did not come back";
    } else if (session.WantsMore() && session.IsOnClosedLadder()) {
      session.farewell = "the ladder has closed";
    } else if (session.WantsMore() && session.IsOnSupersededLadder()) {
      session.farewell = "the organiser has changed the ladder";
      session.may_rejoin = true;
    }
    CloseIfDone(session, now);
    return forgotten;
  });
}

void Sessions::Stop(const std::string& farewell, Instant now) {
  for (const auto& [token, session] : by_token_)
    session->may_rejoin |= session->farewell.empty();
  Dismiss([](const AdmittedJoin&) { return true; }, farewell, now);
}

void Sessions::Dismiss(const std::function<bool(const AdmittedJoin&)>& is_meant,
                       const std::string& farewell, Instant now) {
  for (const auto& [token, session] : by_token_) {
    if (!is_meant(session->admitted)) continue;
    session->farewell = farewell;
    CloseIfDone(*session, now);
  }
}

}  // namespace botarena::server
