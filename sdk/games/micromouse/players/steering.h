// Careful driving from one cell to the next.
#pragma once

#include "sdk/games/micromouse/physics.h"

namespace botarena::micromouse {

// The next frame's powers for a robot that is to leave its cell by `way`. It
// never drives so that it could not stop short of the walls of `known`. If the
// side is one of them, the robot stops and turns to face it, which senses it.
Power SteerOut(const Grid& known, const Mouse& mouse, Heading way);

}  // namespace botarena::micromouse
