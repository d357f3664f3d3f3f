#include "sdk/games/leapfrog/drawing.h"

#include <algorithm>

#include "absl/strings/str_format.h"

namespace botarena::leapfrog {
namespace {

constexpr int kStonesPerRow = 15;
constexpr int kStoneColumns = 4;
constexpr int kStoneLines = 3;

void DrawStone(int index, char occupant, bool just_landed, Picture& picture) {
  const int x = index % kStonesPerRow * kStoneColumns;
  const int y = index / kStonesPerRow * kStoneLines;
  const Style water = {Colour::kBlue, Colour::kDarkBlue};
  picture.Write(x, y, "     ", water);
  picture.Write(x, y + 1, "~   ~", water);
  picture.Write(x + 1, y + 1, "▀▀▀", {Colour::kGrey, water.paper});
  picture.Write(x + 1, y + 2, absl::StrFormat("%2d", index + 1),
                {Colour::kGrey});
  if (occupant != kLeftFrog && occupant != kRightFrog) return;
  const Colour team = occupant == kLeftFrog ? Colour::kGreen : Colour::kYellow;
  picture.Write(
      x + 1, y, occupant == kLeftFrog ? "(@>" : "<@)",
      just_landed ? Style{Colour::kBlack, team} : Style{team, water.paper});
}

}  // namespace

Picture DrawRiver(const View& view) {
  Picture picture;
  const auto stones = std::min<size_t>(view.stones().size(), 2 * kMaxTeam + 1);
  for (int i = 0; i < static_cast<int>(stones); ++i) {
    DrawStone(i, view.stones()[i], i + 1 == view.landed(), picture);
  }
  return picture;
}

}  // namespace botarena::leapfrog
