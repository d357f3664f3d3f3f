#include "tests/support/cluclu_cases.h"

#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "sdk/games/cluclu/files.h"
#include "tests/support/fixtures.h"

namespace botarena::test {
namespace {

using cluclu::Map;
using cluclu::Place;
using cluclu::Run;
using cluclu::Stage;

// A map that may lack a start cell or an ingot.
Map RandomMap(int width, int height, int ingots, Random& random) {
  Map map(2 * height + 1, std::string(2 * width + 1, '#'));
  const auto inner = [&] {
    return Place{random.Between(1, 2 * width - 1),
                 random.Between(1, 2 * height - 1)};
  };
  for (int line = 1; line < 2 * height; ++line) {
    for (int column = 1; column < 2 * width; ++column) {
      const Place place = {column, line};
      map[line][column] = random.Pick(
          absl::string_view(place.is_cell()   ? "..........O"
                            : place.is_gate() ? "                  rrrR#"
                                              : "++++++++++++#"));
    }
    if (line % 2 == 1 && random.Below(4) == 0) {
      map[line].front() = map[line].back() = '~';
    }
  }
  for (const char symbol : "12" + std::string(ingots, '$')) {
    Place place = inner();
    while (symbol == '$' ? !place.is_gate() : !place.is_cell()) place = inner();
    map[place.line][place.column] = symbol;
  }
  return map;
}

// All of a run but the time.
auto KeyOf(const Run& run) {
  const auto pose = [&](int player) {
    const auto& [cell, heading, bouncing, barred] = run.pose(player);
    return std::tuple(cell.column, cell.line, heading, bouncing, barred);
  };
  uint64_t left = 0;
  for (size_t i = 0; i < run.stage().ingots().size(); ++i) {
    left = 2 * left + run.ingots_left().Has(i);
  }
  return std::tuple(pose(0), pose(1), left, run.revealed(), run.taken_by(0));
}

}  // namespace

std::string CluCluExample(const std::string& speed) {
  return absl::StrCat("name example\nsize 4 3\nspeed ", speed, R"(
map
#########
#1$. . 2#
#$+ + +r#
#. O . .#
# +$+ + #
#. .$. .#
#########
)");
}

Run Played(const Stage& stage, const std::string& moves) {
  Run run(stage);
  for (const auto letters : Must(cluclu::ReadPlan(moves))) run.Play(letters);
  return run;
}

std::vector<RealStage> RealStages() {
  const auto folder = OutsideCases("cluclu");
  if (!folder) return {};
  std::vector<RealStage> stages;
  for (const auto& row : ReadTable(*folder / "expected.tsv")) {
    stages.push_back({Must(cluclu::ReadStage(Slurp(*folder / row[0]))),
                      std::stoi(row[2]), std::stoi(row[3]),
                      row[4] + "\n" + row[5]});
  }
  return stages;
}

Stage RandomStage(int width, int height, int ingots, Random& random) {
  for (;;) {
    const Map map = RandomMap(width, height, ingots, random);
    if (!cluclu::FindFault(map)) return {"random", random.Below(2) == 0, map};
  }
}

std::optional<Optimum> SearchEveryRun(const Stage& stage) {
  std::vector<Run> layer = {Run(stage)};
  absl::flat_hash_set<decltype(KeyOf(layer[0]))> seen;
  std::optional<Optimum> optimum;
  while (!optimum && !layer.empty()) {
    std::vector<Run> next;
    for (const Run& run : layer) {
      for (const cluclu::Letters letters : run.SafeMoves()) {
        Run after = run;
        after.Play(letters);
        if (after.won() && !(optimum && optimum->even_split)) {
          optimum = {after.ticks(), after.tie_break() == 0};
        }
        if (seen.insert(KeyOf(after)).second) next.push_back(std::move(after));
      }
    }
    layer = std::move(next);
  }
  return optimum;
}

}  // namespace botarena::test
