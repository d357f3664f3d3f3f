#include "server/rpc/watch.h"

#include <atomic>
#include <optional>
#include <utility>

#include "sdk/games/support/status.h"
#include "sdk/match/record_file.h"
#include "sdk/match/replay.h"
#include "sdk/match/results.h"

namespace botarena::server {
namespace {

// For a match that may have begun on another server a moment ago.
constexpr auto kLongestWaitForWord = std::chrono::seconds(1);

}  // namespace

// One call. Whatever could wait is a Step, which runs on a pool. While `busy_`
// is set that has the members to itself, and otherwise the poller has.
class WatchDesk::Viewing : public std::enable_shared_from_this<Viewing> {
 public:
  using News = NewsSource::News;

  Viewing(WatchDesk& desk, Caller caller, Claimant claimant,
          v1::WatchRequest request)
      : desk_(desk),
        broadcast_(desk.services_.broadcast),
        caller_(std::move(caller)),
        claimant_(std::move(claimant)),
        request_(std::move(request)) {}

  News Next() {
    if (busy_) return {.more_soon = true};
    if (!status_.ok()) return {.end = status_};
    if (place_ == nullptr) return Start(desk_.admissions_, &Viewing::Admit);
    if (place_->lost()) return {.end = desk_.places_.refusal()};
    if (spectator_ != nullptr) return NextLive();
    if (replay_) return NextReplayed();
    if (SteadyNow() < unknown_until_ && !broadcast_.Find(request_.match_id())) {
      return {};
    }
    return Start(desk_.replays_, &Viewing::OpenMatch, match_.frames());
  }

  bool HasLostItsPlace() const { return !busy_ && place_ && place_->lost(); }

 private:
  using Step = absl::Status (Viewing::*)();

  // The step is dropped if the call has ended by its turn.
  News Start(Pool& pool, Step step, int64_t cost = 0) {
    busy_ = true;
    pool.Run(
        [weak = weak_from_this(), step] {
          if (const std::shared_ptr<Viewing> self = weak.lock()) {
            self->status_ = (*self.*step)();
            self->busy_ = false;
          }
        },
        cost);
    return {.more_soon = true};
  }

  absl::Status Admit() {
    ARENA_RETURN_IF_ERROR(desk_.api_.CheckMayRead(caller_));
    claimant_.account_id = desk_.api_.AccountIfAny(caller_);
    if (request_.has_ladder()) {
      ARENA_ASSIGN_OR_RETURN(ladder_, FindLadder(desk_.services_.config.ladders,
                                                 request_.ladder()));
      ARENA_RETURN_IF_ERROR(CheckMayFollow(*ladder_, claimant_.account_id));
    }
    ARENA_ASSIGN_OR_RETURN(place_, desk_.places_.Take(claimant_));
    if (ladder_ != nullptr) {
      spectator_ = broadcast_.Follow(ladder_->name, claimant_.account_id);
      return absl::OkStatus();
    }
    absl::Status status = FindMatch();
    if (!absl::IsNotFound(status) || !desk_.services_.store->is_shared()) {
      return status;
    }
    unknown_until_ = SteadyNow() + kLongestWaitForWord;
    return absl::OkStatus();
  }

  // Sets `spectator_` if the match is running, and else `match_`.
  absl::Status FindMatch() {
    if (!request_.par_run()) {
      ARENA_ASSIGN_OR_RETURN(
          spectator_,
          broadcast_.Watch(request_.match_id(), claimant_.account_id));
      if (spectator_ != nullptr) return absl::OkStatus();
    }
    ARENA_ASSIGN_OR_RETURN(match_,
                           desk_.api_.GetMatch(caller_, MatchRequest()));
    return absl::OkStatus();
  }

