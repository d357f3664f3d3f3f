#include "server/api/watch.h"

#include <atomic>
#include <optional>
#include <utility>

#include "sdk/base/status.h"
#include "sdk/match/record_file.h"
#include "sdk/match/replay.h"
#include "sdk/match/results.h"

namespace botarena::server {
namespace {

// For a match that may have begun on another server a moment ago.
constexpr auto kLongestWaitForWord = std::chrono::seconds(1);

}  // namespace

// One call. Whatever could wait is a Step, which runs on a pool. While `busy_`
// is set only that step uses the members, and otherwise only the polling thread
// does.
class WatchCalls::WatchCall : public std::enable_shared_from_this<WatchCall> {
 public:
  using Update = MessageSource::Update;

  WatchCall(WatchCalls& calls, Caller caller, Claimant claimant,
            v1::WatchRequest request)
      : calls_(calls),
        broadcast_(calls.broadcast_),
        caller_(std::move(caller)),
        claimant_(std::move(claimant)),
        request_(std::move(request)) {}

  Update Next() {
    if (busy_) return {.more_soon = true};
    if (!status_.ok()) return {.end = status_};
    if (place_ == nullptr) return Start(calls_.admissions_, &WatchCall::Admit);
    if (place_->lost()) return {.end = calls_.places_.refusal()};
    if (spectator_ != nullptr) return NextLive();
    if (replay_) return NextReplayed();
    if (SteadyNow() < unknown_until_ && !broadcast_.Find(request_.match_id())) {
      return {};
    }
    return Start(calls_.replays_, &WatchCall::OpenMatch, match_.frames());
  }

  bool HasLostItsPlace() const { return !busy_ && place_ && place_->lost(); }

 private:
  using Step = absl::Status (WatchCall::*)();

  // The step is dropped if the call has ended by its turn.
  Update Start(Pool& pool, Step step, int64_t cost = 0) {
    busy_ = true;
    pool.Run(
        [weak = weak_from_this(), step] {
          if (const std::shared_ptr<WatchCall> self = weak.lock()) {
            self->status_ = (*self.*step)();
            self->busy_ = false;
          }
        },
        cost);
    return {.more_soon = true};
  }

  absl::Status Admit() {
    ARENA_RETURN_IF_ERROR(calls_.api_.CheckMayRead(caller_));
    claimant_.account_id = calls_.api_.AccountIfAny(caller_);
    if (request_.has_ladder()) {
      ARENA_ASSIGN_OR_RETURN(ladder_,
                             calls_.config_.ladders->Find(request_.ladder()));
      ARENA_RETURN_IF_ERROR(CheckMayFollow(*ladder_, claimant_.account_id));
    }
    ARENA_ASSIGN_OR_RETURN(place_, calls_.places_.Take(claimant_));
    if (ladder_ != nullptr) {
      spectator_ = broadcast_.Follow(ladder_->name, claimant_.account_id);
      return absl::OkStatus();
    }
    absl::Status status = FindMatch();
    if (!absl::IsNotFound(status) || !calls_.store_.is_shared()) {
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
                           calls_.api_.GetMatch(caller_, MatchRequest()));
    return absl::OkStatus();
  }

  absl::Status OpenMatch() {
    if (match_.id().empty()) ARENA_RETURN_IF_ERROR(FindMatch());
    if (spectator_ != nullptr) return absl::OkStatus();
    ARENA_ASSIGN_OR_RETURN(const auto stored,
                           calls_.api_.GetRecord(caller_, MatchRequest()));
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
    for (ViewBudget budget; has_more && !budget.is_spent();) {
      budget.Add(*response.add_views() = replay_->View());
      has_more = replay_->Step();
    }
    views_replayed_ += response.views_size();
    if (!has_more) *response.mutable_ended() = match_;
    replayed_ = {.message = response.SerializeAsString(), .more_soon = true};
    if (!has_more) replayed_.end = absl::OkStatus();
    return absl::OkStatus();
  }

  Update NextReplayed() {
    if (replayed_.message) return std::exchange(replayed_, {});
    return Start(calls_.replays_, &WatchCall::ReplayMore, views_replayed_);
  }

  Update NextLive() {
    const v1::WatchResponse response = spectator_->Take();
    if (!response.has_began() && !response.has_ended() &&
        response.views().empty()) {
      return {};
    }
    ViewBudget budget;
    for (const v1::View& view : response.views()) budget.Add(view);
    Update update = {.message = response.SerializeAsString(),
                     .more_soon = budget.is_spent()};
    if (!response.has_ended()) return update;
    if (ladder_ == nullptr) {
      update.end = absl::OkStatus();
    } else {
      spectator_ = broadcast_.Follow(ladder_->name, claimant_.account_id);
    }
    return update;
  }

  v1::MatchRequest MatchRequest() const {
    v1::MatchRequest request;
    request.set_match_id(request_.match_id());
    return request;
  }

  WatchCalls& calls_;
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
  Update replayed_;
};

// The polling thread's reference to a WatchCall. A running step holds another.
class WatchCalls::WatchCallHandle final : public MessageSource {
 public:
  explicit WatchCallHandle(std::shared_ptr<WatchCall> viewing)
      : viewing_(std::move(viewing)) {}

  Update Next() override { return viewing_->Next(); }
  // An empty WatchResponse.
  std::string Heartbeat() const override { return ""; }
  bool HasLostItsPlace() const override { return viewing_->HasLostItsPlace(); }

 private:
  const std::shared_ptr<WatchCall> viewing_;
};

absl::Status CheckMayFollow(const Ladder& ladder, int64_t account_id) {
  const bool is_sealed = ladder.fixed_level && !ladder.IsClosed();
  return is_sealed && account_id == kNoAccount ? SealedError()
                                               : absl::OkStatus();
}

WatchCalls::WatchCalls(const Config& config, Store& store, Broadcast& broadcast,
                       Api& api)
    : config_(config),
      store_(store),
      broadcast_(broadcast),
      api_(api),
      places_(config.limits.spectators, "spectators") {}

std::unique_ptr<MessageSource> WatchCalls::Open(Caller caller,
                                                Claimant claimant,
                                                v1::WatchRequest request) {
  return std::make_unique<WatchCallHandle>(std::make_shared<WatchCall>(
      *this, std::move(caller), std::move(claimant), std::move(request)));
}

}  // namespace botarena::server
