#include "sdk/games/players.h"

#include "sdk/base/status.h"
#include "sdk/games/cluclu/players/solver.h"
#include "sdk/games/cluclu/rules.h"

namespace botarena::cluclu {
namespace {

// Plays the plan that par is the score of.
class ReferenceBot {
 public:
  explicit ReferenceBot(const Start& start) : start_(start) {}

  v1::Move Play(const Frame& frame) {
    if (!solved_) solved_ = SolveStart();
    if (!solved_->ok()) return Resign(std::string(solved_->status().message()));
    const Plan& plan = (*solved_)->plan;
    if (frame.ticks() < 0 || frame.ticks() >= std::ssize(plan)) {
      return Resign("the frame is not one of the plan");
    }
    return WrapMove(MoveOf(plan[frame.ticks()]));
  }

 private:
  absl::StatusOr<SolvedStage> SolveStart() const {
    ARENA_ASSIGN_OR_RETURN(const Run run, Run::From(start_));
    return SolveStage(run.stage(), {});
  }

  const Start& start_;
  std::optional<absl::StatusOr<SolvedStage>> solved_;
};

class RandomBot {
 public:
  RandomBot(const Start& own, const v1::Start& start)
      : run_(Run::From(own)), random_(start.random_seed()) {}

  v1::Move Play(const Frame& /*frame*/) {
    if (!run_.ok()) return Resign(std::string(run_.status().message()));
    const std::vector<Letters> moves = run_->SafeMoves();
    if (moves.empty()) return Resign("every move is illegal or collides");
    const Letters letters = random_.Pick(moves);
    run_->Play(letters);
    return WrapMove(MoveOf(letters));
  }

 private:
  absl::StatusOr<Run> run_;
  Random random_;
};

absl::StatusOr<Solution> Solve(const State& state, const SolverBudget& budget) {
  ARENA_ASSIGN_OR_RETURN(
      const SolvedStage solved,
      SolveStage(SoloState<Run>::RulesOf(state).stage(), budget));
  return Solution{.moves = MovesOf(solved.plan),
                  .score = static_cast<int>(solved.plan.size()),
                  .bound = solved.bound};
}

}  // namespace

const Players& ThePlayers() {
  static const Players kPlayers = {
      .bots = {{"solver", "the best plan that a fixed amount of search finds",
                BotsOf<Start, ReferenceBot>()},
               {"random", "any legal move that does not collide at once",
                BotsOf<Start, RandomBot>()}},
      .solve = Solve,
  };
  return kPlayers;
}

}  // namespace botarena::cluclu
