#include "tests/support/frogger_search.h"

#include <algorithm>
#include <vector>

namespace botarena::test {
namespace {

constexpr int kKeys = 7 * frogger::kColumns * 2 * 16 * 2;

int KeyOf(const frogger::Frog& frog) {
  const int cell = frog.row * frogger::kColumns + frog.column;
  return ((cell * 2 + frog.crossings % 2) * 16 + frog.corners) * 2 +
         frog.confined;
}

}  // namespace

std::optional<int> SearchExhaustively(const frogger::Run& run) {
  if (!run.alive()) return std::nullopt;
  std::vector<frogger::Run> runs = {run};
  while (!runs.empty() && !runs.front().over()) {
    std::vector<frogger::Run> next_runs;
    std::vector<int> places(kKeys, -1);
    for (const frogger::Run& from : runs) {
      for (const frogger::Hop hop : frogger::kHops) {
        frogger::Run next = from.After(hop);
        if (!next.alive()) continue;
        int& place = places[KeyOf(next.frog())];
        if (place < 0) {
          place = static_cast<int>(next_runs.size());
          next_runs.push_back(std::move(next));
        } else if (next.frog().crossings > next_runs[place].frog().crossings) {
          next_runs[place] = std::move(next);
        }
      }
    }
    runs = std::move(next_runs);
  }
  if (runs.empty()) return std::nullopt;
  return std::ranges::max(runs, {}, &frogger::Run::score).score();
}

}  // namespace botarena::test
