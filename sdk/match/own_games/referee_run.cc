#include "sdk/match/own_games/referee_run.h"

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>
#include <utility>

#include "absl/hash/hash.h"
#include "sdk/base/status.h"

namespace botarena {
namespace {

// Of what the seats' later answers depend on.
size_t HashOfAsks(const RefereeMessage& message) {
  size_t hash = message.end.has_value();
  for (const v1::Step::Ask& ask : message.step.asks()) {
    hash = absl::HashOf(hash, ask.seat(), ask.lines(), ask.input());
  }
  return hash;
}

// Keeps the `items` that pass, unless none does.
template <typename Item>
void Narrow(std::vector<Item>& items, const auto& passes) {
  if (items.size() < 2) return;
  std::vector<Item> passing;
  std::ranges::copy_if(items, std::back_inserter(passing), passes);
  if (!passing.empty()) items = std::move(passing);
}

}  // namespace

RefereeRun::RefereeRun(const OwnGame& game, v1::Setup setup,
                       std::stop_token stop)
    : game_(game),
      setup_(std::move(setup)),
      on_stop_(std::move(stop), [this] { Stop(); }),
      patience_{game.file().step_time, stop_.get_token()},
      scores_(setup_.seats()) {}

RefereeRun::Reply RefereeRun::Start() {
  std::string log;
  if (const absl::Status added = game_.AddLevel(setup_, patience_, log);
      !added.ok()) {
    if (absl::IsUnavailable(added)) return {.message = added};
    return {.message = added, .report = {.fault = added, .log = log}};
  }
  if ((program_ = game_.TakeIdleReferee(setup_)) != nullptr) {
    absl::StatusOr<RefereeMessage> message = program_->Start(setup_, patience_);
    if (message.ok()) return Accept(*std::move(message), {});
  }
  program_ = game_.NewReferee(setup_);
  absl::StatusOr<RefereeMessage> message = program_->Start(setup_, patience_);
  return message.ok() ? Accept(*std::move(message), {})
                      : Fail(message.status());
}

RefereeRun::Reply RefereeRun::Answer(Answers answers) {
  const Instant began = SteadyNow();
  absl::StatusOr<RefereeMessage> message = program_->Answer(answers, patience_);
  Reply reply;
  if (message.ok()) {
    slowest_step_ = std::max(slowest_step_, SteadyNow() - began);
    reply.message = std::move(message);
  } else {
    reply = Fail(message.status());
    const absl::Status& fault = reply.report.fault;
    if (!fault.ok() && !absl::IsFailedPrecondition(fault))
      Investigate(answers, reply);
    if (!reply.message.ok()) return reply;
  }
  history_.push_back(std::move(answers));
  RefereeMessage accepted = *std::move(reply.message);
  return Accept(std::move(accepted), std::move(reply));
}

RefereeRun::Reply RefereeRun::Accept(RefereeMessage message, Reply reply) {
  hashes_.push_back(HashOfAsks(message));
  std::ranges::copy(message.step.scores(), scores_.begin());
  if (message.end) {
    reply.report.log += program_->TakeLog();
    game_.KeepOrEnd(std::move(program_), setup_);
  }
  reply.message = std::move(message);
  return reply;
}

RefereeRun::Reply RefereeRun::Fail(const absl::Status& error) {
  Reply reply = {.message = error};
  if (stop_.stop_requested()) {
    reply.message = absl::UnavailableError("the match was interrupted");
  } else if (!absl::IsUnavailable(error)) {
    reply.report.fault = AtMessage(hashes_.size() + 1, error);
    reply.report.log = program_->TakeLog();
    reply.message = reply.report.fault;
  }
  program_.reset();
  return reply;
}

absl::StatusOr<std::unique_ptr<RefereeProgram>> RefereeRun::CatchUp() {
  std::unique_ptr<RefereeProgram> program = game_.NewReferee(setup_);
  for (size_t i = 0; i < hashes_.size(); ++i) {
    ARENA_ASSIGN_OR_RETURN(const RefereeMessage message,
                           i == 0
                               ? program->Start(setup_, patience_)
                               : program->Answer(history_[i - 1], patience_));
    if (HashOfAsks(message) != hashes_[i]) {
      return absl::FailedPreconditionError("the referee is not deterministic");
    }
  }
  return program;
}

std::optional<RefereeRun::Survivor> RefereeRun::Retry(const Answers& last) {
  absl::StatusOr<std::unique_ptr<RefereeProgram>> program = CatchUp();
  if (!program.ok()) return std::nullopt;
  absl::StatusOr<RefereeMessage> message =
      (*program)->Answer(last, {retry_time_, patience_.stop});
  if (!message.ok()) return std::nullopt;
  return Survivor{*std::move(program), *std::move(message)};
}

void RefereeRun::Investigate(Answers& answers, Reply& reply) {
  // A referee that hung is not waited for in full again and again.
  retry_time_ =
      absl::IsDeadlineExceeded(reply.report.fault)
          ? std::min(std::max(10 * slowest_step_, patience_.time / 10),
                     patience_.time)
          : patience_.time;
  std::vector<size_t> cleared;
  std::map<size_t, Survivor> survivors;
  const auto failed = [&answers](size_t index) {
    return SeatAnswer{.seat = answers[index].seat,
                      .failure = v1::OUTCOME_ILLEGAL_MOVE};
  };
  for (size_t i = 0; i < answers.size(); ++i) {
    if (answers[i].lines.empty()) continue;
    Answers changed = answers;
    changed[i] = failed(i);
    if (std::optional<Survivor> survivor = Retry(changed)) {
      cleared.push_back(i);
      survivors.emplace(i, *std::move(survivor));
    }
  }
  // If the same answers now do no harm, none of them was the cause.
  if (!cleared.empty() && Retry(answers)) return;
  // A referee may end the match at any failure, before it reads the other
  // lines.
  Narrow(cleared,
         [&](size_t index) { return SurvivesEarlierAnswer(answers, index); });
  if (cleared.size() != 1) {
    reply.report.suspects = Suspects(answers);
    return;
  }
  Survivor& survivor = survivors.at(cleared[0]);
  answers[cleared[0]] = failed(cleared[0]);
  reply.culprit = answers[cleared[0]].seat;
  reply.message = std::move(survivor.message);
  program_ = std::move(survivor.program);
}

bool RefereeRun::SurvivesEarlierAnswer(Answers answers, size_t index) {
  SeatAnswer& own = answers[index];
  std::vector<const SeatAnswer*> harmless;
  for (const Answers& earlier : std::views::reverse(history_)) {
    const auto found = std::ranges::find(earlier, own.seat, &SeatAnswer::seat);
    if (found != earlier.end()) harmless.push_back(&*found);
  }
  // In its first step a seat has given nothing yet, so it borrows.
  for (const SeatAnswer& other : answers) harmless.push_back(&other);
  const auto differing =
      std::ranges::find_if(harmless, [&own](const SeatAnswer* other) {
        return other->lines.size() == own.lines.size() &&
               other->lines != own.lines;
      });
  if (differing == harmless.end()) return false;
  own.lines = (*differing)->lines;
  return Retry(answers).has_value();
}

std::vector<int> RefereeRun::Suspects(const Answers& answers) const {
  Answers suspects = answers;
  std::erase_if(suspects, [this](const SeatAnswer& answer) {
    return answer.has_failed() ? HasGiven(answer) : answer.lines.empty();
  });
  Narrow(suspects, std::mem_fn(&SeatAnswer::has_failed));
  Narrow(suspects,
         [this](const SeatAnswer& answer) { return !HasGiven(answer); });
  const double best = game_.facts().higher_is_better
                          ? std::ranges::max(scores_)
                          : std::ranges::min(scores_);
  Narrow(suspects, [&](const SeatAnswer& answer) {
    return scores_[answer.seat] != best;
  });
  std::vector<int> seats;
  for (const SeatAnswer& suspect : suspects) seats.push_back(suspect.seat);
  return seats;
}

bool RefereeRun::HasGiven(const SeatAnswer& answer) const {
  return std::ranges::any_of(std::views::join(history_),
                             [&answer](const SeatAnswer& earlier) {
                               return earlier.seat == answer.seat &&
                                      earlier.failure == answer.failure &&
                                      earlier.lines == answer.lines;
                             });
}

}  // namespace botarena
