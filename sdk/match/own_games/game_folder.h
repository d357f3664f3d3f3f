// A game folder on this host's disk.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>

#include "sdk/match/own_games/own_game.h"
#include "sdk/process/archive/file_tree.h"

namespace botarena {

inline constexpr FileLimits kGameFolderLimits = {.bytes = 128 << 20,
                                                 .files = 20'000};

// The last part of its whole path.
std::string NameOfFolder(const std::filesystem::path& folder);

// Whether a game that a user has named is a folder, and not a built-in game.
bool NamesFolder(absl::string_view game);

// All that a server keeps of a game folder.
struct GameSource {
  // As in v1::GameInfo.
  std::string Version() const;
  // Also checks that the files which game.toml names are there.
  absl::StatusOr<GameFile> ReadFile() const;

  std::string folder_name;
  Files files;
};

// Leaves out hidden files, what the last local build made, and what `leave_out`
// picks.
absl::StatusOr<GameSource> ReadGameSource(const std::filesystem::path& folder,
                                          const LeaveOut& leave_out = nullptr);

// Runs programs in `folder`, which is absolute, outside any sandbox.
FolderRunner LocalRunner(std::filesystem::path folder);

// Reads game.toml alone. The game cannot play.
absl::StatusOr<std::shared_ptr<OwnGame>> ReadLocalGame(
    const std::filesystem::path& folder);

// A game whose programs run in `folder`, outside any sandbox. The folder is
// built first if it has changed, and `on_build_line` gets what that prints.
// `stop` ends the build, and the game's own bots.
absl::StatusOr<std::shared_ptr<OwnGame>> OpenLocalGame(
    const std::filesystem::path& folder,
    const std::function<void(absl::string_view)>& on_build_line,
    const std::stop_token& stop = {});

}  // namespace botarena
