#include "sdk/base/status.h"
#include "sdk/games/maze/drawing.h"
#include "sdk/games/maze/maze_game.h"
#include "sdk/games/maze/mms.h"
#include "sdk/games/maze/move_file.h"
#include "sdk/games/maze/rules.h"

namespace botarena::maze {
namespace {

Task TaskOf(const Options& options) {
  return options.Choice("task") == "race" ? RACE : MAP;
}

class MazeRobot final : public MazeGame {
 public:
  const GameFacts& facts() const override { return facts_; }

  absl::StatusOr<std::unique_ptr<State>> ReadLevel(
      const Options& options, absl::string_view file) const override {
    ARENA_ASSIGN_OR_RETURN(Maze maze, ReadMaze(file));
    return std::make_unique<SoloState<Run>>(
        Run(std::move(maze), TaskOf(options)));
  }

  absl::StatusOr<std::vector<v1::Move>> ReadMoves(
      absl::string_view file) const override {
    return ReadMoveFile(file);
  }

  std::string WriteMoves(absl::Span<const v1::Move> moves) const override {
    return WriteMoveFile(moves);
  }

  std::optional<v1::Move> IdleMove(const Options& options) const override {
    if (TaskOf(options) == MAP) return std::nullopt;
    return WrapMove(MoveOf(STOP));
  }

  Picture Draw(const v1::View& view) const override {
    return DrawRun(view.maze());
  }

 private:
  const GameFacts facts_ = {
      .name = "maze",
      .summary = "Map an unseen maze, or race to its goal, in few steps.",
      .max_frames = StepLimit(kMaxSide * kMaxSide) + kRestarts,
      .options = {{.name = "task",
                   .help = "whether to map the maze or to race to its goal",
                   .default_value = "map",
                   .choices = {"map", "race"}},
                  SizeOption(7, kMaxSide),
                  LoopsOption(0),
                  GeneratorOption()},
      .ladders = {{"maze", {}},
                  {"maze-race",
                   {{"task", "race"}, {"size", "16"}, {"loops", "20"}}}},
      .protocols = {MmsProtocol()},
  };
};

}  // namespace

const Game& TheGame() {
  static const MazeRobot kGame;
  return kGame;
}

}  // namespace botarena::maze
