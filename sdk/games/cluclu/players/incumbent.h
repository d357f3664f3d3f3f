// The best plan and the best bound that a solver has so far.
#pragma once

#include <functional>
#include <optional>

#include "sdk/games/cluclu/players/board.h"
#include "sdk/games/players.h"

namespace botarena::cluclu {

class Incumbent {
 public:
  // `report` may be empty.
  Incumbent(const Stage& stage,
            std::function<void(const SolverProgress&)> report);

  // Keeps `plan` if the rules say that it wins sooner, or as soon and with an
  // even split.
  void Offer(const Plan& plan);
  void RaiseBound(int bound);

  const std::optional<Plan>& plan() const { return plan_; }
  // kNever while there is no plan.
  int ticks() const { return plan_ ? std::ssize(*plan_) : kNever; }
  bool splits_evenly() const { return splits_evenly_; }
  // No plan is shorter. kNever means that there is none.
  int bound() const { return bound_; }
  int gap() const { return ticks() - bound_; }

 private:
  void Report() const;

  const Run start_;
  const std::function<void(const SolverProgress&)> report_;
  std::optional<Plan> plan_;
  bool splits_evenly_ = false;
  int bound_ = 0;
};

}  // namespace botarena::cluclu
