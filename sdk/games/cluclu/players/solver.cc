#include "sdk/games/cluclu/players/solver.h"

#include <algorithm>
#include <limits>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "sdk/games/cluclu/players/beam_search.h"
#include "sdk/games/cluclu/players/exact_search.h"

namespace botarena::cluclu {
namespace {

// The work done when there is no time limit.
constexpr Work kFixedWorkPerIngotSquared = 500'000;
constexpr Work kLeastFixedWork = 250'000'000;
constexpr Work kMostFixedWork = 1'200'000'000;

constexpr Work kUnlimitedWork = std::numeric_limits<Work>::max() / 4;
// A much longer time limit would overflow the clock.
constexpr std::chrono::duration<double> kLongestTime = std::chrono::years(1);

constexpr int kFirstWidth = 16;
constexpr int kSecondWidth = 128;
// What an exact search may spend in the first round. It doubles with each.
constexpr Work kFirstAllowance = 50'000'000;
// A beam keeps one position in each tick for this much of an exact search's
// allowance, and so costs about a quarter as much.
constexpr Work kAllowancePerPosition = 4000;

Effort EffortFor(const Stage& stage, const SolverBudget& budget) {
  if (!budget.time_limit) {
    const Work ingots = std::ssize(stage.ingots());
    return {std::clamp(kFixedWorkPerIngotSquared * ingots * ingots,
                       kLeastFixedWork, kMostFixedWork),
            std::nullopt, budget.stop};
  }
  const auto limit = std::chrono::duration_cast<Effort::Clock::duration>(
      std::min(*budget.time_limit, kLongestTime));
  return {kUnlimitedWork, Effort::Clock::now() + limit, budget.stop};
}

// The best plan and the best lower bound so far. Reports each improvement.
class BestSoFar {
 public:
  // `budget` outlives the object.
  BestSoFar(const Stage& stage, const SolverBudget& budget)
      : start_(stage), budget_(budget) {}

  // Keeps `plan` if the rules say that it wins sooner, or as soon and with an
  // even split.
  void Offer(const Plan& plan) {
    Run run = start_;
    for (const Letters letters : plan) run.Play(letters);
    const bool splits_evenly = run.tie_break() == 0;
    if (!run.won() || std::pair(run.ticks(), !splits_evenly) >=
                          std::pair(ticks(), !splits_evenly_)) {
      return;
    }
    plan_ = plan;
    splits_evenly_ = splits_evenly;
    Report();
  }

  void RaiseBound(int bound) {
    if (bound <= bound_) return;
    bound_ = bound;
    Report();
  }

  const std::optional<Plan>& plan() const { return plan_; }
  // kNever while there is no plan.
  int ticks() const { return plan_ ? std::ssize(*plan_) : kNever; }
  bool splits_evenly() const { return splits_evenly_; }
  // No plan is shorter. kNever means that there is none.
  int bound() const { return bound_; }
  int gap() const { return ticks() - bound_; }

 private:
  void Report() const {
    if (!budget_.on_progress || bound_ == kNever) return;
    budget_.on_progress(
        {plan_ ? std::optional(ticks()) : std::nullopt, bound_});
  }

  const Run start_;
  const SolverBudget& budget_;
  std::optional<Plan> plan_;
  bool splits_evenly_ = false;
  int bound_ = 0;
};

class Solver {
 public:
  Solver(const Stage& stage, const SolverBudget& budget)
      : budget_(budget),
        threads_(budget.time_limit ? std::max(budget.threads, 1) : 1),
        quarter_of_memory_(budget.memory_bytes / 4),
        effort_(EffortFor(stage, budget)),
        board_(stage),
        best_(stage, budget),
        refutations_(quarter_of_memory_),
        builder_(board_) {}

  absl::StatusOr<SolvedStage> Solve() {
    best_.RaiseBound(board_.PlainBound(board_.start()));
    FindFirstPlan();
    BisectBound();
    while (IsOpen() || WantsEvenSplit()) {
      if (!IsOpen()) {
        TryGoal({best_.ticks(), /*even_split=*/true});
      } else if (best_.plan()) {
        CloseGap();
      } else {
        RunBeam(width(), nullptr, effort_);
        if (IsOpen() && !best_.plan()) TryGoal({kMaxTicks});
      }
      allowance_ = std::min(2 * allowance_, kUnlimitedWork);
      builder_.AllowLargerGraphs();
    }
    if (!best_.plan()) return WhyNoPlan();
    return SolvedStage{*best_.plan(), best_.bound()};
  }

 private:
  struct SearchResult {
    Verdict verdict = Verdict::kUnknown;
    Plan line;
    Work spent = 0;
  };

  bool IsOpen() const { return best_.gap() > 0 && !effort_.Exhausted(); }

  bool WantsEvenSplit() const {
    return best_.plan() && !best_.splits_evenly() && board_.ingots() % 2 == 0 &&
           !even_split_refuted_ && !effort_.Exhausted();
  }

  int widest() const {
    const int ticks = best_.plan() ? best_.ticks() : best_.bound();
    return WidestBeam(ticks, 2 * quarter_of_memory_);
  }

  int width() const {
    const Work affordable = allowance_ / kAllowancePerPosition / best_.bound();
    return std::max<Work>(kFirstWidth, std::min<Work>(affordable, widest()));
  }

