#include "sdk/games/maze/level_file.h"
#include "sdk/games/maze/maze_game.h"
#include "sdk/games/micromouse/drawing.h"
#include "sdk/games/micromouse/move_file.h"
#include "sdk/games/micromouse/rules.h"
#include "sdk/games/support/generator_option.h"
#include "sdk/games/support/status.h"

namespace botarena::micromouse {
namespace {

// The largest contests'. A larger maze may not be explored within kMaxFrames.
constexpr int kMaxGeneratedSide = 32;

class Micromouse final : public maze::MazeGame {
 public:
  const GameFacts& facts() const override { return facts_; }

  absl::StatusOr<std::unique_ptr<State>> ReadLevel(
      const Options& /*options*/, absl::string_view file) const override {
    ARENA_ASSIGN_OR_RETURN(Maze level, maze::ReadMaze(file));
    return std::make_unique<SoloState<Run>>(Run(std::move(level)));
  }

  absl::StatusOr<std::vector<v1::Move>> ReadMoves(
      absl::string_view file) const override {
    return ReadMoveFile(file);
  }

  std::string WriteMoves(absl::Span<const v1::Move> moves) const override {
    return WriteMoveFile(moves);
  }

  std::optional<v1::Move> IdleMove(const Options& /*options*/) const override {
    return WrapMove(MoveOf(STOP));
  }

  Picture Draw(const v1::View& view) const override {
    return DrawRun(view.micromouse());
  }

 private:
  const GameFacts facts_ = {
      .name = "micromouse",
      .summary = "Race a two-motor robot to the middle of an unseen maze.",
      .max_frames = kMaxFrames,
      .frames_per_second = 1000.0 / (kTickMs * kTicksPerFrame),
      .options = {SizeOption(16, kMaxGeneratedSide), LoopsOption(20),
                  GeneratorOption()},
      .ladders = {{"micromouse", {}}},
  };
};

}  // namespace

const Game& TheGame() {
  static const Micromouse kGame;
  return kGame;
}

}  // namespace botarena::micromouse
