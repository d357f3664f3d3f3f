// Mazes for the tests and the benchmark of the two maze games.
#pragma once

#include <string>
#include <vector>

#include "botarena/v1/record.pb.h"
#include "sdk/games/catalog.h"

namespace botarena::test {

struct ContestMaze {
  std::string name;
  std::string file;
  int width = 0;
  int reachable_cells = 0;
  // The optimum of task=race.
  int fewest_commands = 0;
  // What an explorer that goes to the nearest unknown side needs for task=map.
  int nearest_unknown_steps = 0;
};

// Empty if the outside cases are absent.
std::vector<ContestMaze> ContestMazes();

// The cells driven on the shortest route from the start into a goal.
int CellsToGoal(const std::string& file);

// The reference bot's match.
v1::Record PlayReference(const Level& level);

// A level of tests/data/maze.
Level OwnMaze(const std::string& game, const std::string& name,
              const OptionValues& options = {});

// All that a bot and a spectator are sent while `moves` are played, with the
// reason if the match ends, as text.
std::string EverythingSent(const Level& level, const std::string& moves);

// The board after `moves`, without colours.
std::string Drawn(const Level& level, const std::string& moves, Sight sight);

}  // namespace botarena::test
