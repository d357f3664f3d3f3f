// What a BOT on the command line means.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "sdk/games/game.h"
#include "sdk/match/local_match.h"

namespace botarena::client {

inline constexpr char kReferenceBot[] = "builtin:solver";
inline constexpr char kBotHelp[] = "builtin:NAME, or [PROTOCOL:]COMMAND";

struct BotSpec {
  // The seat's name is the BOT as it was typed.
  LocalSeat seat;
  // The program and its arguments; empty for a built-in bot.
  std::vector<std::string> words;
  // The BOT as it was typed.
  std::string text;
};

// The BOTs that play when none is named: the game's best, and the one for empty
// seats. An error if the game has no bot of its own.
absl::StatusOr<std::string> ReferenceBotOf(const Game& game);
absl::StatusOr<std::string> FillerBotOf(const Game& game);

// `stop` ends a program's process.
absl::StatusOr<BotSpec> ParseBot(const Game& game, const std::string& spec,
                                 const std::stop_token& stop);

// Each has a name of its own, as NameCopies gives.
absl::StatusOr<std::vector<BotSpec>> ParseBots(
    const Game& game, const std::vector<std::string>& specs,
    const std::stop_token& stop);

// Adds "#2", "#3" and so on to the later copies of a bot.
void NameCopies(std::vector<BotSpec>& bots);

}  // namespace botarena::client
