// Explores a maze until its best route is certain.
#pragma once

#include <optional>
#include <vector>

#include "sdk/games/maze/grid.h"
#include "sdk/games/maze/players/routes.h"

namespace botarena::maze {

// The way to leave `cell` in search of the best route from the start to
// `goals`. It may lead through a side not yet sensed. There is none once the
// route that is best if all such sides are open has been sensed throughout,
// since nothing can then beat it, or once no route can exist.
std::optional<Heading> WayToScout(const Chart& chart,
                                  const std::vector<int>& goals, Turns turns,
                                  int cell, Heading heading);

}  // namespace botarena::maze
