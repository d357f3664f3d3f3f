#include "sdk/games/cluclu/players/solver.h"

#include <algorithm>
#include <limits>
#include <thread>

#include "absl/strings/str_cat.h"
#include "sdk/games/cluclu/players/beam_search.h"
#include "sdk/games/cluclu/players/exact_search.h"
#include "sdk/games/cluclu/players/incumbent.h"

namespace botarena::cluclu {
namespace {

// With no time limit.
constexpr Work kFixedWorkPerIngotSquared = 500'000;
constexpr Work kLeastFixedWork = 250'000'000;
constexpr Work kMostFixedWork = 1'200'000'000;

constexpr Work kUnlimitedWork = std::numeric_limits<Work>::max() / 4;
// Much longer, and a deadline would overflow the clock.
constexpr std::chrono::duration<double> kLongestTime = std::chrono::years(1);

constexpr int kFirstWidth = 16;
constexpr int kSecondWidth = 128;
// What an exact search may spend in the first round. It doubles with each.
constexpr Work kFirstAllowance = 50'000'000;
// A beam gets a place in each tick for this much of an exact search's
// allowance, and so costs about a quarter as much.
constexpr Work kAllowancePerPlace = 4000;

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

class Solver {
 public:
  Solver(const Stage& stage, const SolverBudget& budget)
      : budget_(budget),
        threads_(budget.time_limit ? std::max(budget.threads, 1) : 1),
        quarter_of_memory_(budget.memory_bytes / 4),
        effort_(EffortFor(stage, budget)),
        board_(stage),
        best_(stage, budget.on_progress),
        findings_(quarter_of_memory_),
        guide_(board_) {}

  absl::StatusOr<SolvedStage> Solve() {
    best_.RaiseBound(board_.PlainBound(board_.start()));
    FindFirstPlan();
    BisectBound();
    while (IsOpen() || WantsEvenSplit()) {
      if (!IsOpen()) {
        Attempt({best_.ticks(), /*even_split=*/true});
      } else if (best_.plan()) {
        CloseGap();
      } else {
        RunBeam(width(), nullptr, effort_);
        if (IsOpen() && !best_.plan()) Attempt({kMaxTicks});
      }
      allowance_ = std::min(2 * allowance_, kUnlimitedWork);
      guide_.Deepen();
    }
    if (!best_.plan()) return WhyNoPlan();
    return SolvedStage{*best_.plan(), best_.bound()};
  }

 private:
  struct Finding {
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
    const Work affordable = allowance_ / kAllowancePerPlace / best_.bound();
    return std::max<Work>(kFirstWidth, std::min<Work>(affordable, widest()));
  }

  void FindFirstPlan() {
    if (best_.gap() == 0) return;
    // However short the time, a caller would rather wait a moment for a plan.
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
      if (guide_.RefutesAtOnce(middle, quarter_of_memory_, effort_)) {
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
      if (!Attempt({best_.bound()})) break;
    }
    while (IsOpen() && best_.gap() > 1) {
      if (!Attempt({best_.bound() + best_.gap() / 2})) break;
    }
  }

  // Whether `goal` was met or refuted.
  bool Attempt(Goal goal) {
    const std::optional<PriceBound> bound =
        guide_.Tune(goal.ticks, quarter_of_memory_, effort_);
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
    const Finding finding = SearchTogether(*bound, goal.even_split);
    Record(goal, finding);
    return finding.verdict != Verdict::kUnknown;
  }

  void Record(Goal goal, const Finding& finding) {
    if (finding.verdict == Verdict::kWon) {
      best_.Offer(finding.line);
    } else if (goal.even_split) {
      even_split_refuted_ = finding.verdict == Verdict::kRefuted;
    } else if (finding.verdict == Verdict::kRefuted) {
      best_.RaiseBound(goal.ticks + 1);
    } else {
      Complete(finding.line);
    }
  }

  void RunBeam(int width, const PriceBound* bound, Effort& effort) {
    const BeamResult result = SearchBeam(
        board_, {board_.start(), width, bound, 2 * quarter_of_memory_}, effort);
    if (result.plan) best_.Offer(*result.plan);
    best_.RaiseBound(result.bound);
  }

  // A line that the exact search was stuck in is a good opening all the same.
  void Complete(Plan line) {
    const BeamResult rest = SearchBeam(
        board_, {board_.After(line), width(), nullptr, 2 * quarter_of_memory_},
        effort_);
    if (!rest.plan) return;
    line.insert(line.end(), rest.plan->begin(), rest.plan->end());
    best_.Offer(line);
  }

  // Runs an ExactSearch on each thread, until one of them has a verdict.
  Finding SearchTogether(const PriceBound& bound, bool even_split) {
    std::stop_source done;
    const std::stop_callback relay(budget_.stop, [&] { done.request_stop(); });
    std::vector<Finding> found(threads_);
    const auto search = [&](int thread) {
      Effort effort = effort_.Part(allowance_, done.get_token());
      ExactSearch exact(board_, findings_, effort);
      const Verdict verdict = exact.Run(guide_, bound, even_split,
                                        2 * quarter_of_memory_ / threads_);
      found[thread] = {verdict, exact.line(), effort.spent()};
      if (verdict != Verdict::kUnknown) done.request_stop();
    };
    std::vector<std::jthread> helpers;
    for (int i = 1; i < threads_; ++i) helpers.emplace_back(search, i);
    search(0);
    for (std::jthread& helper : helpers) helper.join();
    effort_.Spend(found.front().spent);
    for (const Finding& finding : found) {
      if (finding.verdict != Verdict::kUnknown) return finding;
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
  // One is for the findings, one for the bound at the start, and two for
  // whichever search is running.
  const size_t quarter_of_memory_;
  Effort effort_;
  const Board board_;
  Incumbent best_;
  Findings findings_;
  Guide guide_;
  Work allowance_ = kFirstAllowance;
  bool even_split_refuted_ = false;
};

}  // namespace

absl::StatusOr<SolvedStage> SolveStage(const Stage& stage,
                                       const SolverBudget& budget) {
  return Solver(stage, budget).Solve();
}

}  // namespace botarena::cluclu
