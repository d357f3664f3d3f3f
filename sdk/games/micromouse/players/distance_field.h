// How far a robot has yet to drive.
#pragma once

#include <array>
#include <vector>

#include "sdk/games/micromouse/physics.h"

namespace botarena::micromouse {

// The length of a taut path from any point to a goal cell. Paths run straight
// between gates, a few points across each doorway, so they cut corners and
// take staircases on the diagonal.
class DistanceField {
 public:
  // `maze` must outlive the object.
  explicit DistanceField(const maze::Maze& maze);

  // In mm; infinite where no goal can be reached.
  double At(Vector point) const;

 private:
  struct Gate {
    Vector position;
    // The cells on either side.
    std::array<int, 2> cells;
    double distance;
  };

  void AddGates(int cell, Heading side);
  void Flood();

  const maze::Maze& maze_;
  std::vector<Gate> gates_;
  // Indices into `gates_`, by cell.
  std::vector<std::vector<int>> gates_of_;
};

}  // namespace botarena::micromouse
