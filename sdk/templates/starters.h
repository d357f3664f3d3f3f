// The starter bots and games, which `arena new` writes and the site offers.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "sdk/process/archive/file_tree.h"

namespace botarena {

struct Starter {
  // As they are spelled in sdk/templates.
  std::string language;
  // The game's name, or that of the ladder which the bot is for.
  std::string game;
  // For `json`, those of LANGUAGE/ and of LANGUAGE/GAME/, where
  // LANGUAGE/FILE.in stands in for a FILE that the game does not have. For a
  // text protocol, those of protocols/PROTOCOL/LANGUAGE/.
  Files files;
};

// Ignores letter case, and takes "c++" for "cpp". With no `protocol` it is
// json, unless the language has a starter only for the game's own. The error
// lists the valid names.
absl::StatusOr<Starter> FindStarter(absl::string_view language,
                                    absl::string_view game,
                                    absl::string_view protocol = "");

// The languages under starters/ in the files of a game's folder.
std::vector<std::string> StarterLanguagesIn(const Files& folder);
absl::StatusOr<Starter> FindStarterIn(const Files& folder,
                                      absl::string_view language,
                                      const std::string& game);

// A whole game folder, whose referee is in `language`. It has the files of
// games/EXAMPLE/, with those of its referees/LANGUAGE/ at the top.
absl::StatusOr<Files> FindExampleGame(absl::string_view example,
                                      absl::string_view language);

}  // namespace botarena