  absl::Status OpenMatch() {
    if (match_.id().empty()) ARENA_RETURN_IF_ERROR(FindMatch());
    if (spectator_ != nullptr) return absl::OkStatus();
    ARENA_ASSIGN_OR_RETURN(const auto stored,
                           desk_.api_.GetRecord(caller_, MatchRequest()));
    const bool par_run = request_.par_run();
    if (par_run && stored.par_withheld()) return SealedError();
    if (par_run && stored.par_record().empty()) {
      return absl::NotFoundError("the match has no par run");
    }
    ARENA_ASSIGN_OR_RETURN(
        v1::Record record,
        DecodeRecord(par_run ? stored.par_record() : stored.record()));
    if (par_run) match_ = Summarise(record);
    ARENA_ASSIGN_OR_RETURN(replay_, Replay::Open(std::move(record)));
    return ReplayMore();
  }

  // Sets `replayed_` to the next message.
  absl::Status ReplayMore() {
    v1::WatchResponse response;
    if (views_replayed_ == 0) *response.mutable_began() = match_;
    bool has_more = true;
    while (has_more && response.views_size() < kMostViewsPerMessage) {
      *response.add_views() = replay_->View();
      has_more = replay_->Step();
    }
    views_replayed_ += response.views_size();
    if (!has_more) *response.mutable_ended() = match_;
    replayed_ = {.message = response.SerializeAsString(), .more_soon = true};
    if (!has_more) replayed_.end = absl::OkStatus();
    return absl::OkStatus();
  }

  News NextReplayed() {
    if (replayed_.message) return std::exchange(replayed_, {});
    return Start(desk_.replays_, &Viewing::ReplayMore, views_replayed_);
  }

  News NextLive() {
    const v1::WatchResponse response = spectator_->Take();
    if (!response.has_began() && !response.has_ended() &&
        response.views().empty()) {
      return {};
    }
    News news = {.message = response.SerializeAsString(),
                 .more_soon = response.views_size() == kMostViewsPerMessage};
    if (!response.has_ended()) return news;
    if (ladder_ == nullptr) {
      news.end = absl::OkStatus();
    } else {
      spectator_ = broadcast_.Follow(ladder_->name, claimant_.account_id);
    }
    return news;
  }

  v1::MatchRequest MatchRequest() const {
    v1::MatchRequest request;
    request.set_match_id(request_.match_id());
    return request;
  }

  WatchDesk& desk_;
  Broadcast& broadcast_;
  const Caller caller_;
  Claimant claimant_;
  const v1::WatchRequest request_;

  std::atomic<bool> busy_ = false;
  // Of the last step.
  absl::Status status_;
  std::shared_ptr<const FairPlaces::Place> place_;
  // Null if the call is for one match.
  const Ladder* ladder_ = nullptr;
  // How long to wait for word of a match that is neither running nor stored.
  Instant unknown_until_;
  // For a running match.
  std::shared_ptr<Spectator> spectator_;
  // For a finished one.
  v1::Match match_;
  std::optional<Replay> replay_;
  int64_t views_replayed_ = 0;
  News replayed_;
};

// The poller's share in a Viewing, which a running step has too.
class WatchDesk::ViewingHandle final : public NewsSource {
 public:
  explicit ViewingHandle(std::shared_ptr<Viewing> viewing)
      : viewing_(std::move(viewing)) {}

  News Next() override { return viewing_->Next(); }
  // An empty WatchResponse.
  std::string Heartbeat() const override { return ""; }
  bool HasLostItsPlace() const override { return viewing_->HasLostItsPlace(); }

 private:
  const std::shared_ptr<Viewing> viewing_;
};

absl::Status CheckMayFollow(const Ladder& ladder, int64_t account_id) {
  const bool is_sealed = ladder.fixed_level && !ladder.IsClosed();
  return is_sealed && account_id == kNoAccount ? SealedError()
                                               : absl::OkStatus();
}

WatchDesk::WatchDesk(Services& services, Api& api)
    : services_(services),
      api_(api),
      places_(services.config.limits.spectators, "spectators") {}

std::unique_ptr<NewsSource> WatchDesk::Open(Caller caller, Claimant claimant,
                                            v1::WatchRequest request) {
  return std::make_unique<ViewingHandle>(std::make_shared<Viewing>(
      *this, std::move(caller), std::move(claimant), std::move(request)));
}

}  // namespace botarena::server
