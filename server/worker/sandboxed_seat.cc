#include "server/worker/sandboxed_seat.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "sdk/base/status.h"
#include "sdk/match/child_bot.h"
#include "sdk/match/process_host.h"
#include "server/worker/running_sandbox.h"
#include "server/worker/tool_trial.h"
#include "server/worker/wait_meter.h"

namespace botarena::server {
namespace {

// A longer stall makes the match void.
constexpr Duration kLongestStall = std::chrono::seconds(1);

}  // namespace

class SandboxedSeat::SandboxHost final : public child::ProcessHost {
 public:
  explicit SandboxHost(Settings settings)
      : settings_(std::move(settings)),
        lag_meter_use_(settings_.host.lag_meter) {}

  const Settings& settings() const { return settings_; }

  bool is_suspect() const { return is_suspect_; }

  // The last turn's think time, or the host's fault if there was one.
  absl::StatusOr<Duration> TakeThinkTime() {
    ARENA_RETURN_IF_ERROR(fault_);
    return std::exchange(think_time_, Duration(0));
  }

  absl::StatusOr<child::Process*> Start() override {
    fault_.Update(Open());
    ARENA_RETURN_IF_ERROR(fault_);
    return &sandbox_->process();
  }

  void End() override {
    wait_meter_.reset();
    sandbox_.reset();
  }

  void BeginTurn() override {
    ran_this_turn_ = sandbox_->IsRunning();
    began_ = wait_meter_->Begin();
    sandbox_->Resume();
  }

  void EndTurn() override {
    sandbox_->Pause();
    const Instant now = SteadyNow();
    think_time_ = now - began_ - CreditUntil(now).earned;
    if (tool_may_be_broken_) {
      fault_.Update(TryTool(settings_.host.sandbox, program_,
                            settings_.allowance, settings_.stop));
    }
  }

  Duration Lag() override { return CreditUntil(SteadyNow()).possible; }

  std::optional<v1::Move> Verdict() override {
    fault_.Update(sandbox_->CheckStart());
    const std::optional<v1::Resignation> verdict = sandbox_->Verdict();
    if (!verdict) return std::nullopt;
    return Resign("the program " + verdict->reason(), verdict->outcome());
  }

  child::Process::Exit Exit() override {
    const absl::StatusOr<child::Process::Exit> exit = sandbox_->Exit();
    NoteSandboxFault(exit.status());
    tool_may_be_broken_ = exit.ok() && MeansNotStarted(*exit);
    return exit.value_or(child::Process::Exit());
  }

  std::string HowToChoose(const std::string& protocol) const override {
    return "submit it with --protocol " + protocol;
  }

 private:
  absl::Status Open() {
    const work::Recipe& recipe = settings_.recipe;
    Task task = {.folder = *settings_.build,
                 .protocol = AnnouncedProtocol(recipe.protocol()),
                 .allowance = settings_.allowance};
    // The command passed this check when it was built, so it fails only on a
    // worker that lacks something.
    ARENA_ASSIGN_OR_RETURN(task.words,
                           WithContext("the worker cannot run a build",
                                       settings_.host.sandbox.ReadCommand(
                                           recipe.run(), task.folder)));
    program_ = task.words[0];
    ARENA_ASSIGN_OR_RETURN(
        sandbox_,
        RunningSandbox::Open(settings_.host.sandbox, task, settings_.stop));
    sandbox_->Pause();
    wait_meter_.emplace(*sandbox_);
    return absl::OkStatus();
  }

  // Records a fault that the program could have caused in its own turn.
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
    const LagMeter::Lag lag = settings_.host.lag_meter.Between(began_, now);
    if (lag.longest > kLongestStall) {
      fault_.Update(absl::UnavailableError(absl::StrCat(
          "the worker's host stood still for ",
          FormatDuration(
              std::chrono::round<std::chrono::milliseconds>(lag.longest)))));
    }
    // A stall and a wait may overlap, so only the longer counts.
    return {.earned = std::max(lag.total, waited->earned),
            .possible = std::max(lag.total, waited->possible)};
  }

  Settings settings_;
  LagMeter::Use lag_meter_use_;
  // The first word of the command.
  std::string program_;
  std::unique_ptr<RunningSandbox> sandbox_;
  std::optional<WaitMeter> wait_meter_;
  absl::Status fault_;
  bool is_suspect_ = false;
  bool ran_this_turn_ = false;
  bool tool_may_be_broken_ = false;
  Instant began_;
  Duration think_time_{0};
};

SandboxedSeat::SandboxedSeat(Settings settings)
    : host_(std::make_shared<SandboxHost>(std::move(settings))),
      bot_(ChildBotIn(host_, *host_->settings().game,
                      host_->settings().recipe.protocol())) {}

absl::StatusOr<work::Report::Answer> SandboxedSeat::Answer(
    const v1::Start& start) {
  return MakeAnswer(start.seat_id(), 0, bot_->Begin(start));
}

absl::StatusOr<work::Report::Answer> SandboxedSeat::Answer(
    const v1::Frame& frame) {
  return MakeAnswer(frame.seat_id(), frame.number(), bot_->Play(frame));
}

bool SandboxedSeat::is_suspect() const { return host_->is_suspect(); }

absl::StatusOr<work::Report::Answer> SandboxedSeat::MakeAnswer(
    uint32_t seat_id, int frame, std::optional<v1::Move> move) {
  ARENA_ASSIGN_OR_RETURN(const Duration think_time, host_->TakeThinkTime());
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
