// Plays a built-in bot over the json protocol: served_builtin GAME builtin:NAME
#include <unistd.h>

#include <iostream>

#include "sdk/base/status.h"
#include "sdk/games/catalog.h"
#include "sdk/games/players.h"
#include "sdk/match/json_protocol.h"

namespace botarena {
namespace {

absl::Status Serve(int argc, char** argv) {
  if (argc != 3) return Invalid("usage: served_builtin GAME builtin:NAME");
  ARENA_ASSIGN_OR_RETURN(const Game* game, FindGame(argv[1]));
  ARENA_ASSIGN_OR_RETURN(const BuiltinBot* bot, FindBuiltinBot(*game, argv[2]));
  return ServeJson(bot->make, STDIN_FILENO, STDOUT_FILENO);
}

}  // namespace
}  // namespace botarena

int main(int argc, char** argv) {
  const absl::Status status = botarena::Serve(argc, argv);
  if (!status.ok()) std::cerr << status.message() << '\n';
  return status.ok() ? 0 : 1;
}
