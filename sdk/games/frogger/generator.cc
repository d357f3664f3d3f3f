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

// Each character as it looks in a vehicle that has turned east.
constexpr std::array<char, 128> kEastbound = [] {
  std::array<char, 128> turned;
  for (size_t c = 0; c < turned.size(); ++c) turned[c] = static_cast<char>(c);
  turned['<'] = '>';
  turned['('] = ')';
  std::swap(turned['['], turned[']']);
  return turned;
}();

std::string Mirrored(std::string text) {
  std::ranges::reverse(text);
  for (char& cell : text) cell = kEastbound[cell];
  return text;
}

// Exactly `length` cells, with a vehicle at each end.
std::string GenerateLane(size_t length, int density, Random& random) {
  // Gaps are uniform, so the widest is twice the mean, less the narrowest.
  const int widest_gap =
      std::max(1, 2 * kMeanVehicleLength * (100 - density) / density - 1);
  std::string lane(length, ' ');
  for (size_t end = 0;;) {
    const std::string_view vehicle = random.Pick(kVehicles);
    if (end + vehicle.size() >= length) break;
    end += vehicle.copy(&lane[end], vehicle.size());
    end += random.Between(1, widest_gap);
  }
  if (lane.starts_with(' ')) lane.front() = 'o';
  lane.back() = 'o';
  return lane;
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
