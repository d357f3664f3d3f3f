// A game's built-in bots, solver and analysis. These live in a library of their
// own, apart from the rules.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "sdk/base/random.h"
#include "sdk/games/bot.h"
#include "sdk/games/game.h"

namespace botarena {

// A built-in bot sees only what any bot sees. It counts its budget in work, not
// time, so that it plays alike on every host.
struct BuiltinBot {
  // As in `builtin:NAME`.
  std::string name;
  std::string summary;
  BotFactory make;
  // Whether a server plays it unasked. A slow one would take its cores.
  bool is_baseline = true;
};

// As BotsOf, for a function that also draws random numbers. Each bot has one
// generator, seeded with its start's `random_seed`.
template <typename Answer, typename GameStart, typename GameFrame>
BotFactory RandomBotsOf(Answer (*play)(const GameStart&, const GameFrame&,
                                       Random&)) {
  struct Player {
    Answer Play(const GameFrame& frame) { return function(own, frame, random); }

    decltype(play) function;
    const GameStart& own;
    Random random;
  };
  return [play] {
    return std::make_unique<internal::TypedBot<GameStart, Player>>(
        [play](const GameStart& own, const v1::Start& start) {
          return std::make_unique<Player>(
              Player{play, own, Random(start.random_seed())});
        });
  };
}

// What a solver knows so far.
struct SolverProgress {
  // The score of the best play found, if any.
  std::optional<int> score;
  // The best score not ruled out.
  int bound = 0;
};

// A solver that stops early returns the best that it has.
struct SolverBudget {
  // With no time limit the solver does a fixed amount of work, and its answer
  // is the same on every host. That is how par is computed.
  std::optional<std::chrono::duration<double>> time_limit;
  int threads = 1;
  size_t memory_bytes = size_t{1} << 30;
  std::stop_token stop;
  // May be empty. Called from any of the solver's threads, one at a time.
  std::function<void(const SolverProgress&)> on_progress;
};

struct Solution {
  // The moves finish the level.
  std::vector<v1::Move> moves;
  int score = 0;
  // The best score not ruled out.
  int bound = 0;

  bool optimal() const { return score == bound; }
};

// A move after which the best reachable score was worse than before it.
struct Mistake {
  // The move's frame, counted from 1.
  int frame = 0;
  int best_before = 0;
  // Empty if the level could no longer be finished.
  std::optional<int> best_after;
  // A move that would have kept `best_before`.
  v1::Move better;
};

struct Players {
  // Null if there is no such bot. `name` is without the prefix.
  const BuiltinBot* Find(absl::string_view name) const {
    for (const BuiltinBot& bot : bots) {
      if (absl::EqualsIgnoreCase(bot.name, name)) return &bot;
    }
    return nullptr;
  }
  // The bot whose score is par, in a game of one seat. May be null.
  const BuiltinBot* solver() const { return Find("solver"); }
  // The bot that takes empty seats. May be null.
  const BuiltinBot* filler() const { return Find(filler_name); }

  // In a built-in game "solver", the reference bot, comes first, and there is
  // always a "random". An own game may have none.
  std::vector<BuiltinBot> bots;

  // May be empty. Sees the whole level, in the state before the first frame.
  // FailedPrecondition means that the level has no solution, and Unimplemented
  // that there is no solver for these options.
  std::function<absl::StatusOr<Solution>(const State&, const SolverBudget&)>
      solve;

  // May be empty. Judges `moves`, played from the state before the first frame.
  std::function<absl::StatusOr<std::vector<Mistake>>(
      const State&, absl::Span<const v1::Move> moves)>
      analyse;

  // The players of Game::EarlierRules, which compute the pars of its matches.
  const Players* earlier = nullptr;

  std::string filler_name = "greedy";
};

// Built-in bots are named with this prefix, which no account's bot can have.
inline constexpr char kBuiltinPrefix[] = "builtin:";

// The players for the rules version of `game`.
const Players& PlayersOf(const Game& game);

// `name` includes the prefix. The error lists the game's built-in bots.
absl::StatusOr<const BuiltinBot*> FindBuiltinBot(const Game& game,
                                                 absl::string_view name);

}  // namespace botarena
