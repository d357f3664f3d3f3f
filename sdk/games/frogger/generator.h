// Generated Frogger traffic.
#pragma once

#include <cstdint>
#include <string>

#include "sdk/base/random.h"

namespace botarena::frogger {

// The shortest match in which even a slow lane has room for a vehicle.
inline constexpr int kMinGeneratedFrames = 50;

// A traffic file whose match lasts exactly `frames`, with vehicles on about
// `density` percent of the road.
std::string GenerateTraffic(int frames, int density, int64_t seed,
                            Generator generator);

}  // namespace botarena::frogger