  void FindFirstPlan() {
    if (best_.gap() == 0) return;
    // The first beam ignores the time limit, so that even a tiny one gives a
    // plan.
    Effort untimed(kMostFixedWork, std::nullopt, budget_.stop);
    RunBeam(kFirstWidth, nullptr, untimed);
    effort_.Spend(untimed.spent());
    if (IsOpen()) RunBeam(kSecondWidth, nullptr, effort_);
  }

  // Looks for the first number of ticks that prices alone do not refute.
  void BisectBound() {
    if (!best_.plan()) return;
    for (int unrefuted = best_.ticks();
         best_.bound() < unrefuted && IsOpen();) {
      const int middle = (best_.bound() + unrefuted) / 2;
      if (builder_.RefutesAtOnce(middle, quarter_of_memory_, effort_)) {
        best_.RaiseBound(middle + 1);
      } else {
        unrefuted = middle;
      }
    }
  }

  // One round of work on the bound, and then on the plan.
  void CloseGap() {
    const Work turn_ends_at = effort_.spent() + 2 * allowance_;
    while (IsOpen() && effort_.spent() < turn_ends_at) {
      if (!TryGoal({best_.bound()})) break;
    }
    while (IsOpen() && best_.gap() > 1) {
      if (!TryGoal({best_.bound() + best_.gap() / 2})) break;
    }
  }

  // Whether `goal` was met or refuted.
  bool TryGoal(Goal goal) {
    const std::optional<PriceBound> bound =
        builder_.BuildForStart(goal.ticks, quarter_of_memory_, effort_);
    if (!bound) {
      // With too little memory for a bound, only a wider beam can help.
      RunBeam(width(), nullptr, effort_);
      if (goal.even_split || width() >= widest()) effort_.GiveUp();
      return false;
    }
    if (!goal.even_split) {
      RunBeam(width(), &*bound, effort_);
      if (best_.ticks() <= goal.ticks || best_.bound() > goal.ticks)
        return true;
    }
    const SearchResult result = SearchInParallel(*bound, goal.even_split);
    Record(goal, result);
    return result.verdict != Verdict::kUnknown;
  }

  void Record(Goal goal, const SearchResult& result) {
    if (result.verdict == Verdict::kWon) {
      best_.Offer(result.line);
    } else if (goal.even_split) {
      even_split_refuted_ = result.verdict == Verdict::kRefuted;
    } else if (result.verdict == Verdict::kRefuted) {
      best_.RaiseBound(goal.ticks + 1);
    } else {
      CompleteWithBeam(result.line);
    }
  }

  void RunBeam(int width, const PriceBound* bound, Effort& effort) {
    const BeamResult result = SearchBeam(
        board_, {board_.start(), width, bound, 2 * quarter_of_memory_}, effort);
    if (result.plan) best_.Offer(*result.plan);
    best_.RaiseBound(result.bound);
  }

  // Finishes the line that an exact search ran out of work in, since it is
  // still a good opening.
  void CompleteWithBeam(Plan line) {
    const BeamResult rest = SearchBeam(
        board_, {board_.After(line), width(), nullptr, 2 * quarter_of_memory_},
        effort_);
    if (!rest.plan) return;
    line.insert(line.end(), rest.plan->begin(), rest.plan->end());
    best_.Offer(line);
  }

  // Runs an ExactSearch on each thread, until one of them has a verdict.
  SearchResult SearchInParallel(const PriceBound& bound, bool even_split) {
    std::stop_source done;
    const std::stop_callback relay(budget_.stop, [&] { done.request_stop(); });
    std::vector<SearchResult> found(threads_);
    const auto search = [&](int thread) {
      Effort effort = effort_.Part(allowance_, done.get_token());
      ExactSearch exact(board_, refutations_, effort);
      const Verdict verdict = exact.Run(builder_, bound, even_split,
                                        2 * quarter_of_memory_ / threads_);
      found[thread] = {verdict, exact.line(), effort.spent()};
      if (verdict != Verdict::kUnknown) done.request_stop();
    };
    std::vector<std::jthread> helpers;
    for (int i = 1; i < threads_; ++i) helpers.emplace_back(search, i);
    search(0);
    for (std::jthread& helper : helpers) helper.join();
    effort_.Spend(found.front().spent);
    for (const SearchResult& result : found) {
      if (result.verdict != Verdict::kUnknown) return result;
    }
    return found.front();
  }

  absl::Status WhyNoPlan() const {
    if (best_.bound() == kNever) {
      return absl::FailedPreconditionError(absl::StrCat(
          "the stage cannot be won: no legal run takes every ingot within ",
          kMaxTicks, " ticks"));
    }
    return {budget_.stop.stop_requested()
                ? absl::StatusCode::kCancelled
                : absl::StatusCode::kResourceExhausted,
            "the solver stopped before it had a plan, or a proof that there is "
            "none; it needs more time or memory"};
  }

  const SolverBudget& budget_;
  const int threads_;
  // One quarter is for the refutations, one for the bound at the start, and two
  // for whichever search is running.
  const size_t quarter_of_memory_;
  Effort effort_;
  const Board board_;
  BestSoFar best_;
  RefutationTable refutations_;
  BoundBuilder builder_;
  Work allowance_ = kFirstAllowance;
  bool even_split_refuted_ = false;
};

}  // namespace

absl::StatusOr<SolvedStage> SolveStage(const Stage& stage,
                                       const SolverBudget& budget) {
  return Solver(stage, budget).Solve();
}

}  // namespace botarena::cluclu
