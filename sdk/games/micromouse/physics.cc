#include "sdk/games/micromouse/physics.h"

#include <algorithm>
#include <limits>

namespace botarena::micromouse {
namespace {

using enum maze::Heading;

constexpr double kHalfWall = kWallThickness / 2;
constexpr double kTickSeconds = kTickMs / 1000.0;
constexpr double kRootHalf = 0.7071067811865476;
// A beam that would cross less of a side than this has hit the post's corner.
constexpr double kSliver = 1e-6;

int IndexUnder(double coordinate, int count) {
  // In this order, a coordinate that is not a number gives 0.
  return static_cast<int>(
      std::min(count - 1.0, std::max(0.0, coordinate / kCellPitch)));
}

double Follow(double speed, int power) {
  const double target = kTopSpeed * power / kFullPower;
  return target + (speed - target) * kLagPerTick;
}

// A beam's progress along one axis, which is cut into bands: band 2n is as
// wide as the posts on line n, and band 2n + 1 is the floor of cell n.
class Bands {
 public:
  Bands(double from, double direction, int cells)
      : from_(from), direction_(direction), step_(direction > 0 ? 1 : -1) {
    const int cell = IndexUnder(from, cells);
    const double offset = from - cell * kCellPitch;
    band_ =
        2 * cell + (offset > kHalfWall) + (offset >= kCellPitch - kHalfWall);
  }

  int band() const { return band_; }
  bool on_line() const { return band_ % 2 == 0; }

  // The length of the beam where it leaves this band.
  double Exit() const {
    if (direction_ == 0) return std::numeric_limits<double>::infinity();
    const int edge = band_ + (step_ > 0);
    const int wall = edge / 2;
    const double at = wall * kCellPitch + (edge % 2 ? 1 : -1) * kHalfWall;
    return (at - from_) / direction_;
  }
  void Advance() { band_ += step_; }

 private:
  double from_;
  double direction_;
  int step_;
  int band_;
};

}  // namespace

Vector CentreOf(const Grid& grid, int cell) {
  return Vector{grid.XOf(cell) + 0.5, grid.YOf(cell) + 0.5} * kCellPitch;
}

int CellUnder(const Grid& grid, Vector point) {
  return grid.CellAt(IndexUnder(point.x, grid.width()),
                     IndexUnder(point.y, grid.height()));
}

Mouse Mouse::AtStart(const Grid& grid) {
  return {CentreOf(grid, grid.start()), Along(kNorth)};
}

void Mouse::Tick(Power power) {
  left_speed = Follow(left_speed, power.left);
  right_speed = Follow(right_speed, power.right);
  const double half_turn =
      (left_speed - right_speed) * (kTickSeconds / kWheelTrack / 2);
  // Turns by twice the arctangent of `half_turn`, without trigonometry.
  const Vector turned =
      heading * (1 - half_turn * half_turn) + heading.Right() * (2 * half_turn);
  const Vector next = turned * (1 / turned.Length());
  position = position + (heading + next) * (speed() * (kTickSeconds / 2));
  heading = next;
}

bool Touches(const Grid& grid, Vector position) {
  const int x = IndexUnder(position.x, grid.width());
  const int y = IndexUnder(position.y, grid.height());
  const Vector offset = position - Vector{x + 0.5, y + 0.5} * kCellPitch;
  // Only the two nearer sides, and the post between them, are within reach.
  const auto gap = [](double off_centre) {
    return std::max(kCellPitch / 2 - kHalfWall - std::abs(off_centre), 0.0);
  };
  const Vector gaps = {gap(offset.x), gap(offset.y)};
  const int cell = grid.CellAt(x, y);
  return gaps.Dot(gaps) <= kRadius * kRadius ||
         (gaps.x <= kRadius &&
          !grid.IsOpen(cell, offset.x > 0 ? kEast : kWest)) ||
         (gaps.y <= kRadius &&
          !grid.IsOpen(cell, offset.y > 0 ? kSouth : kNorth));
}

std::array<Vector, kSensors> Beams(Vector heading) {
  const Vector right = heading.Right();
  return {heading,    (heading + right) * kRootHalf, right, heading * -1,
          right * -1, (heading - right) * kRootHalf};
}

double TraceBeam(const Grid& grid, Vector from, Vector direction,
                 WallOracle is_wall) {
  Bands x(from.x, direction.x, grid.width());
  Bands y(from.y, direction.y, grid.height());
  double distance = 0;
  while (!x.on_line() || !y.on_line()) {
    if (x.band() == 0 || x.band() == 2 * grid.width() || y.band() == 0 ||
        y.band() == 2 * grid.height()) {
      break;
    }
    const double exit = std::min(x.Exit(), y.Exit());
    if ((x.on_line() || y.on_line()) && exit - distance > kSliver &&
        is_wall(grid.CellAt(x.band() / 2, y.band() / 2),
                x.on_line() ? kWest : kNorth, distance)) {
      break;
    }
    (x.Exit() == exit ? x : y).Advance();
    distance = exit;
  }
  return distance;
}

}  // namespace botarena::micromouse
