// Game folders for tests.
#pragma once

#include <filesystem>
#include <string>

#include "tests/support/fixtures.h"

namespace botarena::test {

inline constexpr char kPatientClock[] = "60s,60s,60s,60s";
inline constexpr char kAuctionBots[] =
    "[bots]\nlow = './bidder.sh 1'\nhigh = './bidder.sh 9'\n";

// Copies tests/games/auction into `parent`, with a game.toml that ends in
// `more`. Returns its path.
inline std::string WriteAuction(const TemporaryFolder& parent,
                                const std::string& more = kAuctionBots) {
  const std::filesystem::path folder = parent.path() / "auction";
  std::filesystem::remove_all(folder);
  std::filesystem::copy(SourcePath("tests/games/auction"), folder);
  parent.Write("auction/game.toml", std::string(R"(
referee = "/usr/bin/python3 -S referee.py"
seats = [1, 8]
clock = "60s,60s,60s,60s"
options = { lots = 3, fragile = false }
)") + more);
  return folder;
}

}  // namespace botarena::test
