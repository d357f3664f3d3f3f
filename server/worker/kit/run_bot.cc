// RunBot for an upload, which has no network and only ever speaks `json`.
#include "sdk/cpp/run_bot.h"

#include <cstdlib>
#include <iostream>

#include "sdk/match/json_protocol.h"

namespace botarena {

int RunBot(int /*argc*/, char** /*argv*/, const std::string& /*game*/,
           const BotFactory& bots) {
  const absl::Status played = PlayAsChild(bots);
  if (played.ok()) return EXIT_SUCCESS;
  std::cerr << played.message() << '\n';
  return EXIT_FAILURE;
}

}  // namespace botarena
