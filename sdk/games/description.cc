#include "sdk/games/description.h"

#include "sdk/games/players.h"

namespace botarena {

Json DescribeGame(const Game& game) {
  const GameFacts& facts = game.facts();
  Json json = {
      {"name", facts.name},    {"summary", facts.summary},
      {"seats", facts.seats},  {"higher_is_better", facts.higher_is_better},
      {"clock", facts.clock},  {"options", Json::array()},
      {"bots", Json::array()}, {"protocols", Json::array({kJsonProtocol})}};
  for (const OptionSpec& option : facts.options) {
    json["options"].push_back({{"name", option.name},
                               {"default", option.default_value},
                               {"values", option.DescribeValues()},
                               {"help", option.help}});
  }
  for (const BuiltinBot& bot : PlayersOf(game).bots) {
    json["bots"].push_back(kBuiltinPrefix + bot.name);
  }
  for (const TextProtocol& protocol : facts.protocols) {
    json["protocols"].push_back(protocol.name);
  }
  json["hidden_information"] =
      game.HidesLevel(Options::Resolve(facts.options, {}).value());
  json["frames_per_second"] = facts.frames_per_second;
  json["most_seats"] = facts.most_seats;
  json["default_protocol"] = facts.default_protocol;
  return json;
}

}  // namespace botarena
