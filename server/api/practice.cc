#include "server/api/practice.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <functional>
#include <utility>

#include "sdk/base/status.h"

namespace botarena::server {
namespace {

constexpr Duration kLongestWait = std::chrono::seconds(30);

}  // namespace

// Carries one stream between the engine's thread and those that answer
// requests.
class PracticeMatches::Connection
    : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Engine& engine, Broadcast& broadcast, int64_t account_id)
      : engine_(engine), broadcast_(broadcast), account_id_(account_id) {}

  absl::StatusOr<Turn> Enter(const AdmittedJoin& admitted) {
    return Ask([this, admitted] {
      stream_->opened = true;
      const absl::Status status = engine_.streams().Enter(*stream_, admitted);
      if (status.ok()) return;
      stream_->outbox.Close(status);
      // If it was closed already, nothing else answers.
      Answer(status);
    });
  }

  absl::StatusOr<Turn> Play(const v1::Move& move) {
    return Ask([this, move] {
      if (turn_.ended || stream_->outbox.closing()) {
        return Answer(absl::NotFoundError("the match is over"));
      }
      v1::PlayRequest request;
      v1::Move& own = *request.add_moves() = move;
      own.set_seat_id(turn_.start.seat_id());
      if (own.frame() == 0 && turn_.frame) own.set_frame(turn_.frame->number());
      engine_.streams().OnRequest(stream_, request);
    });
  }

  absl::StatusOr<Turn> Repeat() {
    return Ask([this] {
      if (turn_.ended || !stream_->outbox.closing()) return Answer(turn_);
      Answer(absl::NotFoundError("the match is over"));
    });
  }

  // The last call. Unless it `gives_up`, the match waits for the engine to
  // stop.
  void HangUp(bool gives_up) {
    Post([this, gives_up] {
      v1::PlayRequest request;
      request.set_leave(true);
      if (gives_up && stream_->session)
        engine_.streams().OnRequest(stream_, request);
      engine_.streams().OnDrop(*stream_);
    });
  }

  // The earliest instant once the match is over, so that it is replaced first.
  Instant last_used() const { return last_used_; }

 private:
  void Post(std::function<void()> task) {
    engine_.mailbox().Post(
        [self = shared_from_this(), task = std::move(task)] { task(); });
  }

  // Runs `task` on the engine's thread, and waits for what comes of it.
  absl::StatusOr<Turn> Ask(std::function<void()> task) {
    const std::unique_lock one_at_a_time(asking_, std::try_to_lock);
    if (!one_at_a_time) {
      return absl::AbortedError("the last move has not been answered yet");
    }
    std::unique_lock lock(mutex_);
    answer_.reset();
    Post(std::move(task));
    if (answered_.wait_for(lock, kLongestWait,
                           [this] { return answer_.has_value(); })) {
      return *answer_;
    }
    return absl::UnavailableError("the server is busy; try again");
  }

  // The rest runs on the engine's thread.

  void Answer(absl::StatusOr<Turn> answer) {
    last_used_ = stream_->outbox.closing() ? Instant() : SteadyNow();
    const std::lock_guard lock(mutex_);
    if (!answer_) answer_ = std::move(answer);
    answered_.notify_one();
  }

  void EmptyOutbox() {
    for (v1::PlayResponse response; stream_->outbox.Take(response);) {
      for (const v1::Start& start : response.starts()) GetReady(start);
      for (const v1::DroppedMove& dropped : response.dropped()) {
        Answer(absl::AbortedError(absl::StrCat(
            "frame ", dropped.frame(), " is not the one to be answered")));
      }
      for (const v1::Frame& frame : response.frames()) turn_.frame = frame;
      for (const v1::Result& result : response.results()) {
        turn_.frame.reset();
        turn_.ended = result.match();
      }
      if (response.frames().empty() && response.results().empty()) continue;
      turn_.views.clear();
      if (spectator_ != nullptr) {
        for (v1::WatchResponse update;
             !(update = spectator_->Take()).views().empty();) {
          std::ranges::move(*update.mutable_views(),
                            std::back_inserter(turn_.views));
        }
      }
      Answer(turn_);
    }
    if (const auto& status = stream_->outbox.closing();
        status && !turn_.ended) {
      Answer(status->ok() ? absl::UnavailableError("no match could begin")
                          : *status);
    }
  }

  void GetReady(const v1::Start& start) {
    turn_.start = start;
    if (const auto listing = broadcast_.Find(start.match_id()))
      turn_.began = listing->match;
    spectator_ =
        broadcast_.Watch(start.match_id(), account_id_).value_or(nullptr);
    v1::PlayRequest request;
    request.add_ready()->set_seat_id(start.seat_id());
    engine_.streams().OnRequest(stream_, request);
  }

  Engine& engine_;
  Broadcast& broadcast_;
  const int64_t account_id_;
  const std::shared_ptr<Stream> stream_ = std::make_shared<Stream>(
      Caller(), Outbox([this] { Post([this] { EmptyOutbox(); }); }));
  std::shared_ptr<Spectator> spectator_;
  Turn turn_;

  std::atomic<Instant> last_used_ = SteadyNow();
  std::mutex asking_;
  std::mutex mutex_;
  std::condition_variable answered_;
  std::optional<absl::StatusOr<Turn>> answer_;  // Guarded by mutex_.
};

