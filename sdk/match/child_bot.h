// Bots that are programs, spoken to over standard input and output. See
// docs/programs.md.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sdk/base/clock.h"
#include "sdk/games/bot.h"
#include "sdk/games/game.h"

namespace botarena {
namespace child {
class ProcessHost;
}

// The most that a program may print on standard output for one answer.
inline constexpr size_t kMaxOutputBytesPerFrame = 4 * 1024 * 1024;

// Logged with a move that a protocol makes for a program that has gone quiet.
inline constexpr char kSilenceNote[] =
    "the program fell silent, which ended its run; to exit would save the wait";

struct BotCommand {
  // "json", or one of the game's text protocols.
  std::string protocol = "json";
  // The program and its arguments.
  std::vector<std::string> words;
  // The absolute path of its working folder. Empty means this process's own.
  std::string folder;
};

// Reads "[PROTOCOL:]COMMAND".
absl::StatusOr<BotCommand> SplitBotCommand(const Game& game,
                                           absl::string_view spec);
// The same, and checks that the program can be run.
absl::StatusOr<BotCommand> ParseBotCommand(const Game& game,
                                           absl::string_view spec);

// The ARENA_PROTOCOL of a program that speaks `protocol`. It may be empty.
std::string AnnouncedProtocol(const std::string& protocol);

// Each bot starts the command in Begin and keeps the deadlines that its start
// and frames name. A failure is a resignation as CRASHED, TIMEOUT or
// ILLEGAL_MOVE, whose reason is fit for the public; standard error goes only to
// the moves' logs. The program and all that it started are killed when the bot
// resigns or is destroyed, and by `stop`, after which it resigns at once.
// `game` must outlive the bots.
BotFactory ChildBots(const Game& game, BotCommand command,
                     std::stop_token stop = {});

// One such bot, whose program `host` starts and ends. `without_clock` is its
// time for an answer that no clock limits.
std::unique_ptr<Bot> ChildBotIn(std::shared_ptr<child::ProcessHost> host,
                                const Game& game, std::string protocol,
                                std::optional<Duration> without_clock = {});

}  // namespace botarena
