#include "sdk/games/players.h"

#include "sdk/base/random.h"
#include "sdk/games/maze/board.h"
#include "sdk/games/maze/players/mapper.h"
#include "sdk/games/maze/players/routes.h"
#include "sdk/games/maze/rules.h"

namespace botarena::maze {
namespace {

// The next step of a robot that is to leave its cell by `way`.
Move StepTowards(Heading way, const Robot& robot) {
  constexpr std::array kByQuarters = {FORWARD, RIGHT, BACKWARD, LEFT};
  return MoveOf(kByQuarters[Turned(way, -robot.heading)]);
}

class ReferenceBot {
 public:
  explicit ReferenceBot(const Start& start)
      : task_(start.task()),
        outline_(MazeOf(start.outline())),
        chart_(outline_.grid.width(), outline_.grid.height()) {}

  Move Play(const Frame& frame) {
    const Robot robot = Robot::In(frame, outline_.grid);
    if (chart_.LearnCell(robot.cell, PassagesIn(frame)))
      routes_to_target_.reset();
    return task_ == MAP ? Map(robot) : Race(robot, frame);
  }

 private:
  Move Map(const Robot& robot) {
    if (!routes_to_target_) {
      const std::optional<int> cell =
          NextCellToMap(chart_, robot.cell, robot.heading);
      if (!cell) return GuessOf(chart_.certain());
      routes_to_target_.emplace(chart_.certain(), std::vector{*cell});
    }
    return StepTowards(
        routes_to_target_->BestExit(robot.cell, robot.heading).way, robot);
  }

  Move Race(const Robot& robot, const Frame& frame) {
    if (const std::optional<Heading> way =
            WayToExplore(chart_, outline_.goals, Turns::kCostAStep, robot.cell,
                         robot.heading)) {
      return StepTowards(*way, robot);
    }
    const Routes to_goal(chart_.certain(), outline_.goals);
    const int fewest = to_goal.BestExit(outline_.grid.start(), kNorth).steps;
    if (fewest == Routes::kNoRoute || fewest == frame.best_steps()) {
      return MoveOf(STOP);
    }
    const Routes::Exit exit = to_goal.BestExit(robot.cell, robot.heading);
    const bool on_course = frame.has_attempt_steps() &&
                           exit.steps == fewest - frame.attempt_steps();
    return on_course ? StepTowards(exit.way, robot) : MoveOf(RESTART);
  }

  const Task task_;
  const Maze outline_;
  Chart chart_;
  // The way to the cell that is to be mapped next.
  std::optional<Routes> routes_to_target_;
};

// Wanders. When it maps, it guesses once it happens to have sensed everything.
class RandomBot {
 public:
  RandomBot(const Start& own, const v1::Start& start)
      : task_(own.task()),
        grid_(MazeOf(own.outline()).grid),
        chart_(grid_.width(), grid_.height()),
        random_(start.random_seed()) {}

  Move Play(const Frame& frame) {
    const Robot robot = Robot::In(frame, grid_);
    if (frame.best_steps() > 0) return MoveOf(STOP);
    if (task_ == MAP) {
      const bool learnt = chart_.LearnCell(robot.cell, PassagesIn(frame));
      if (learnt && !NextCellToMap(chart_, robot.cell, robot.heading)) {
        return GuessOf(chart_.certain());
      }
    }
    std::vector<Action> actions = {LEFT, RIGHT};
    if (frame.front()) actions.push_back(FORWARD);
    if (frame.back()) actions.push_back(BACKWARD);
    return MoveOf(random_.Pick(actions));
  }

 private:
  const Task task_;
  const Grid grid_;
  Chart chart_;
  Random random_;
};

// Takes microseconds, so it needs no budget.
absl::StatusOr<Solution> Solve(const State& state,
                               const SolverBudget& /*budget*/) {
  Run run = SoloState<Run>::RulesOf(state);
  if (run.task() == MAP) {
    return absl::UnimplementedError(
        "task=map has no solver: whoever sees the maze needs no steps");
  }
  const Routes to_goal(run.maze().grid, run.maze().goals);
  Solution solution;
  while (run.score() == 0) {
    const Robot& robot = run.robot();
    const Routes::Exit exit = to_goal.BestExit(robot.cell, robot.heading);
    if (exit.steps == Routes::kNoRoute) {
      return absl::FailedPreconditionError(
          "no goal cell can be entered from the start");
    }
    solution.moves.push_back(WrapMove(StepTowards(exit.way, robot)));
    run.Play(solution.moves.back().maze());
  }
  solution.moves.push_back(WrapMove(MoveOf(STOP)));
  solution.score = solution.bound = run.score();
  return solution;
}

}  // namespace

const Players& ThePlayers() {
  static const Players kPlayers = {
      .bots = {{"solver",
                "maps by a planned tour; races by the shortest drive there is",
                BotsOf<Start, ReferenceBot>()},
               {"random", "turns and drives at random, but not into walls",
                BotsOf<Start, RandomBot>()}},
      .solve = Solve,
  };
  return kPlayers;
}

}  // namespace botarena::maze
