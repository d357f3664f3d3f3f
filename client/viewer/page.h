// One file of HTML that shows replays, and needs no server.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "sdk/base/json.h"
#include "sdk/games/game.h"

namespace botarena::client {

class Page {
 public:
  // An own game's `folder` has its images and its renderer. It may be empty.
  Page(const Game& game, std::string folder)
      : game_(game), folder_(std::move(folder)) {}

  // Takes the text of a Replay, and returns its index.
  int AddReplay(const std::string& json);

  // With a null `report`, the page shows its first replay. See page/report.js.
  absl::Status Write(const std::filesystem::path& path,
                     const std::string& title, const Json& report) const;

 private:
  const Game& game_;
  std::string folder_;
  // Each deflated, and in Base64.
  std::vector<std::string> replays_;
};

}  // namespace botarena::client
