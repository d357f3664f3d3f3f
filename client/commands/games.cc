// `arena games`, `level`, `solve` and `verify`.
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "client/commands/command.h"
#include "client/support/game_spec.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/record_folder.h"
#include "client/support/verdict.h"
#include "sdk/base/cores.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/interrupt.h"
#include "sdk/cli/level_flags.h"
#include "sdk/cli/report.h"
#include "sdk/games/catalog.h"
#include "sdk/games/players.h"
#include "sdk/match/local_match.h"
#include "sdk/match/par.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

void PrintGame(const Game& game) {
  const GameFacts& facts = game.facts();
  Print(facts.name, facts.summary.empty() ? "" : ": ", facts.summary);
  Table rows = {{"  " + DescribeSeats(facts),
                 absl::StrCat(facts.higher_is_better ? "higher" : "lower",
                              " scores win; clock ", facts.clock)}};
  for (const OptionSpec& option : facts.options) {
    rows.push_back(
        {absl::StrCat("  --set ", option.name, "=", option.DescribeValues()),
         absl::StrCat(option.help, " (", option.default_value, ")")});
  }
  for (const DefaultLadder& ladder : facts.ladders) {
    if (ladder.name == facts.name) continue;
    rows.push_back({"  " + ladder.name,
                    "the game with " + DescribeOptions(ladder.options)});
  }
  for (const BuiltinBot& bot : PlayersOf(game).bots) {
    rows.push_back(
        {absl::StrCat("  --bot ", kBuiltinPrefix, bot.name), bot.summary});
  }
  for (const TextProtocol& protocol : facts.protocols) {
    rows.push_back({absl::StrCat("  --bot ", protocol.name, ":COMMAND"),
                    "a program that speaks this protocol"});
  }
  PrintTable(rows);
}

class GamesCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena games");
    flags.Text("FOLDER", "", folder_, "Describe this game folder instead");
    DeclareJson(flags);
  }

  absl::Status Run() override {
    SharedGame named;
    if (!folder_.empty()) {
      ARENA_ASSIGN_OR_RETURN(
          named, ReadGame(FindVariant(folder_).ok() ? folder_ : folder_ + "/"));
    }
    const std::vector<const Game*> games =
        named ? std::vector{named.get()} : AllGames();
    for (const Game* game : games) {
      if (json()) {
        PrintGameJson(*game);
        continue;
      }
      if (game != games.front()) Print();
      PrintGame(*game);
    }
    return absl::OkStatus();
  }

 private:
  std::string folder_;
};

absl::StatusOr<Level> LoadBuiltinLevel(const std::string& name,
                                       LevelFlags flags) {
  ARENA_ASSIGN_OR_RETURN(flags.variant, FindBuiltinGame(name));
  return flags.Load(*flags.variant.game);
}

class LevelCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example(
        "arena level frogger --seed 7 --set length=300 > traffic.txt");
    flags.Text("GAME", "", game_,
               "See `arena games`; not needed with --ladder");
    flags.Seed("--seed", level_.seed, "Generate the level from this seed");
    level_.DeclareSettings(flags);
    flags.Text("--ladder", "NAME", ladder_,
               "Fetch this ladder's fixed level instead");
    DeclareServer(flags);
  }

  absl::Status Run() override {
    if (ladder_.empty() ? game_.empty() || !level_.seed
                        : level_.seed || !level_.settings.empty()) {
      return Invalid("give either GAME and --seed N, or --ladder NAME");
    }
    ARENA_ASSIGN_OR_RETURN(const std::string file,
                           ladder_.empty() ? Generate() : Fetch());
    ARENA_ASSIGN_OR_RETURN(const auto lines, SplitLines(file));
    for (const std::string& line : lines)
      PrintLine(Printable(line, kMaxFileBytes));
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<std::string> Generate() const {
    ARENA_ASSIGN_OR_RETURN(const Level level, LoadBuiltinLevel(game_, level_));
    return level.game->GenerateLevel(level.options, level.setup->seed());
  }

  absl::StatusOr<std::string> Fetch() const {
    ARENA_ASSIGN_OR_RETURN(const Client client, Connect());
    ARENA_ASSIGN_OR_RETURN(const v1::Setup setup, client.GetLevel(ladder_));
    const absl::StatusOr<Variant> variant = FindVariant(game_);
    if (!game_.empty() &&
        !absl::EqualsIgnoreCase(
            variant.ok() ? variant->game->facts().name : game_, setup.game())) {
      return Invalid("the ladder ", ladder_, " plays ", setup.game(), ", not ",
                     game_);
    }
    return setup.has_level_file() ? setup.level_file() : setup.referee_level();
  }

  std::string game_;
  LevelFlags level_;
  std::string ladder_;
};

