// The micromouse's body: how it moves, what it touches and what it sees.
// Lengths are in mm, x grows eastward and y southward, and the origin is the
// middle of the north-west post.
#pragma once

#include <array>
#include <cmath>

#include "absl/functional/function_ref.h"
#include "sdk/games/maze/grid.h"

namespace botarena::micromouse {

using maze::Grid;
using maze::Heading;

inline constexpr double kCellPitch = 180;
inline constexpr double kWallThickness = 12;
inline constexpr double kRadius = 35;
inline constexpr double kWheelTrack = 70;
inline constexpr int kFullPower = 255;
// In mm/s.
inline constexpr double kTopSpeed = 1000;

inline constexpr int kTickMs = 5;
inline constexpr int kTicksPerFrame = 4;
// What one tick leaves of the gap between a wheel's speed and its power's:
// exp(-5 ms / 100 ms).
inline constexpr double kLagPerTick = 0.951229424500714;

struct Vector {
  Vector operator+(Vector other) const { return {x + other.x, y + other.y}; }
  Vector operator-(Vector other) const { return {x - other.x, y - other.y}; }
  Vector operator*(double factor) const { return {x * factor, y * factor}; }
  double Dot(Vector other) const { return x * other.x + y * other.y; }
  double Length() const { return std::sqrt(Dot(*this)); }
  // Turned a quarter clockwise.
  Vector Right() const { return {-y, x}; }

  double x = 0;
  double y = 0;
};

// The unit vector that points towards `heading`.
constexpr Vector Along(Heading heading) {
  return std::array<Vector, 4>{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}}[heading];
}
Vector CentreOf(const Grid& grid, int cell);
// The cell that holds `point`, or the nearest if it is outside the maze.
int CellUnder(const Grid& grid, Vector point);

struct Power {
  int left = 0;
  int right = 0;
};

struct Mouse {
  // At rest in the middle of the start cell, facing north.
  static Mouse AtStart(const Grid& grid);

  // Moves on by one tick, whatever is in the way.
  void Tick(Power power);
  double speed() const { return (left_speed + right_speed) / 2; }

  Vector position;
  // A unit vector.
  Vector heading;
  double left_speed = 0;
  double right_speed = 0;
};

// Whether a robot whose centre is at `position` touches a wall or a post.
bool Touches(const Grid& grid, Vector position);

// The sensors' directions: ahead, then clockwise.
inline constexpr int kSensors = 6;
std::array<Vector, kSensors> Beams(Vector heading);

// Follows a beam through a maze the size of `grid`, and returns how far it
// gets. At each side that it meets between two posts, it asks `is_wall` with
// the distance so far. The referee answers from the maze. A bot can answer
// from the range that it was given, and so learn exactly what the beam met.
using WallOracle =
    absl::FunctionRef<bool(int cell, Heading side, double distance)>;
double TraceBeam(const Grid& grid, Vector from, Vector direction,
                 WallOracle is_wall);

}  // namespace botarena::micromouse
