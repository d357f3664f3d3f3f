// The `json` protocol, from both sides. See docs/programs.md.
#pragma once

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "sdk/games/bot.h"
#include "sdk/games/line_protocol.h"

namespace botarena {

// The arena's side of a match of `game`, once the start has been sent.
// Before the first frame OnLine reads the handshake: a move that does not
// resign means that the program is ready.
std::unique_ptr<LineProtocol> OpenJsonProtocol(std::string game);

// The bot's side: plays one match, until the input ends or the bot resigns.
// Both descriptors must be blocking, and stay open.
absl::Status ServeJson(const BotFactory& make, int input_fd, int output_fd);

// The same over standard input and output. Whatever the bot itself prints
// becomes its log, and is never read as a move.
absl::Status PlayAsChild(const BotFactory& make);

}  // namespace botarena
