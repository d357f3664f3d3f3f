#include "sdk/match/own_games/referee_run.h"

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>
#include <set>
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

absl::Status CheckSizes(const RefereeMessage& message) {
  ARENA_RETURN_IF_ERROR(
      CheckSize("view", message.step.view().ByteSizeLong(), kMaxViewBytes));
  ARENA_RETURN_IF_ERROR(CheckSize(
      "secret_view", message.step.secret_view().ByteSizeLong(), kMaxViewBytes));
  for (const v1::Step::Ask& ask : message.step.asks()) {
    ARENA_RETURN_IF_ERROR(CheckInputSize(ask.seat(), ask.input()));
  }
  if (!message.end) return absl::OkStatus();
  size_t bytes = message.end->tags.ByteSizeLong();
  for (const auto& tags : message.end->seat_tags) bytes += tags.ByteSizeLong();
  return CheckSize("end, with its tags,", bytes, kMaxTagBytes);
}

// A bot's answer may be what makes a message too large, so that is a failure
// like any other.
absl::StatusOr<RefereeMessage> WithinLimits(
    absl::StatusOr<RefereeMessage> message) {
  if (message.ok()) ARENA_RETURN_IF_ERROR(CheckSizes(*message));
  return message;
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
    absl::StatusOr<RefereeMessage> message =
        WithinLimits(program_->Start(setup_, patience_));
    if (message.ok()) return Accept(*std::move(message), {});
  }
  program_ = game_.NewReferee(setup_);
  absl::StatusOr<RefereeMessage> message =
      WithinLimits(program_->Start(setup_, patience_));
  return message.ok() ? Accept(*std::move(message), {})
                      : Fail(message.status());
}

