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

namespace botarena::server {
namespace {

// A longer stall makes the match void.
constexpr Duration kLongestStall = std::chrono::seconds(1);
// In one turn. A bot that lowers its own priority cannot hold a slot for long.
constexpr Duration kMostCreditForWaiting = std::chrono::seconds(1);

}  // namespace

class SandboxedSeat::Confinement final : public child::Habitat {
 public:
  explicit Confinement(Setting setting)
      : setting_(std::move(setting)), use_(setting_.meter) {}

  const Setting& setting() const { return setting_; }

  // Of the last turn.
  absl::StatusOr<Duration> TakeThinkTime() {
    ARENA_RETURN_IF_ERROR(fault_);
    return std::exchange(think_time_, Duration(0));
  }

  absl::StatusOr<child::Process*> Start() override {
    const work::Recipe& recipe = setting_.recipe;
    Task task = {
        .folder = *setting_.build,
        .protocol = recipe.protocol() == kJsonProtocol ? kJsonProtocol : "",
        .allowance = setting_.allowance};
    ARENA_ASSIGN_OR_RETURN(
        task.words, setting_.sandbox.ReadCommand(recipe.run(), task.folder));
    absl::StatusOr<std::unique_ptr<Cell>> cell =
        Cell::Open(setting_.sandbox, task, setting_.stop);
    fault_.Update(cell.status());
    ARENA_ASSIGN_OR_RETURN(cell_, std::move(cell));
    cell_->Pause();
    return &cell_->process();
  }

  void End() override { cell_.reset(); }

  void BeginTurn() override {
    began_ = SteadyNow();
    times_before_ = cell_->ReadTimes();
    cell_->Resume();
  }

  void EndTurn() override {
    cell_->Pause();
    const Instant now = SteadyNow();
    think_time_ = now - began_ - LagUntil(now);
  }

  Duration Lag() override { return LagUntil(SteadyNow()); }

  std::optional<v1::Move> Verdict() override {
    const std::optional<v1::Resignation> verdict = cell_->Verdict();
    if (!verdict) return std::nullopt;
    return Resign("the program " + verdict->reason(), verdict->outcome());
  }

  child::Process::Exit Exit() override {
    const absl::StatusOr<child::Process::Exit> exit = cell_->Exit();
    fault_.Update(exit.status());
    return exit.value_or(child::Process::Exit());
  }

  std::string HowToChoose(const std::string& protocol) const override {
    return "submit it with --protocol " + protocol;
  }

 private:
  Duration LagUntil(Instant now) {
    const Duration waited = WaitedForCore(now);
    const LagMeter::Lag lag = setting_.meter.Between(began_, now);
    if (lag.longest > kLongestStall) {
      fault_.Update(absl::UnavailableError(absl::StrCat(
          "the worker's host stood still for ",
          FormatDuration(
              std::chrono::round<std::chrono::milliseconds>(lag.longest)))));
    }
    // The two may be the same time.
    return std::max(lag.total, waited);
  }

  // The time that other work on the host has taken from the program's core.
  Duration WaitedForCore(Instant now) {
    const std::optional<SchedulerTimes> times = cell_->ReadTimes();
    if (!times || !times_before_) return Duration(0);
    const Duration not_running =
        now - began_ - (times->running - times_before_->running);
    const Duration waited =
        times->waiting_for_core - times_before_->waiting_for_core;
    return std::clamp(std::min(waited, not_running), Duration(0),
                      kMostCreditForWaiting);
  }

  Setting setting_;
  LagMeter::Use use_;
  std::unique_ptr<Cell> cell_;
  absl::Status fault_;
  Instant began_;
  std::optional<SchedulerTimes> times_before_;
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