PracticeMatches::PracticeMatches(const Config& config, Scorekeeper& scorekeeper,
                                 Broadcast& broadcast, Engine& engine,
                                 std::string player)
    : config_(config),
      scorekeeper_(scorekeeper),
      broadcast_(broadcast),
      engine_(engine),
      player_(std::move(player)) {}

PracticeMatches::~PracticeMatches() {
  for (const auto& [key, occupant] : seats_)
    occupant.seat->HangUp(/*gives_up=*/false);
}

absl::StatusOr<Turn> PracticeMatches::Begin(const std::string& key,
                                            const Claimant& player,
                                            const std::string& ladder,
                                            v1::Practice practice) {
  ARENA_RETURN_IF_ERROR(CheckRate(player));
  const int64_t account_id = player.account_id;
  v1::Join join;
  join.set_ladder(ladder);
  join.set_bot(player_);
  practice.mutable_clock()->Clear();
  // Nobody should wait for the solver to catch up.
  practice.set_with_par(!scorekeeper_.IsBehind(/*ranked=*/false));
  *join.mutable_practice() = std::move(practice);
  ARENA_ASSIGN_OR_RETURN(const AdmittedJoin admitted,
                         AdmitPractice(config_, account_id, join));

  const auto seat =
      std::make_shared<Connection>(engine_, broadcast_, account_id);
  {
    const std::lock_guard lock(mutex_);
    if (const auto former = seats_.extract(key)) {
      former.mapped().seat->HangUp(/*gives_up=*/true);
    }
    Places& places = admitted.ladder->kept_game ? own_game_places_ : places_;
    ARENA_ASSIGN_OR_RETURN(auto place, TakePlace(player, places));
    seats_[key] = {seat, std::move(place), &places};
  }
  return seat->Enter(admitted);
}

absl::StatusOr<Turn> PracticeMatches::Play(const std::string& key,
                                           const v1::Move& move) {
  ARENA_ASSIGN_OR_RETURN(const auto seat, Find(key));
  return seat->Play(move);
}

absl::StatusOr<Turn> PracticeMatches::Repeat(const std::string& key) {
  ARENA_ASSIGN_OR_RETURN(const auto seat, Find(key));
  return seat->Repeat();
}

int PracticeMatches::matches() const {
  const std::lock_guard lock(mutex_);
  return static_cast<int>(std::ranges::count_if(seats_, [](const auto& entry) {
    return entry.second.seat->last_used() != Instant();
  }));
}

absl::StatusOr<std::shared_ptr<PracticeMatches::Connection>>
PracticeMatches::Find(const std::string& key) const {
  const std::lock_guard lock(mutex_);
  const auto found = seats_.find(key);
  if (found == seats_.end()) return absl::NotFoundError("there is no match");
  return found->second.seat;
}

absl::Status PracticeMatches::CheckRate(const Claimant& player) {
  const int64_t caller = player.account_id != kNoAccount
                             ? player.account_id
                             : static_cast<int64_t>(std::hash<std::string>()(
                                   NetworkOf(player.address)));
  ARENA_RETURN_IF_ERROR(own_beginnings_.Take(caller, SteadyNow()));
  return all_beginnings_.Take(0, SteadyNow());
}

absl::StatusOr<std::shared_ptr<const FairPlaces::Place>>
PracticeMatches::TakePlace(const Claimant& player, Places& places) {
  const auto end_match = [this](auto entry) {
    seats_.extract(entry).mapped().seat->HangUp(/*gives_up=*/true);
  };
  const auto is_among = [&places](const auto& entry) {
    return entry.second.among == &places;
  };
  if (std::ranges::count_if(seats_, is_among) >= places.count) {
    const auto idlest =
        std::ranges::min_element(seats_, {}, [&](const auto& entry) {
          return is_among(entry) ? entry.second.seat->last_used() : kNever;
        });
    if (SteadyNow() - idlest->second.seat->last_used() >= kIdleEnoughToEnd) {
      end_match(idlest);
    }
  }
  ARENA_ASSIGN_OR_RETURN(auto place, places.fair.Take(player));
  const auto displaced = std::ranges::find_if(
      seats_, [](const auto& entry) { return entry.second.place->lost(); });
  if (displaced != seats_.end()) end_match(displaced);
  return place;
}

}  // namespace botarena::server
