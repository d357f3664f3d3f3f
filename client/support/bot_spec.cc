#include "client/support/bot_spec.h"

#include <set>

#include "absl/strings/match.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/games/players.h"
#include "sdk/match/child_bot.h"

namespace botarena::client {

absl::StatusOr<std::string> ReferenceBotOf(const Game& game) {
  if (PlayersOf(game).solver() != nullptr) return kReferenceBot;
  return FillerBotOf(game);
}

absl::StatusOr<std::string> FillerBotOf(const Game& game) {
  if (const BuiltinBot* filler = PlayersOf(game).filler())
    return kBuiltinPrefix + filler->name;
  return Invalid(game.facts().name,
                 " has no bot of its own, so give a --bot for every seat, or "
                 "add one under [bots] in game.toml");
}

absl::StatusOr<BotSpec> ParseBot(const Game& game, const std::string& spec,
                                 const std::stop_token& stop) {
  if (absl::StartsWithIgnoreCase(spec, kBuiltinPrefix)) {
    ARENA_ASSIGN_OR_RETURN(const BuiltinBot* bot, FindBuiltinBot(game, spec));
    return BotSpec{{.name = kBuiltinPrefix + bot->name,
                    .make = bot->make,
                    .exempt_from_clock = true},
                   {},
                   spec};
  }
  ARENA_ASSIGN_OR_RETURN(const BotCommand command, ParseBotCommand(game, spec));
  return BotSpec{{Printable(spec, 1000), ChildBots(game, command, stop)},
                 command.words,
                 spec};
}

absl::StatusOr<std::vector<BotSpec>> ParseBots(
    const Game& game, const std::vector<std::string>& specs,
    const std::stop_token& stop) {
  std::vector<BotSpec> bots;
  for (const std::string& spec : specs) {
    ARENA_ASSIGN_OR_RETURN(bots.emplace_back(), ParseBot(game, spec, stop));
  }
  NameCopies(bots);
  return bots;
}

void NameCopies(std::vector<BotSpec>& bots) {
  std::set<std::string> taken;
  for (BotSpec& bot : bots) {
    const std::string name = bot.seat.name;
    for (int copy = 2; !taken.insert(bot.seat.name).second; ++copy)
      bot.seat.name = absl::StrCat(name, "#", copy);
  }
}

}  // namespace botarena::client
