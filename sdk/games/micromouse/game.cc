#include <algorithm>

#include "absl/strings/str_format.h"
#include "sdk/base/status.h"
#include "sdk/games/maze/drawing.h"
#include "sdk/games/maze/level_file.h"
#include "sdk/games/maze/maze_game.h"
#include "sdk/games/micromouse/move_file.h"
#include "sdk/games/micromouse/rules.h"

namespace botarena::micromouse {
namespace {

// The side of the largest contest mazes. A larger maze may not be explored
// within kMaxFrames.
constexpr int kMaxGeneratedSide = 32;

// The arrow, of eight, that is nearest to `heading`.
const char* ArrowOf(Vector heading) {
  // The sine of 22.5 degrees.
  constexpr double kLeaning = 0.3827;
  constexpr std::array kArrows = {"↖", "↑", "↗", "←", "o", "→", "↙", "↓", "↘"};
  const auto third = [](double part) {
    return 1 + (part > kLeaning) - (part < -kLeaning);
  };
  return kArrows[3 * third(heading.y) + third(heading.x)];
}

// The column or line of a coordinate, from 0 to `last`.
int Scaled(double coordinate, int per_cell, int last) {
  const double scaled = coordinate / kCellPitch * per_cell + 0.5;
  return static_cast<int>(std::min<double>(last, std::max(0.0, scaled)));
}

std::string Caption(const v1::micromouse::Race& race, const Mouse& mouse) {
  std::string caption =
      absl::StrFormat("attempt %d: %.2f s, %.2f m/s", race.attempt(),
                      race.attempt_ms() / 1000.0, mouse.speed() / 1000);
  if (race.best_ms() > 0) {
    absl::StrAppendFormat(&caption, ", best %.3f s", race.best_ms() / 1000.0);
  }
  return caption;
}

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

  Picture Draw(const v1::View& envelope) const override {
    const View& view = envelope.micromouse();
    Picture picture = maze::DrawBoard(view.board());
    const Mouse mouse = MouseOf(view.mouse());
    picture.Write(
        Scaled(mouse.position.x, maze::kDrawnColumns, picture.width() - 1),
        Scaled(mouse.position.y, maze::kDrawnLines, picture.height() - 1),
        ArrowOf(mouse.heading), maze::kRobotStyle);
    picture.Write(0, picture.height(), Caption(view.race(), mouse));
    return picture;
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
