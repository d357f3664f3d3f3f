// Cells and walls: a maze, and what a robot has learned of one.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace botarena::maze {

// The most cells along a side of a maze.
inline constexpr int kMaxSide = 64;

enum Heading : uint8_t { kNorth, kEast, kSouth, kWest };
inline constexpr std::array kHeadings = {kNorth, kEast, kSouth, kWest};
inline constexpr std::array kHeadingNames = {"north", "east", "south", "west"};

// `heading` after `quarters` turns to the right.
constexpr Heading Turned(Heading heading, int quarters) {
  return static_cast<Heading>((heading + quarters) & 3);
}
constexpr Heading Opposite(Heading heading) { return Turned(heading, 2); }

// A set of a cell's sides, as in a digit of a map.
using Sides = uint8_t;
constexpr Sides SideOf(Heading heading) { return 1 << heading; }

// Cells are numbered row by row from the north-west. The rim is always wall,
// and two neighbours always agree about the side between them.
class Grid {
 public:
  // With every wall standing. Both sizes are from 1 to kMaxSide.
  Grid(int width, int height);
  // With no wall but the rim.
  static Grid Open(int width, int height);

  int width() const { return width_; }
  int height() const { return height_; }
  int cells() const { return width_ * height_; }

  int CellAt(int x, int y) const { return y * width_ + x; }
  int XOf(int cell) const { return cell % width_; }
  int YOf(int cell) const { return cell / width_; }
  int start() const { return CellAt(0, height_ - 1); }

  bool HasNeighbour(int cell, Heading heading) const;
  // The next cell towards `heading`, which must exist.
  int Neighbour(int cell, Heading heading) const {
    return cell + strides_[heading];
  }

  Sides passages(int cell) const { return passages_[cell]; }
  bool IsOpen(int cell, Heading heading) const {
    return passages_[cell] & SideOf(heading);
  }
  // The side must not be on the rim.
  void SetOpen(int cell, Heading heading, bool open) {
    SetOneFace(cell, heading, open);
    SetOneFace(Neighbour(cell, heading), Opposite(heading), open);
  }

  // For each cell, whether it can be reached from the start.
  std::vector<bool> Reachable() const;
  // The one, two or four middle cells, in ascending order.
  std::vector<int> Centre() const;

  bool operator==(const Grid&) const = default;

 private:
  void SetOneFace(int cell, Heading heading, bool open) {
    passages_[cell] = (passages_[cell] & ~SideOf(heading)) | open << heading;
  }

  int width_;
  int height_;
  std::array<int, 4> strides_;
  std::vector<Sides> passages_;
};

struct Maze {
  bool IsGoal(int cell) const;

  bool operator==(const Maze&) const = default;

  Grid grid;
  // In ascending order.
  std::vector<int> goals;
};

// The sides that a robot has sensed. The rim counts as sensed.
class Chart {
 public:
  Chart(int width, int height)
      : certain_(width, height), hopeful_(Grid::Open(width, height)) {}

  // The maze if every side not sensed is a wall, and if every one is open.
  const Grid& certain() const { return certain_; }
  const Grid& hopeful() const { return hopeful_; }

  Sides unknown(int cell) const {
    return certain_.passages(cell) ^ hopeful_.passages(cell);
  }
  bool Knows(int cell, Heading heading) const {
    return !(unknown(cell) & SideOf(heading));
  }

  // Each returns whether it learnt a side. A known side is never changed.
  bool Learn(int cell, Heading heading, bool open) {
    if (Knows(cell, heading)) return false;
    (open ? certain_ : hopeful_).SetOpen(cell, heading, open);
    return true;
  }
  bool LearnCell(int cell, Sides passages) {
    bool learnt = false;
    for (const Heading heading : kHeadings) {
      learnt |= Learn(cell, heading, passages & SideOf(heading));
    }
    return learnt;
  }

 private:
  Grid certain_;
  Grid hopeful_;
};

}  // namespace botarena::maze
