// Real child processes for tests.
#pragma once

#include <string>

#include "sdk/match/child_bot.h"
#include "tests/support/spawn.h"

namespace botarena::test {

// The path of a program built from tests/bots/.
inline std::string BotProgram(const std::string& name) {
  return ProgramPath("bots/" + name);
}

inline BotCommand Shell(const std::string& script,
                        const std::string& protocol = "json") {
  return {protocol, {"sh", "-c", script}};
}

}  // namespace botarena::test
