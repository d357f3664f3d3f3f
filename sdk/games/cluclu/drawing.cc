#include "sdk/games/cluclu/drawing.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "sdk/base/text.h"

namespace botarena::cluclu {
namespace {

constexpr int kMaxMapSide = 2 * kMaxSide + 1;
constexpr int kMaxNameShown = 24;
constexpr std::array kPlayerColours = {Colour::kRed, Colour::kGreen};

// An odd column of the map, which runs through cells, is drawn three wide.
struct Look {
  const char* narrow;
  const char* wide;
  Colour ink;
};

Look LookOf(char symbol) {
  switch (symbol) {
    case kWall:
      return {"█", "███", Colour::kDarkBlue};
    case kPost:
      return {"·", " · ", Colour::kWhite};
    case kIngot:
      return {"$", " $ ", Colour::kYellow};
    case kHole:
      return {"O", "( )", Colour::kCyan};
    case kHiddenRubber:
      return {"┆", "╌╌╌", Colour::kGrey};
    case kRubber:
      return {"┃", "━━━", Colour::kMagenta};
    case kTunnel:
      return {"~", " ~ ", Colour::kCyan};
    default:
      return {" ", "   ", Colour::kDefault};
  }
}

void DrawPlace(Place place, const Look& look, Colour paper, Picture& picture) {
  const int wide = place.column % 2;
  picture.Write(2 * place.column - wide, place.line,
                wide ? look.wide : look.narrow, {look.ink, paper});
}

// "(1)" while it waits, " 1>" on its way, and "*1>" in a bounce.
std::string Figure(const v1::cluclu::Player& player, int index) {
  if (player.heading() == WAIT) return absl::StrCat("(", index + 1, ")");
  const char* bump = player.bouncing() ? "*" : " ";
  if (player.heading() == LEFT) return absl::StrCat("<", index + 1, bump);
  const char* arrow = player.heading() == UP     ? "^"
                      : player.heading() == DOWN ? "v"
                                                 : ">";
  return absl::StrCat(bump, index + 1, arrow);
}

Place CellOf(const v1::cluclu::Player& player) {
  return Place::OfCell(std::clamp(player.x(), 0, kMaxSide - 1),
                       std::clamp(player.y(), 0, kMaxSide - 1));
}

void DrawPlayers(const View& view, int tally_line, Picture& picture) {
  for (int i = 0; i < std::min(view.players_size(), 2); ++i) {
    const v1::cluclu::Player& player = view.players(i);
    const bool shared = i == 1 && CellOf(player) == CellOf(view.players(0));
    const std::string figure = shared ? "1&2" : Figure(player, i);
    DrawPlace(CellOf(player), {"", figure.c_str(), Colour::kBlack},
              view.failed() ? Colour::kWhite : kPlayerColours[i], picture);
    constexpr int kTallyWidth = 15;
    picture.Write(i * kTallyWidth, tally_line,
                  absl::StrCat(i + 1, ": ", Counted(player.ingots(), "ingot")),
                  {kPlayerColours[i]});
  }
}

}  // namespace

Picture DrawStage(const View& view) {
  Map map;
  for (int line = 0; line < std::min(view.map_size(), kMaxMapSide); ++line) {
    map.push_back(view.map(line).substr(0, kMaxMapSide));
  }
  Picture picture;
  int ingots_left = 0;
  for (const Place place : PlacesOf(map)) {
    const char symbol = map[place.line][place.column];
    ingots_left += symbol == kIngot;
    DrawPlace(place, LookOf(symbol), Colour::kCharcoal, picture);
  }
  const int below = static_cast<int>(map.size());
  DrawPlayers(view, below + 1, picture);
  picture.Write(0, below,
                absl::StrCat(Printable(view.name(), kMaxNameShown),
                             view.fast() ? ", fast: " : ", slow: ", ingots_left,
                             " left", view.failed() ? ", failed" : ""));
  return picture;
}

}  // namespace botarena::cluclu