void ShowSolverProgress(const SolverProgress& progress) {
  ShowProgress(absl::StrCat(
      "best so far ", progress.score ? absl::StrCat(*progress.score) : "none",
      ", bound ", progress.bound, "; Ctrl-C prints it"));
}

std::string DescribeProof(const ParRun& run) {
  if (run.par.optimal()) return "proven optimal";
  if (!run.bound) return "the reference bot's play, not proven optimal";
  return absl::StrCat("not proven optimal: ", *run.bound, " is not ruled out");
}

class SolveCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena solve frogger --seed 7 > moves.txt");
    flags.RequiredText("GAME", "", game_, "See `arena games`");
    level_.Declare(flags);
    flags.Real("--time-limit", "S", seconds_, 0.001, 1e6,
               "Stop after this many seconds, with the best so far (60)");
    records_.Declare(flags);
    DeclareJson(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Level level, LoadBuiltinLevel(game_, level_));
    const Game& game = *level.game;
    const absl::StatusOr<ParRun> run = ComputePar(
        level, PlayersOf(game),
        {.time_limit = std::chrono::duration<double>(seconds_),
         .threads = CountCores(),
         .stop = Interruption(),
         .on_progress = ShowSolverProgress},
        records_.is_wanted() ? ParRecord::kWhole : ParRecord::kResultOnly);
    ClearProgress();
    ARENA_RETURN_IF_ERROR(run.status());

    const v1::Match match = Summarise(run->record);
    const std::string moves = game.WriteMoves(run->moves);
    if (json()) {
      // With no solver, nothing is ruled out.
      const int any_score =
          game.facts().higher_is_better ? std::numeric_limits<int>::max() : 0;
      PrintSolutionJson(match, run->par.optimal(),
                        run->bound.value_or(any_score), moves);
    } else {
      PrintLine(absl::StripTrailingAsciiWhitespace(moves));
      const std::string details = DescribeDetails(match.seats(0));
      Note(absl::StrCat("score ", run->par.score(), ", ", DescribeProof(*run),
                        details.empty() ? "" : "; ", details));
    }
    return records_.Save(run->record).status();
  }

 private:
  std::string game_;
  LevelFlags level_;
  double seconds_ = 60;
  RecordFolder records_;
};

class VerifyCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena verify frogger --level traffic.txt --moves moves.txt");
    flags.RequiredText("GAME", "", game_, "See `arena games`");
    level_.Declare(flags);
    flags.RequiredText("--moves", "FILE", moves_file_,
                       "The move file; - for standard input");
    records_.Declare(flags);
    DeclareJson(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Level level, LoadBuiltinLevel(game_, level_));
    ARENA_ASSIGN_OR_RETURN(const std::string file,
                           ReadInput(moves_file_, kMaxFileBytes));
    const std::string name =
        moves_file_ == "-" ? "standard input" : Printable(moves_file_);
    ARENA_ASSIGN_OR_RETURN(const std::vector<v1::Move> moves,
                           WithContext(name, level.game->ReadMoves(file)));
    const ScriptedRun run =
        PlayScript(level, std::filesystem::path(name).filename(), moves);
    ARENA_RETURN_IF_ERROR(records_.Save(run.record).status());
    return PrintVerdict(Summarise(run.record), run.note, json());
  }

 private:
  std::string game_;
  LevelFlags level_;
  std::string moves_file_;
  RecordFolder records_;
};

}  // namespace

void AddGameCommands(CommandList& commands) {
  commands.Add<GamesCommand>(
      "games", "List the games, with their options and built-in bots");
  commands.Add<LevelCommand>("level", "Print a level file");
  commands.Add<SolveCommand>("solve", "Find the best play of a level, offline");
  commands.Add<VerifyCommand>("verify", "Referee a move file, offline");
}

}  // namespace botarena::client
