#include "sdk/games/cluclu/players/incumbent.h"

#include <utility>

namespace botarena::cluclu {

Incumbent::Incumbent(const Stage& stage,
                     std::function<void(const SolverProgress&)> report)
    : start_(stage), report_(std::move(report)) {}

void Incumbent::Offer(const Plan& plan) {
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

void Incumbent::RaiseBound(int bound) {
  if (bound <= bound_) return;
  bound_ = bound;
  Report();
}

void Incumbent::Report() const {
  if (!report_ || bound_ == kNever) return;
  report_({plan_ ? std::optional(ticks()) : std::nullopt, bound_});
}

}  // namespace botarena::cluclu
