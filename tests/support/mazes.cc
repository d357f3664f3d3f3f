#include "tests/support/mazes.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sdk/games/maze/level_file.h"
#include "sdk/games/maze/players/routes.h"
#include "sdk/games/players.h"
#include "sdk/match/local_match.h"
#include "sdk/match/results.h"
#include "tests/support/fixtures.h"

namespace botarena::test {

std::vector<ContestMaze> ContestMazes() {
  std::vector<ContestMaze> mazes;
  const std::optional<std::filesystem::path> folder = OutsideCases("maze");
  if (!folder) return mazes;
  for (const auto& row : ReadTable(*folder / "expected.tsv")) {
    mazes.push_back({.name = row.at(0),
                     .file = Slurp(*folder / row.at(0)),
                     .width = std::stoi(row.at(1)),
                     .reachable_cells = std::stoi(row.at(3)),
                     .fewest_commands = std::stoi(row.at(4)),
                     .nearest_unknown_steps = std::stoi(row.at(6))});
  }
  return mazes;
}

int CellsToGoal(const std::string& file) {
  const maze::Maze level = Must(maze::ReadMaze(file));
  return maze::Routes(level.grid, level.goals, maze::Turns::kFree)
      .BestExit(level.grid.start(), maze::kNorth)
      .steps;
}

v1::Record PlayReference(const Level& level) {
  const BuiltinBot& bot = PlayersOf(*level.game).bots.front();
  return PlayLocally({.level = level, .seats = {{bot.name, bot.make}}}).record;
}

Level OwnMaze(const std::string& game, const std::string& name,
              const OptionValues& options) {
  return Must(LevelFromText(game, Slurp(DataPath("maze/" + name)), options));
}

std::string EverythingSent(const Level& level, const std::string& moves) {
  const std::unique_ptr<State> state = level.start->Clone();
  v1::Start start;
  state->WriteStart(0, start);
  std::string sent = start.DebugString();
  for (const v1::Move& move : Must(level.game->ReadMoves(moves))) {
    v1::Frame frame;
    state->WriteFrame(0, frame);
    absl::StrAppend(&sent, frame.DebugString(),
                    ViewOf(*state, 1, Sight::kSeats).DebugString());
    state->Step({&move});
    if (state->over()) return sent + state->End(0)->reason;
  }
  return sent + ViewOf(*state, 1, Sight::kSeats).DebugString();
}

std::string Drawn(const Level& level, const std::string& moves, Sight sight) {
  const std::unique_ptr<State> state = level.start->Clone();
  for (const v1::Move& move : Must(level.game->ReadMoves(moves))) {
    state->Step({&move});
  }
  return absl::StrJoin(level.game->Draw(ViewOf(*state, 1, sight)).Lines(false),
                       "\n");
}

}  // namespace botarena::test
