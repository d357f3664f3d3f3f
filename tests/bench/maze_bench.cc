// The reference bots of maze and micromouse: their scores and their time, on
// the contest mazes if those are there, and on generated ones. With --each it
// prints a line for every maze.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "sdk/games/maze/generator.h"
#include "sdk/games/maze/level_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/mazes.h"

namespace botarena {
namespace {

struct Group {
  std::string name;
  std::vector<test::ContestMaze> mazes;
};

struct Task {
  std::string name;
  std::string game;
  OptionValues options;
};

Group Generated(int size, int loops, int count) {
  Group group = {absl::StrFormat("%dx%d, %d loops", size, size, loops)};
  for (int seed = 1; seed <= count; ++seed) {
    group.mazes.push_back(
        {.name = absl::StrFormat("seed %d", seed),
         .file = maze::WriteMap(maze::GenerateMaze(size, loops, seed))});
  }
  return group;
}

std::vector<Group> Groups() {
  std::vector<Group> groups = {{"contest, 16x16"},
                               {"contest, larger"},
                               Generated(16, 20, 10),
                               Generated(32, 0, 3),
                               Generated(32, 80, 3)};
  for (const test::ContestMaze& maze : test::ContestMazes()) {
    groups[maze.width == 16 ? 0 : 1].mazes.push_back(maze);
  }
  std::erase_if(groups, [](const Group& group) { return group.mazes.empty(); });
  return groups;
}

void Measure(const Task& task, const Group& group, bool each) {
  int finished = 0;
  int scores = 0;
  double slowest = 0;
  std::vector<double> per_cell;
  for (const test::ContestMaze& maze : group.mazes) {
    const Level level =
        test::Must(test::LevelFromText(task.game, maze.file, task.options));
    const std::clock_t before = std::clock();
    const v1::Record record = test::PlayReference(level);
    const double seconds = 1.0 * (std::clock() - before) / CLOCKS_PER_SEC;
    const v1::SeatResult& result = record.seats(0).result();
    finished += result.outcome() == v1::OUTCOME_FINISHED;
    scores += result.score();
    slowest = std::max(slowest, seconds);
    per_cell.push_back(1.0 * result.score() / test::CellsToGoal(maze.file));
    if (!each) continue;
    absl::PrintF("  %-32s score %6d, %6.1f a cell, %5d frames, %.3f s\n",
                 maze.name, result.score(), per_cell.back(), record.frames(),
                 seconds);
  }
  std::ranges::sort(per_cell);
  absl::PrintF("%-11s %-16s %5d/%-2d %9d %12.1f %12.3f\n", task.name,
               group.name, finished, group.mazes.size(), scores,
               per_cell[per_cell.size() / 2], slowest);
}

void MeasureAll(bool each) {
  const std::vector<Group> groups = Groups();
  std::puts(
      "task        mazes            finished score sum  median/cell  "
      "most CPU, s");
  for (const Task& task : {Task{"map", "maze", {{"task", "map"}}},
                           Task{"race", "maze", {{"task", "race"}}},
                           Task{"micromouse", "micromouse", {}}}) {
    for (const Group& group : groups) Measure(task, group, each);
  }
}

}  // namespace
}  // namespace botarena

int main(int argc, char** argv) {
  botarena::MeasureAll(argc > 1 && std::string(argv[1]) == "--each");
}
