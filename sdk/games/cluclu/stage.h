// A stage: the board as it is before play.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sdk/games/cluclu/ingot_set.h"

namespace botarena::cluclu {

// The largest width and height of a stage, in cells.
inline constexpr int kMaxSide = 32;
inline constexpr int kMaxHiddenRubber = 64;

// A bit for each of a stage's hidden rubbers, by their numbers.
using RubberSet = uint64_t;

// The characters of a map.
inline constexpr char kFloor = '.';
inline constexpr char kHole = 'O';
inline constexpr char kOpen = ' ';
inline constexpr char kIngot = '$';
inline constexpr char kHiddenRubber = 'r';
inline constexpr char kRubber = 'R';
inline constexpr char kTunnel = '~';
inline constexpr char kPost = '+';
// A solid cell, a wall, or a corner without a post.
inline constexpr char kWall = '#';
inline constexpr std::array kStarts = {'1', '2'};

// Lines of cells, gates and corners, as in a stage file.
using Map = std::vector<std::string>;

// A character of a map, counted from 0 at the top left.
struct Place {
  int column = 0;
  int line = 0;

  static Place OfCell(int x, int y) { return {2 * x + 1, 2 * y + 1}; }

  bool is_cell() const { return column % 2 == 1 && line % 2 == 1; }
  bool is_corner() const { return column % 2 == 0 && line % 2 == 0; }
  bool is_gate() const { return !is_cell() && !is_corner(); }

  Place operator+(Place step) const {
    return {column + step.column, line + step.line};
  }
  bool operator==(const Place&) const = default;
};

// Every place of `map`, in reading order.
std::vector<Place> PlacesOf(const Map& map);

struct MapFault {
  // Empty if the fault is that something is missing.
  std::optional<Place> place;
  std::string cause;
};

// The first reason why `map` is not that of a valid stage.
std::optional<MapFault> FindFault(const Map& map);

class Stage {
 public:
  // `map` must have no fault.
  Stage(std::string name, bool fast, Map map);

  const std::string& name() const { return name_; }
  bool fast() const { return fast_; }
  const Map& map() const { return map_; }
  // In cells.
  int width() const { return columns() / 2; }
  int height() const { return static_cast<int>(map_.size()) / 2; }

  char At(Place place) const { return map_[place.line][place.column]; }
  // The start cell of player 0 or 1.
  Place start(int player) const { return starts_[player]; }

  // The gates, each kind numbered in reading order.
  const std::vector<Place>& ingots() const { return ingots_; }
  const std::vector<Place>& hidden_rubber() const { return hidden_rubber_; }
  // The number of the ingot or the hidden rubber at `gate`.
  int NumberAt(Place gate) const {
    return numbers_[gate.line * columns() + gate.column];
  }

 private:
  int columns() const { return static_cast<int>(map_.front().size()); }

  std::string name_;
  bool fast_;
  Map map_;
  std::array<Place, 2> starts_;
  std::vector<Place> ingots_;
  std::vector<Place> hidden_rubber_;
  std::vector<int> numbers_;
};

}  // namespace botarena::cluclu
