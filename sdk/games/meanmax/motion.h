// One turn of driving, from each collision to the next.
#pragma once

#include "sdk/games/meanmax/map_objects.h"

namespace botarena::meanmax {

// Moves at most kMaxVehicles, sorted by id, for one turn. The tankers that
// break are taken out and returned, in order and as they were when they broke.
Vehicles DriveOneTurn(Vehicles& vehicles);

}  // namespace botarena::meanmax
