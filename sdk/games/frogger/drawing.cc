#include "sdk/games/frogger/drawing.h"

#include <algorithm>
#include <bit>

#include "absl/strings/str_cat.h"
#include "sdk/games/support/text.h"

namespace botarena::frogger {
namespace {

// Columns to the left of the board, for the lanes' arrows.
constexpr int kMargin = 3;

struct LaneLook {
  const char* arrow;
  Colour ink;
};
constexpr std::array<LaneLook, kLanes> kLaneLooks = {
    {{"<<", Colour::kRed},
     {" >", Colour::kCyan},
     {" <", Colour::kYellow},
     {" <", Colour::kBlue},
     {">>", Colour::kMagenta}}};

void DrawSafeZone(int row, const v1::frogger::Frog& frog, Picture& picture) {
  for (int column = 0; column < kColumns; ++column) {
    const char* glyph = (kConfinedColumns >> column) & 1 ? ":" : ".";
    if (const int corner = CornerAt(row, column)) {
      glyph = frog.corners() & corner ? "*" : "+";
    }
    picture.Write(kMargin + column, row, glyph,
                  {Colour::kGrey, Colour::kDarkGreen});
  }
}

}  // namespace

Picture DrawBoard(const View& view) {
  const v1::frogger::Frog& frog = view.frog();
  Picture picture;
  DrawSafeZone(kNorthRow, frog, picture);
  DrawSafeZone(kSouthRow, frog, picture);
  for (int i = 0; i < std::min(view.lanes_size(), kLanes); ++i) {
    picture.Write(0, i + 1, kLaneLooks[i].arrow, {Colour::kGrey});
    picture.Write(kMargin, i + 1, view.lanes(i).substr(0, kColumns),
                  {kLaneLooks[i].ink, Colour::kCharcoal});
  }
  picture.Write(kMargin + std::clamp(frog.column(), 0, kColumns - 1),
                std::clamp(frog.row(), kNorthRow, kSouthRow),
                view.squished() ? "X" : "@",
                view.squished() ? Style{Colour::kWhite, Colour::kRed}
                                : Style{Colour::kBlack, Colour::kGreen});
  const int corners = std::popcount(static_cast<unsigned>(frog.corners()));
  picture.Write(
      kMargin, kSouthRow + 1,
      absl::StrCat(Counted(frog.crossings(), "crossing"), ", ",
                   frog.confined() ? "confined" : Counted(corners, "corner")));
  return picture;
}

}  // namespace botarena::frogger
