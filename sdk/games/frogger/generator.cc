#include "sdk/games/frogger/generator.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "sdk/games/frogger/traffic.h"

namespace botarena::frogger {
namespace {

// The vehicles as they look when westbound.
constexpr std::array<std::string_view, 8> kVehicles = {
    "o", "*", "<o", "<o]", "(oo]", "<[##]", "(o-[##]", "<H=[####]"};
constexpr int kMeanVehicleLength = 4;

std::string Mirrored(std::string text) {
  constexpr std::string_view kWest = "<([]";
  constexpr std::string_view kEast = ">)][";
  std::ranges::reverse(text);
  for (char& cell : text) {
    const size_t index = kWest.find(cell);
    if (index != std::string_view::npos) cell = kEast[index];
  }
  return text;
}

// Exactly `length` cells, with a vehicle at each end.
std::string GenerateLane(size_t length, int density, Random& random) {
  // Gaps are uniform, so the widest is twice the mean, less the narrowest.
  const int widest_gap =
      std::max(1, 2 * kMeanVehicleLength * (100 - density) / density - 1);
  std::string lane;
  while (true) {
    const std::string_view vehicle = random.Pick(kVehicles);
    if (lane.size() + vehicle.size() >= length) break;
    lane += vehicle;
    lane.append(random.Between(1, widest_gap), ' ');
  }
  lane.resize(length - 1, ' ');
  if (lane.starts_with(' ')) lane.front() = 'o';
  return lane + 'o';
}

}  // namespace

std::string GenerateTraffic(int frames, int density, int64_t seed,
                            Generator generator) {
  Random random(seed, generator);
  std::string file;
  for (int lane = 1; lane <= kLanes; ++lane) {
    const std::string text =
        GenerateLane(Travelled(lane, frames) - kColumns, density, random);
    file += IsEastbound(lane) ? Mirrored(text) : text;
    file += '\n';
  }
  return file;
}

}  // namespace botarena::frogger
