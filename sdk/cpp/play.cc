#include "sdk/cpp/play.h"

#include <deque>
#include <memory>
#include <thread>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "sdk/base/clock.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cpp/join_progress.h"
#include "sdk/match/match_log.h"
#include "sdk/match/results.h"

namespace botarena {
namespace {

constexpr Duration kResumeFor = std::chrono::seconds(30);
constexpr Duration kRejoinFor = std::chrono::minutes(1);
constexpr Duration kRejoinInterval = std::chrono::milliseconds(250);
constexpr Duration kRetryInterval = std::chrono::milliseconds(50);
// Answers are sent together, unless that would keep one waiting this long.
constexpr Duration kLongestHold = std::chrono::milliseconds(2);

// Whether the connection failed, as opposed to the server refusing.
bool IsConnectionLost(const absl::Status& status) {
  return absl::IsUnavailable(status) || absl::IsCancelled(status) ||
         absl::IsInternal(status) || absl::IsUnknown(status);
}

const char* DescribeFate(v1::MoveFate fate) {
  if (fate == v1::MOVE_FATE_LATE) return "the seat was already out";
  return fate == v1::MOVE_FATE_REPEATED ? "that frame was already answered"
                                        : "that frame has not been sent";
}

// Text that is not UTF-8 would make the whole message unreadable.
v1::Move WithValidText(v1::Move move) {
  if (!move.log().empty()) move.set_log(TrimLog(move.log()));
  if (move.has_resign())
    move.mutable_resign()->set_reason(Printable(move.resign().reason()));
  return move;
}

class PlaySession {
 public:
  PlaySession(const Client& client, const BotFactory& bots,
              const PlayOptions& options, v1::Join join)
      : client_(client),
        bots_(bots),
        options_(options),
        progress_(std::move(join)) {}

  // Whether the server let it in, and whether its ending allows another Join.
  bool has_joined() const { return !resume_token_.empty(); }
  bool may_rejoin() const { return may_rejoin_; }
  const JoinProgress& progress() const { return progress_; }

  absl::Status Run() {
    v1::PlayRequest join;
    *join.mutable_join() = progress_.join();
    absl::Status status = RunStream(join, options_.stop);
    while (IsConnectionLost(status) && !resume_token_.empty() && !stopped()) {
      if (dropped_at_ == kNever) {
        dropped_at_ = SteadyNow();
        Notify(absl::StrCat("the stream dropped (", status.message(),
                            "); resuming"));
      } else if (SteadyNow() - dropped_at_ > kResumeFor) {
        may_rejoin_ = true;
        return status;
      } else {
        std::this_thread::sleep_for(kRetryInterval);
      }
      status = RunStream(ResumeRequest(), options_.stop);
      may_rejoin_ |= absl::IsNotFound(status);
    }
    if (stopped()) {
      v1::PlayRequest leave = ResumeRequest();
      leave.set_leave(true);
      // If this fails, the seats end by themselves.
      if (!resume_token_.empty()) RunStream(leave, {}).IgnoreError();
      return absl::OkStatus();
    }
    ARENA_RETURN_IF_ERROR(status);
    return farewell_.empty() ? status
                             : absl::UnavailableError(Printable(farewell_));
  }

 private:
  struct Seat {
    std::unique_ptr<Bot> bot;
    // Sent again if its frame comes again, so that a bot sees each frame once.
    v1::Move last_move;
  };

  bool stopped() const { return options_.stop.stop_requested(); }

  void Notify(const std::string& notice) const {
    if (options_.on_notice) options_.on_notice(notice);
  }

  v1::PlayRequest ResumeRequest() const {
    v1::PlayRequest request;
    request.mutable_resume()->set_resume_token(resume_token_);
    request.mutable_resume()->set_results_received(results_);
    return request;
  }

  // One stream, from its opening to its end.
  absl::Status RunStream(const v1::PlayRequest& opening,
                         const std::stop_token& stop) {
    stream_ = client_.OpenPlayStream();
    const std::stop_callback cancel(stop, [this] { stream_->Cancel(); });
    stream_->Write(opening);
    for (v1::PlayResponse response; stream_->Read(response);) Handle(response);
    return stream_->Finish();
  }

