#include "server/worker/seat.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/child/child_bot.h"
#include "sdk/match/child/habitat.h"
#include "sdk/match/child/json_protocol.h"
#include "server/worker/cell.h"
#include "server/worker/tool_trial.h"
#include "server/worker/wait_meter.h"

namespace botarena::server {
namespace {

// A longer stall makes the match void.
constexpr Duration kLongestStall = std::chrono::seconds(1);

}  // namespace

class SandboxedSeat::Confinement final : public child::Habitat {
 public:
  explicit Confinement(Setting setting)
      : setting_(std::move(setting)), use_(setting_.meter) {}

  const Setting& setting() const { return setting_; }

  bool is_suspect() const { return is_suspect_; }

  // Of the last turn.
  absl::StatusOr<Duration> TakeThinkTime() {
    ARENA_RETURN_IF_ERROR(fault_);
    return std::exchange(think_time_, Duration(0));
  }

  absl::StatusOr<child::Process*> Start() override {
    fault_.Update(Open());
    ARENA_RETURN_IF_ERROR(fault_);
    return &cell_->process();
  }

  void End() override {
    wait_meter_.reset();
    cell_.reset();
  }

  void BeginTurn() override {
    ran_this_turn_ = cell_->IsRunning();
    began_ = wait_meter_->Begin();
    cell_->Resume();
  }

  void EndTurn() override {
    cell_->Pause();
    const Instant now = SteadyNow();
    think_time_ = now - began_ - CreditUntil(now).earned;
    if (tool_is_in_doubt_) {
      fault_.Update(TryTool(setting_.sandbox, program_, setting_.allowance,
                            setting_.stop));
    }
  }

  Duration Lag() override { return CreditUntil(SteadyNow()).possible; }

  std::optional<v1::Move> Verdict() override {
    fault_.Update(cell_->CheckStart());
    const std::optional<v1::Resignation> verdict = cell_->Verdict();
    if (!verdict) return std::nullopt;
    return Resign("the program " + verdict->reason(), verdict->outcome());
  }

  child::Process::Exit Exit() override {
    const absl::StatusOr<child::Process::Exit> exit = cell_->Exit();
    NoteSandboxFault(exit.status());
    tool_is_in_doubt_ = exit.ok() && MeansNotStarted(*exit);
    return exit.value_or(child::Process::Exit());
  }

  std::string HowToChoose(const std::string& protocol) const override {
    return "submit it with --protocol " + protocol;
  }

 private:
  absl::Status Open() {
    const work::Recipe& recipe = setting_.recipe;
    Task task = {
        .folder = *setting_.build,
        .protocol = recipe.protocol() == kJsonProtocol ? kJsonProtocol : "",
        .allowance = setting_.allowance};
    // The command passed this check when it was built, so it fails only on a
    // worker that lacks something.
    ARENA_ASSIGN_OR_RETURN(task.words, Within("the worker cannot run a build",
                                              setting_.sandbox.ReadCommand(
                                                  recipe.run(), task.folder)));
    program_ = task.words[0];
    ARENA_ASSIGN_OR_RETURN(cell_,
                           Cell::Open(setting_.sandbox, task, setting_.stop));
    cell_->Pause();
    wait_meter_.emplace(*cell_);
    return absl::OkStatus();
  }

  // For a fault that a program could bring about in its own turn.
  void NoteSandboxFault(const absl::Status& status) {
    if (status.ok() || !fault_.ok()) return;
    fault_ = status;
    is_suspect_ = ran_this_turn_;
  }

  // The time that the host has taken from this turn.
  WaitMeter::Credit CreditUntil(Instant now) {
    if (!fault_.ok()) return {};
    const absl::StatusOr<WaitMeter::Credit> waited = wait_meter_->Measure(now);
    NoteSandboxFault(waited.status());
    if (!waited.ok()) return {};
    const LagMeter::Lag lag = setting_.meter.Between(began_, now);
    if (lag.longest > kLongestStall) {
      fault_.Update(absl::UnavailableError(absl::StrCat(
          "the worker's host stood still for ",
          FormatDuration(
              std::chrono::round<std::chrono::milliseconds>(lag.longest)))));
    }
    // The two may be the same time.
    return {.earned = std::max(lag.total, waited->earned),
            .possible = std::max(lag.total, waited->possible)};
  }

  Setting setting_;
  LagMeter::Use use_;
  // The first word of the command.
  std::string program_;
  std::unique_ptr<Cell> cell_;
  std::optional<WaitMeter> wait_meter_;
  absl::Status fault_;
  bool is_suspect_ = false;
  bool ran_this_turn_ = false;
  bool tool_is_in_doubt_ = false;
  Instant began_;
  Duration think_time_{0};
};

SandboxedSeat::SandboxedSeat(Setting setting)
    : confinement_(std::make_shared<Confinement>(std::move(setting))),
      bot_(ChildBotIn(confinement_, confinement_->setting().game,
                      confinement_->setting().recipe.protocol())) {}

absl::StatusOr<work::Report::Answer> SandboxedSeat::Answer(
    const v1::Start& start) {
  return Conclude(start.seat_id(), 0, bot_->Begin(start));
}

absl::StatusOr<work::Report::Answer> SandboxedSeat::Answer(
    const v1::Frame& frame) {
  return Conclude(frame.seat_id(), frame.number(), bot_->Play(frame));
}

bool SandboxedSeat::is_suspect() const { return confinement_->is_suspect(); }

absl::StatusOr<work::Report::Answer> SandboxedSeat::Conclude(
    uint32_t seat_id, int frame, std::optional<v1::Move> move) {
  ARENA_ASSIGN_OR_RETURN(const Duration think_time,
                         confinement_->TakeThinkTime());
  work::Report::Answer answer;
  answer.set_seat_id(seat_id);
  answer.set_think_us(think_time.count());
  if (move) {
    move->set_seat_id(seat_id);
    move->set_frame(frame);
    *answer.mutable_move() = *std::move(move);
  }
  return answer;
}

}  // namespace botarena::server
