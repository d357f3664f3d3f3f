#include "sdk/games/cluclu/stage.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "sdk/base/text.h"

namespace botarena::cluclu {
namespace {

// Why a place is at fault, if it is.
using Cause = std::optional<std::string>;

bool IsSide(size_t characters) {
  return characters % 2 == 1 && characters > 1 &&
         characters <= 2 * kMaxSide + 1;
}

bool HasShape(const Map& map) {
  return IsSide(map.size()) && std::ranges::all_of(map, [&](const auto& line) {
           return IsSide(line.size()) && line.size() == map.front().size();
         });
}

Cause CheckCharacter(const Map& map, Place place) {
  const char c = map[place.line][place.column];
  const auto unless = [c](const char* allowed, const char* kind) -> Cause {
    if (absl::StrContains(allowed, c)) return std::nullopt;
    return absl::StrCat(DescribeCharacter(static_cast<unsigned char>(c)),
                        " is not ", kind);
  };
  if (place.is_cell()) return unless(".O#12", "a cell; use . O # 1 or 2");
  if (place.is_corner()) return unless("+#", "a corner; use + or #");
  return unless(" $#rR~", "a gate; use a space, $ # r R or ~");
}

Cause CheckBorder(const Map& map, Place place) {
  const std::string& line = map[place.line];
  const char c = line[place.column];
  const bool at_side =
      place.column == 0 || place.column == std::ssize(line) - 1;
  if (c == kTunnel) {
    if (!at_side) return "a tunnel must be on the left or the right border";
    if (line.front() != line.back()) {
      return "a tunnel needs a ~ at the other end of its row too";
    }
  } else if (c != kWall && (at_side || place.line == 0 ||
                            place.line == std::ssize(map) - 1)) {
    return "the border must be #, or ~ at both ends of a row";
  }
  return std::nullopt;
}

Cause CheckSolidNeighbours(const Map& map, Place place) {
  if (map[place.line][place.column] == kWall) return std::nullopt;
  for (int y = (place.line - 1) / 2; y <= place.line / 2; ++y) {
    for (int x = (place.column - 1) / 2; x <= place.column / 2; ++x) {
      const Place cell = Place::OfCell(x, y);
      if (cell.line < std::ssize(map) && cell.column < std::ssize(map[0]) &&
          map[cell.line][cell.column] == kWall) {
        return "every gate and corner of a solid cell must be #";
      }
    }
  }
  return std::nullopt;
}

std::optional<MapFault> CheckCounts(const Map& map) {
  struct Count {
    char symbol;
    const char* noun;
    int least;
    int most;
  };
  const std::vector<Place> places = PlacesOf(map);
  for (const Count& count :
       {Count{kStarts[0], "start cell 1", 1, 1},
        Count{kStarts[1], "start cell 2", 1, 1},
        Count{kIngot, "ingot", 1, kMaxIngots},
        Count{kHiddenRubber, "hidden rubber", 0, kMaxHiddenRubber}}) {
    int seen = 0;
    for (const Place place : places) {
      seen += map[place.line][place.column] == count.symbol;
      if (seen > count.most) {
        return MapFault{
            place, absl::StrCat("one ", count.noun, " too many; the limit is ",
                                count.most)};
      }
    }
    if (seen < count.least) {
      return MapFault{.cause = absl::StrCat("the map has no ", count.noun)};
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Place> PlacesOf(const Map& map) {
  std::vector<Place> places;
  for (int line = 0; line < std::ssize(map); ++line) {
    for (int column = 0; column < std::ssize(map[line]); ++column) {
      places.push_back({column, line});
    }
  }
  return places;
}

std::optional<MapFault> FindFault(const Map& map) {
  if (!HasShape(map)) {
    return MapFault{
        .cause = absl::StrCat("a map has 2H+1 lines of 2W+1 characters, with "
                              "W and H from 1 to ",
                              kMaxSide)};
  }
  const std::vector<Place> places = PlacesOf(map);
  for (const auto check : {CheckCharacter, CheckBorder, CheckSolidNeighbours}) {
    for (const Place place : places) {
      if (Cause cause = check(map, place)) return MapFault{place, *cause};
    }
  }
  return CheckCounts(map);
}

Stage::Stage(std::string name, bool fast, Map map)
    : name_(std::move(name)), fast_(fast), map_(std::move(map)) {
  for (const Place place : PlacesOf(map_)) {
    const char c = At(place);
    numbers_.push_back(
        static_cast<int>((c == kIngot ? ingots_ : hidden_rubber_).size()));
    if (c == kIngot) ingots_.push_back(place);
    if (c == kHiddenRubber) hidden_rubber_.push_back(place);
    if (c == kStarts[0]) starts_[0] = place;
    if (c == kStarts[1]) starts_[1] = place;
  }
}

}  // namespace botarena::cluclu
