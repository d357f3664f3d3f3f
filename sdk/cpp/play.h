// Plays a bot's matches on a server.
#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "sdk/cpp/client.h"
#include "sdk/games/bot.h"

namespace botarena {

struct PlayOptions {
  v1::Join join;
  // Each may be empty. A result comes exactly once.
  std::function<void(const v1::Start&)> on_start;
  std::function<void(const v1::Result&)> on_result;
  // A sentence about a dropped move or a dropped stream.
  std::function<void(const std::string&)> on_notice;
  // Leaves, which ends the bot's running seats as `disconnected`.
  std::stop_token stop;
};

// Returns when the last match is over. Each seat gets a bot of its own, and all
// think on the calling thread, in turn. A dropped stream is resumed, for up to
// 30 s, without the bots noticing. If the server restarts within a minute, the
// remaining matches are played then. `client` must have a token.
absl::Status Play(const Client& client, const BotFactory& bots,
                  const PlayOptions& options);

}  // namespace botarena