  void Handle(const v1::PlayResponse& response) {
    dropped_at_ = kNever;
    held_since_ = SteadyNow();
    if (!response.resume_token().empty())
      resume_token_ = response.resume_token();
    for (const v1::Start& start : response.starts()) Begin(start);
    for (const v1::Frame& frame : response.frames()) Answer(frame);
    Send();
    for (const v1::DroppedMove& dropped : response.dropped()) {
      Notify(absl::StrCat("the move for frame ", dropped.frame(),
                          " was dropped: ", DescribeFate(dropped.fate())));
    }
    for (const v1::Result& result : response.results()) {
      seats_.erase(result.seat_id());
      ++results_;
      // A bot that holds several seats has a result for each.
      const v1::Match& match = result.match();
      if (std::exchange(last_match_id_, match.id()) != match.id() &&
          !IsVoid(match))
        progress_.Add(match);
      if (options_.on_result) options_.on_result(result);
    }
    farewell_ = response.farewell();
    may_rejoin_ = response.rejoin();
  }

  void Begin(const v1::Start& start) {
    if (stopped()) return;
    Seat& seat = seats_[start.seat_id()];
    if (seat.bot == nullptr) {
      if (options_.on_start) options_.on_start(start);
      seat.bot = bots_();
      seat.last_move =
          WithValidText(seat.bot->Begin(start).value_or(v1::Move()));
      seat.last_move.set_seat_id(start.seat_id());
    }
    if (seat.last_move.has_resign()) {
      *answers_.add_moves() = seat.last_move;
    } else {
      answers_.add_ready()->set_seat_id(start.seat_id());
    }
    SendIfHeldLong();
  }

  void Answer(const v1::Frame& frame) {
    const auto found = seats_.find(frame.seat_id());
    if (found == seats_.end() || stopped()) return;
    auto& [bot, last_move] = found->second;
    if (last_move.has_resign()) return;
    if (last_move.frame() != frame.number()) {
      last_move = WithValidText(bot->Play(frame));
      last_move.set_seat_id(frame.seat_id());
      last_move.set_frame(frame.number());
    }
    *answers_.add_moves() = last_move;
    SendIfHeldLong();
  }

  void SendIfHeldLong() {
    if (SteadyNow() - held_since_ > kLongestHold) Send();
  }

  // A failed write shows as a failed read. An answer that the stop may have cut
  // short is not sent.
  void Send() {
    if (answers_.ready().empty() && answers_.moves().empty()) return;
    if (!stopped()) stream_->Write(answers_);
    answers_.Clear();
    held_since_ = SteadyNow();
  }

  const Client& client_;
  const BotFactory& bots_;
  const PlayOptions& options_;
  JoinProgress progress_;
  std::unique_ptr<PlayStream> stream_;
  absl::flat_hash_map<uint32_t, Seat> seats_;
  v1::PlayRequest answers_;
  Instant held_since_;
  Instant dropped_at_ = kNever;
  std::string resume_token_;
  int64_t results_ = 0;
  std::string last_match_id_;
  std::string farewell_;
  bool may_rejoin_ = false;
};

}  // namespace

absl::Status Play(const Client& client, const BotFactory& bots,
                  const PlayOptions& options) {
  std::deque<v1::Join> joins = {options.join};
  absl::StatusOr<Client> connected = client;
  // When the last session ended; kNever until the server has let the bot in.
  Instant lost_at = kNever;
  while (true) {
    absl::Status status = connected.status();
    if (connected.ok()) {
      PlaySession session(*connected, bots, options, joins.front());
      status = session.Run();
      if (session.has_joined()) {
        if (options.stop.stop_requested()) return status;
        joins.pop_front();
        if (session.may_rejoin()) {
          const std::vector<v1::Join> left = session.progress().Remaining();
          joins.insert(joins.begin(), left.begin(), left.end());
        } else {
          ARENA_RETURN_IF_ERROR(status);
        }
        if (joins.empty()) return absl::OkStatus();
        lost_at = SteadyNow();
        if (!session.may_rejoin()) continue;
        if (options.on_notice)
          options.on_notice(absl::StrCat(status.message(), "; joining again"));
        status = absl::UnavailableError(status.message());
      }
    }
    if (options.stop.stop_requested()) return absl::OkStatus();
    if (lost_at == kNever || !IsConnectionLost(status)) return status;
    if (SteadyNow() - lost_at > kRejoinFor)
      return WithContext("the server did not come back", status);
    std::this_thread::sleep_for(kRejoinInterval);
    connected = client.Reconnect();
  }
}

}  // namespace botarena
