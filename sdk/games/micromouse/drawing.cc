#include "sdk/games/micromouse/drawing.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "sdk/games/maze/drawing.h"

namespace botarena::micromouse {
namespace {

// The nearest of eight directions.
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

}  // namespace

Picture DrawRun(const View& view) {
  Picture picture = maze::DrawBoard(view.board());
  const Mouse mouse = MouseOf(view.mouse());
  picture.Write(
      Scaled(mouse.position.x, maze::kDrawnColumns, picture.width() - 1),
      Scaled(mouse.position.y, maze::kDrawnLines, picture.height() - 1),
      ArrowOf(mouse.heading), maze::kRobotStyle);
  picture.Write(0, picture.height(), Caption(view.race(), mouse));
  return picture;
}

}  // namespace botarena::micromouse
