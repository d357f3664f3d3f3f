#include "sdk/cpp/run_bot.h"

#include <filesystem>
#include <iostream>

#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/interrupt.h"
#include "sdk/cli/join_flags.h"
#include "sdk/cli/program_files.h"
#include "sdk/cli/report.h"
#include "sdk/cpp/logins.h"
#include "sdk/cpp/play.h"
#include "sdk/match/json_protocol.h"

namespace botarena {
namespace {

absl::Status PlayOnServer(const std::string& server, const std::string& game,
                          const std::string& ladder_name, JoinFlags flags,
                          const BotFactory& bots) {
  if (flags.version.empty()) flags.version = HashOfProgram({"/proc/self/exe"});
  ARENA_ASSIGN_OR_RETURN(Client client, Client::Connect(server));
  ARENA_ASSIGN_OR_RETURN(const v1::Ladder ladder,
                         FindLadder(client, ladder_name));
  if (ladder.game() != game &&
      !(ladder.has_own_game() && game == kTextProtocol)) {
    return Invalid("this bot plays only ", game, ", and ",
                   Printable(ladder.name()), " is for ",
                   Printable(ladder.game()));
  }
  ARENA_ASSIGN_OR_RETURN(const v1::Join join, flags.ToJoin(ladder));
  ARENA_RETURN_IF_ERROR(client.SignIn());
  return Play(
      client, bots,
      {.join = join,
       .on_result =
           [](const v1::Result& result) {
             std::cout << Printable(result.match().id()) << "  "
                       << DescribeMatch(result.match()) << '\n'
                       << std::flush;
           },
       .on_notice =
           [](const std::string& notice) { std::cerr << notice << '\n'; },
       .stop = Interruption()});
}

}  // namespace

int RunBot(int argc, char** argv, const std::string& game,
           const BotFactory& bots) {
  const std::string program = std::filesystem::path(argv[0]).filename();
  if (const std::string protocol = Environment("ARENA_PROTOCOL");
      protocol == kJsonProtocol || protocol == kTextProtocol) {
    return ExitStatus(program, PlayAsChild(bots));
  }
  std::string server;
  std::string ladder = game;
  JoinFlags join = {.name = program};
  Flags flags(program, "A bot that plays " + game + " on Bot Arena.");
  flags.Example(program + " --name hopper --matches 10");
  DeclareServer(flags, server);
  flags.Text("--ladder", "NAME", ladder, "Where to play (" + game + ")");
  flags.Text("--name", "NAME", join.name, "The bot's name (" + program + ")");
  join.Declare(flags);
  if (const std::optional<int> status = flags.Parse(argc, argv)) return *status;
  return ExitStatus(program, PlayOnServer(server, game, ladder, join, bots));
}

}  // namespace botarena
