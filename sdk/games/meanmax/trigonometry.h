// Sine and cosine that are the same on every host. Maths libraries differ in
// the last bit, and in league 0 that bit can decide the ids of wrecks.
#pragma once

#include "sdk/games/meanmax/geometry.h"

namespace botarena::meanmax {

// The cosine and sine of `angle`, which is from 0 to 2 pi. Each is worked out
// to about 100 bits and then rounded to the nearest double.
Vec UnitVector(double angle);

}  // namespace botarena::meanmax
