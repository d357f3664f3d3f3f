#include "sdk/games/cluclu/generator.h"

#include <algorithm>

#include "sdk/base/random.h"
#include "sdk/games/cluclu/rules.h"

namespace botarena::cluclu {
namespace {

constexpr int kWidth = 9;
constexpr int kHeight = 8;
constexpr int kMostSolidCells = 3;
constexpr int kMostTunnels = 2;
// The random walk that proves a stage solvable: its steps, and the ticks that
// it takes back at a dead end.
constexpr int kWalkSteps = 250;
constexpr int kRetreatTicks = 4;

char& At(Map& map, Place place) { return map[place.line][place.column]; }

// Puts `symbol` in `count` random places of those that hold `old`.
void Scatter(Map& map, char old, char symbol, int count, Random& random) {
  std::vector<Place> places = PlacesOf(map);
  std::erase_if(places, [&](Place place) { return At(map, place) != old; });
  random.Shuffle(places);
  for (int i = 0; i < count; ++i) At(map, places[i]) = symbol;
}

// Floor, with a post at every inner corner and an ingot in every inner gate.
Map FullMap() {
  Map map(2 * kHeight + 1, std::string(2 * kWidth + 1, kWall));
  for (int line = 1; line < 2 * kHeight; ++line) {
    for (int column = 1; column < 2 * kWidth; ++column) {
      const Place place = {column, line};
      At(map, place) = place.is_cell()   ? kFloor
                       : place.is_gate() ? kIngot
                                         : kPost;
    }
  }
  return map;
}

// A map that is complete, but has an ingot in every gate that could hold one.
Map Terrain(const StageOptions& options, Random& random) {
  Map map = FullMap();
  for (int left = random.Between(0, kMostTunnels); left > 0; --left) {
    std::string& line = map[2 * random.Below(kHeight) + 1];
    line.front() = line.back() = kTunnel;
  }
  for (int left = random.Between(0, kMostSolidCells); left > 0; --left) {
    const int x = random.Between(1, kWidth - 2);
    const int y = random.Below(kHeight);
    for (const int line : {0, 1, 2}) map[2 * y + line].replace(2 * x, 3, "###");
  }
  for (const char start : kStarts) Scatter(map, kFloor, start, 1, random);
  Scatter(map, kFloor, kHole, options.holes, random);
  Scatter(map, kIngot, kHiddenRubber, options.rubber, random);
  return map;
}

// The gates of the ingots that one random legal run takes.
std::vector<Place> Walk(const Stage& stage, Random& random) {
  std::vector<Run> history = {Run(stage)};
  for (int step = 0; step < kWalkSteps && !history.back().over(); ++step) {
    const std::vector<Letters> moves = history.back().SafeMoves();
    if (moves.empty()) {
      const int ticks = std::min(kRetreatTicks, history.back().ticks());
      history.erase(history.end() - ticks, history.end());
    } else {
      history.push_back(history.back());
      history.back().Play(random.Pick(moves));
    }
  }
  std::vector<Place> gates = stage.ingots();
  std::erase_if(gates, [&](Place gate) {
    return history.back().ingots_left().Has(stage.NumberAt(gate));
  });
  return gates;
}

}  // namespace

Stage GenerateStage(const StageOptions& options, int64_t seed) {
  Random random(seed);
  for (;;) {
    Map map = Terrain(options, random);
    std::vector<Place> gates = Walk(Stage("", options.fast, map), random);
    // A walk that was shut in makes a poor stage, however few ingots are
    // wanted.
    if (std::ssize(gates) < kMaxGeneratedIngots) continue;
    for (std::string& line : map) std::ranges::replace(line, kIngot, kOpen);
    random.Shuffle(gates);
    for (int i = 0; i < options.ingots; ++i) At(map, gates[i]) = kIngot;
    // The name must not give a ranked level's seed away.
    return Stage("generated", options.fast, std::move(map));
  }
}

}  // namespace botarena::cluclu