RefereeRun::Reply RefereeRun::Answer(Answers answers) {
  const Instant began = SteadyNow();
  absl::StatusOr<RefereeMessage> message =
      WithinLimits(program_->Answer(answers, patience_));
  history_.push_back(std::move(answers));
  Reply reply;
  if (message.ok()) {
    slowest_step_ = std::max(slowest_step_, SteadyNow() - began);
    reply.message = std::move(message);
  } else {
    const bool lacks_end =
        history_.back().empty() && !absl::IsInvalidArgument(message.status());
    reply = Fail(
        {message.status().code(),
         absl::StrCat(
             message.status().message(),
             lacks_end
                 ? R"(, after a message that asked nobody; a last message needs "end": {})"
                 : "")});
    if (!reply.report.fault.ok()) Investigate(reply);
    if (!reply.message.ok()) return reply;
  }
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

void RefereeRun::Investigate(Reply& reply) {
  // A referee that hung is not waited for in full again and again.
  retry_time_ =
      absl::IsDeadlineExceeded(reply.report.fault)
          ? std::min(std::max(10 * slowest_step_, patience_.time / 10),
                     patience_.time)
          : patience_.time;
  const auto failed = [this](Place place) {
    return SeatAnswer{.seat = At(place).seat,
                      .failure = v1::OUTCOME_ILLEGAL_MOVE};
  };
  const std::vector<Place> candidates = Candidates();
  std::vector<Place> cleared;
  std::map<int, Survivor> survivors;
  for (const Place place : candidates) {
    if (At(place).lines.empty() ||
        absl::IsFailedPrecondition(reply.report.fault))
      continue;
    if (std::optional<Survivor> survivor = Retry(place, failed(place))) {
      cleared.push_back(place);
      survivors.emplace(At(place).seat, *std::move(survivor));
    }
  }
  // If the same answers now do no harm, none of them was the cause.
  if (!cleared.empty() && Retry(cleared[0], At(cleared[0]))) return;
  // A referee may end the match at any failure, before it acts on the other
  // answers.
  if (cleared.size() > 1 ||
      (!cleared.empty() && candidates.front().step != candidates.back().step)) {
    const bool is_alone = cleared.size() == 1;
    std::erase_if(cleared, [&](Place place) {
      return !SurvivesEarlierAnswer(place).value_or(is_alone);
    });
  }
  if (cleared.size() != 1) {
    reply.report.suspects = Suspects(candidates);
    return;
  }
  const Place culprit = cleared[0];
  Survivor& survivor = survivors.at(At(culprit).seat);
  history_[culprit.step][culprit.index] = failed(culprit);
  reply.culprit = At(culprit).seat;
  reply.message = std::move(survivor.message);
  program_ = std::move(survivor.program);
}

std::vector<RefereeRun::Place> RefereeRun::Candidates() const {
  // Referees of the other protocols ask the seats one by one, and often read no
  // answer before they have all.
  const size_t first = game_.file().protocol == GameFile::Protocol::kArena
                           ? history_.size() - 1
                           : 0;
  std::vector<Place> places;
  std::set<int> seats;
  for (size_t step = history_.size(); step-- > first;) {
    for (size_t index = 0; index < history_[step].size(); ++index) {
      const SeatAnswer& answer = At({step, index});
      if (answer.lines.empty() && !answer.has_failed()) continue;
      if (!seats.insert(answer.seat).second) return places;
      places.push_back({step, index});
    }
  }
  return places;
}

std::optional<RefereeRun::Survivor> RefereeRun::Retry(
    Place place, const SeatAnswer& other) const {
  std::unique_ptr<RefereeProgram> program = game_.NewReferee(setup_);
  absl::StatusOr<RefereeMessage> message = program->Start(setup_, patience_);
  size_t step = 0;
  for (; step < history_.size(); ++step) {
    if (!message.ok()) return std::nullopt;
    if (message->end && step > place.step) break;
    if (HashOfAsks(*message) != hashes_[step]) return std::nullopt;
    Answers answers = history_[step];
    if (step == place.step) answers[place.index] = other;
    const bool is_last = step + 1 == history_.size();
    message = WithinLimits(program->Answer(
        answers, {is_last ? retry_time_ : patience_.time, patience_.stop}));
  }
  if (!message.ok()) return std::nullopt;
  return Survivor{std::move(program), *std::move(message),
                  step < history_.size()};
}

std::optional<bool> RefereeRun::SurvivesEarlierAnswer(Place place) const {
  SeatAnswer own = At(place);
  std::vector<const SeatAnswer*> harmless;
  for (size_t step = place.step; step-- > 0;) {
    const auto found =
        std::ranges::find(history_[step], own.seat, &SeatAnswer::seat);
    if (found != history_[step].end()) harmless.push_back(&*found);
  }
  // In its first step a seat has given nothing yet, so it borrows.
  for (const Place other : Candidates()) harmless.push_back(&At(other));
  const auto differing =
      std::ranges::find_if(harmless, [&own](const SeatAnswer* other) {
        return other->lines.size() == own.lines.size() &&
               other->lines != own.lines;
      });
  if (differing == harmless.end()) return std::nullopt;
  own.lines = (*differing)->lines;
  const std::optional<Survivor> survivor = Retry(place, own);
  return survivor && !survivor->is_early;
}

std::vector<int> RefereeRun::Suspects(std::vector<Place> places) const {
  std::erase_if(places, [this](Place place) {
    return At(place).has_failed() && IsRepeated(place);
  });
  Narrow(places, [this](Place place) { return At(place).has_failed(); });
  Narrow(places, [this](Place place) { return !IsRepeated(place); });
  const double best = game_.facts().higher_is_better
                          ? std::ranges::max(scores_)
                          : std::ranges::min(scores_);
  Narrow(places, [&](Place place) { return scores_[At(place).seat] != best; });
  std::vector<int> seats;
  for (const Place place : places) seats.push_back(At(place).seat);
  return seats;
}

bool RefereeRun::IsRepeated(Place place) const {
  const SeatAnswer& answer = At(place);
  return std::ranges::any_of(
      history_ | std::views::take(place.step) | std::views::join,
      [&answer](const SeatAnswer& earlier) {
        return earlier.seat == answer.seat &&
               earlier.failure == answer.failure &&
               earlier.lines == answer.lines;
      });
}

}  // namespace botarena
