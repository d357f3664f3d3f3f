#include "client/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "sdk/games/catalog.h"
#include "sdk/games/players.h"
#include "sdk/games/support/text.h"

namespace botarena::client {
namespace {

void PrintGame(const Game& game) {
  const GameFacts& facts = game.facts();
  Print(facts.name, ": ", facts.summary);
  std::vector<std::vector<std::string>> rows = {
      {"  " + Counted(facts.seats, "seat"),
       absl::StrCat(facts.higher_is_better ? "higher" : "lower",
                    " scores win; clock ", facts.clock)}};
  for (const OptionSpec& option : facts.options) {
    rows.push_back(
        {absl::StrCat("  --set ", option.name, "=", option.DescribeValues()),
         absl::StrCat(option.help, " (", option.default_value, ")")});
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

class Games final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena games");
    DeclareJson(flags, json_);
  }

  absl::Status Run() override {
    for (const Game* game : AllGames()) {
      if (json_) {
        PrintGameJson(*game);
        continue;
      }
      if (game != AllGames().front()) Print();
      PrintGame(*game);
    }
    return absl::OkStatus();
  }

 private:
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> GamesCommand() { return std::make_unique<Games>(); }

}  // namespace botarena::client
