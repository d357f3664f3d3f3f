#include "server/rpc/watch.h"

#include <thread>

#include "absl/cleanup/cleanup.h"
#include "sdk/games/support/status.h"
#include "sdk/match/record_file.h"
#include "sdk/match/replay.h"
#include "sdk/match/results.h"

namespace botarena::server {
namespace {

constexpr auto kPollInterval = std::chrono::milliseconds(15);
constexpr auto kLongestWaitForWord = std::chrono::seconds(1);

// Returns whether the viewer saw the match to its end.
bool Relay(Spectator& spectator, const Viewer& viewer) {
  while (!viewer.is_gone()) {
    const v1::WatchResponse news = spectator.Take();
    const bool any =
        news.has_began() || news.has_ended() || !news.views().empty();
    if (any && !viewer.send(news)) break;
    if (news.has_ended()) return true;
    if (news.views_size() < kMostViewsPerMessage) {
      std::this_thread::sleep_for(kPollInterval);
    }
  }
  return false;
}

// A match may have begun on another server a moment ago.
void AwaitWordOf(const std::string& match_id, Services& services) {
  if (services.broadcast.Find(match_id) ||
      !absl::IsNotFound(ReadMatch(*services.store, match_id).status())) {
    return;
  }
  const Instant deadline = SteadyNow() + kLongestWaitForWord;
  while (!services.broadcast.Find(match_id) && SteadyNow() < deadline) {
    std::this_thread::sleep_for(kPollInterval);
  }
}

}  // namespace

absl::Status CheckMayFollow(const Ladder& ladder, int64_t account_id) {
  const bool is_sealed = ladder.fixed_level && !ladder.IsClosed();
  return is_sealed && account_id == kNoAccount ? SealedError()
                                               : absl::OkStatus();
}

absl::Status WatchDesk::Watch(const Caller& caller,
                              const v1::WatchRequest& request,
                              const Viewer& viewer) {
  const int64_t account_id = api_.AccountIfAny(caller);
  const int strangers = account_id == kNoAccount ? 1 : 0;
  const absl::Cleanup leave = [this, strangers] {
    --spectators_;
    strangers_ -= strangers;
  };
  const int most = services_.config.limits.spectators;
  const int most_strangers = most - most / 4;
  const int place_among_strangers = strangers * (strangers_ += strangers);
  if (++spectators_ > most) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the server has its limit of ", most, " spectators"));
  }
  if (place_among_strangers > most_strangers) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the server has its limit of ", most_strangers,
                     " spectators without a token; see `arena login`"));
  }
  Broadcast& broadcast = services_.broadcast;
  if (request.has_ladder()) {
    ARENA_ASSIGN_OR_RETURN(
        const Ladder* ladder,
        FindLadder(services_.config.ladders, request.ladder()));
    ARENA_RETURN_IF_ERROR(CheckMayFollow(*ladder, account_id));
    while (Relay(*broadcast.Follow(ladder->name, account_id), viewer)) {
    }
    return absl::OkStatus();
  }
  if (!request.par_run()) {
    if (services_.store->is_shared())
      AwaitWordOf(request.match_id(), services_);
    ARENA_ASSIGN_OR_RETURN(const auto spectator,
                           broadcast.Watch(request.match_id(), account_id));
    if (spectator != nullptr) {
      Relay(*spectator, viewer);
      return absl::OkStatus();
    }
  }
  return ShowFinished(caller, request, viewer);
}

absl::Status WatchDesk::ShowFinished(const Caller& caller,
                                     const v1::WatchRequest& request,
                                     const Viewer& viewer) {
  v1::MatchRequest finished;
  finished.set_match_id(request.match_id());
  ARENA_ASSIGN_OR_RETURN(v1::Match match, api_.GetMatch(caller, finished));
  ARENA_ASSIGN_OR_RETURN(const auto stored, api_.GetRecord(caller, finished));
  if (request.par_run() && stored.par_withheld()) return SealedError();
  if (request.par_run() && stored.par_record().empty()) {
    return absl::NotFoundError("the match has no par run");
  }
  ARENA_ASSIGN_OR_RETURN(
      v1::Record record,
      DecodeRecord(request.par_run() ? stored.par_record() : stored.record()));
  if (request.par_run()) match = Summarise(record);
  ARENA_ASSIGN_OR_RETURN(Replay replay, Replay::Open(std::move(record)));

  v1::WatchResponse response;
  *response.mutable_began() = match;
  do {
    if (response.views_size() == kMostViewsPerMessage) {
      if (!viewer.send(response)) return absl::OkStatus();
      response.Clear();
    }
    *response.add_views() = replay.View();
  } while (replay.Step());
  *response.mutable_ended() = match;
  viewer.send(response);
  return absl::OkStatus();
}

}  // namespace botarena::server
