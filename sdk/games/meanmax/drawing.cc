#include "sdk/games/meanmax/drawing.h"

#include <algorithm>
#include <array>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "sdk/base/text.h"

namespace botarena::meanmax {
namespace {

namespace wire = v1::meanmax;

// A character is about twice as tall as it is wide.
constexpr int kColumns = 49;
constexpr int kRows = 25;
constexpr Vec kCell = {250, 500};

constexpr int kBarWidth = 10;
constexpr size_t kShownOfMessage = 14;
constexpr std::array kSeatColours = {Colour::kRed, Colour::kGreen,
                                     Colour::kYellow};

Vec CentreOf(int column, int row) {
  const int east = column - kColumns / 2;
  const int south = row - kRows / 2;
  return {east * kCell.x, south * kCell.y};
}

template <typename Object>
Vec PositionOf(const Object& object) {
  return {static_cast<double>(object.x()), static_cast<double>(object.y())};
}

void DrawGround(Picture& picture) {
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      const Vec cell = CentreOf(column, row);
      const double distance = Length(cell);
      // Whether the circle runs through this cell.
      const auto on_circle = [&](double radius) {
        return std::abs(distance - radius) * distance * 2 <
               std::max(std::abs(cell.x) * kCell.x, std::abs(cell.y) * kCell.y);
      };
      if (on_circle(kArenaRadius)) {
        picture.Write(column, row, "•", {Colour::kGrey, Colour::kCharcoal});
      } else if (distance < kArenaRadius) {
        picture.Write(column, row, on_circle(kTownRadius) ? "·" : " ",
                      {Colour::kGrey, Colour::kCharcoal});
      }
    }
  }
}

void DrawDisc(Vec centre, double radius, const char* glyph, Style style,
              Picture& picture) {
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      if (Distance(CentreOf(column, row), centre) <= radius) {
        picture.Write(column, row, glyph, style);
      }
    }
  }
}

// Centres ASCII text on a point, without what falls off the map.
void DrawLabel(Vec centre, absl::string_view text, Style style,
               Picture& picture) {
  const int width = static_cast<int>(text.size());
  const int64_t row = Round(centre.y / kCell.y) + kRows / 2;
  const int64_t left =
      Round(centre.x / kCell.x - (width - 1) / 2.0) + kColumns / 2;
  if (row < 0 || row >= kRows) return;
  for (int i = 0; i < width; ++i) {
    if (left + i < 0 || left + i >= kColumns) continue;
    picture.Write(static_cast<int>(left + i), static_cast<int>(row),
                  text.substr(i, 1), style);
  }
}

void DrawEffect(const wire::Effect& effect, Picture& picture) {
  const auto draw = [&](const char* glyph, Style style) {
    DrawDisc(PositionOf(effect), kEffectRadius, glyph, style, picture);
  };
  if (effect.kind() == TAR) draw("%", {Colour::kGrey, Colour::kBlack});
  if (effect.kind() == OIL) draw("/", {Colour::kMagenta, Colour::kBlack});
  if (effect.kind() == GRENADE) draw("*", {Colour::kYellow, Colour::kCharcoal});
}

// Looters need none: theirs follow from their seats and kinds.
void DrawId(const auto& thing, Picture& picture) {
  DrawLabel(PositionOf(thing) + Vec{0, kCell.y}, absl::StrCat("#", thing.id()),
            {Colour::kGrey, Colour::kBlack}, picture);
}

void DrawWrecks(const Frame& frame, Picture& picture) {
  for (const wire::Wreck& wreck : frame.wrecks()) {
    DrawDisc(PositionOf(wreck), wreck.radius(), "~",
             {Colour::kBlue, Colour::kDarkBlue}, picture);
  }
  for (const wire::Wreck& wreck : frame.wrecks()) DrawId(wreck, picture);
  for (const wire::Wreck& wreck : frame.wrecks()) {
    DrawLabel(PositionOf(wreck), absl::StrCat(wreck.water()),
              {Colour::kWhite, Colour::kDarkBlue}, picture);
  }
}

void DrawTanker(const wire::Vehicle& tanker, Picture& picture) {
  DrawDisc(PositionOf(tanker), tanker.radius(), "░",
           {Colour::kGrey, Colour::kBrown}, picture);
  DrawId(tanker, picture);
  DrawLabel(PositionOf(tanker),
            absl::StrCat(tanker.water(), "/", tanker.capacity()),
            {Colour::kWhite, Colour::kBrown}, picture);
}

// The brackets tell the kind: (0) is seat 0's reaper, [0] its destroyer and <0>
// its doof.
void DrawLooter(const wire::Vehicle& looter, Picture& picture) {
  const int seat = std::clamp(looter.seat(), 0, kSeats - 1);
  const Colour colour = kSeatColours[seat];
  if (looter.kind() == REAPER) {
    DrawLabel(PositionOf(looter), absl::StrCat("(", seat, ")"),
              {Colour::kBlack, colour}, picture);
  } else {
    const bool doof = looter.kind() == DOOF;
    DrawLabel(PositionOf(looter),
              absl::StrCat(doof ? "<" : "[", seat, doof ? ">" : "]"),
              {colour, Colour::kBlack}, picture);
  }
}

// "out", or the seat's first message.
std::string RemarkOf(const View& view, int seat) {
  if (seat < view.out_size() && view.out(seat)) return "out";
  const int per_seat = view.messages_size() / kSeats;
  for (int i = seat * per_seat; i < (seat + 1) * per_seat; ++i) {
    if (view.messages(i).empty()) continue;
    return absl::StrCat("\"", Printable(view.messages(i), kShownOfMessage),
                        "\"");
  }
  return "";
}

void DrawPlayer(const View& view, int seat, Picture& picture) {
  const wire::Player& player = view.frame().players(seat);
  const int filled =
      std::clamp(player.score(), 0, kWinningScore) * kBarWidth / kWinningScore;
  std::string bar;
  for (int i = 0; i < kBarWidth; ++i) bar += i < filled ? "█" : "░";
  const int row = kRows + seat;
  picture.Write(0, row,
                absl::StrFormat("(%d) %s %2d", seat, bar, player.score()),
                {kSeatColours[seat]});
  picture.Write(
      kBarWidth + 9, row,
      absl::StrFormat("rage %-3d  %s", player.rage(), RemarkOf(view, seat)),
      {Colour::kGrey});
}

}  // namespace

Picture DrawArena(const View& view) {
  const Frame& frame = view.frame();
  Picture picture;
  DrawGround(picture);
  for (const wire::Effect& blast : view.grenades()) DrawEffect(blast, picture);
  for (const wire::Effect& pool : frame.effects()) DrawEffect(pool, picture);
  DrawWrecks(frame, picture);
  for (const wire::Vehicle& vehicle : frame.vehicles()) {
    if (vehicle.kind() == TANKER) DrawTanker(vehicle, picture);
  }
  for (const wire::Vehicle& vehicle : frame.vehicles()) {
    if (vehicle.kind() != TANKER) DrawLooter(vehicle, picture);
  }
  for (int seat = 0; seat < std::min(frame.players_size(), kSeats); ++seat) {
    DrawPlayer(view, seat, picture);
  }
  picture.Write(0, kRows + kSeats, "() reaper  [] destroyer  <> doof  ~ water",
                {Colour::kGrey});
  return picture;
}

}  // namespace botarena::meanmax
