#include "client/support/game_spec.h"

#include <filesystem>

#include "client/support/output.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/own_games/game_folder.h"

namespace botarena::client {

absl::StatusOr<SharedGame> OpenGame(const std::string& spec,
                                    const std::stop_token& stop) {
  if (NamesFolder(spec)) return OpenGameFolder(spec, stop);
  return ReadGame(spec);
}

absl::StatusOr<std::shared_ptr<OwnGame>> OpenGameFolder(
    const std::string& folder, const std::stop_token& stop) {
  return OpenLocalGame(
      folder, [](absl::string_view line) { Note(Printable(line, 1000)); },
      stop);
}

absl::StatusOr<SharedGame> ReadGame(const std::string& spec) {
  if (NamesFolder(spec)) return ReadLocalGame(spec);
  absl::StatusOr<SharedGame> game = GameNamed(spec);
  std::error_code absent;
  if (game.ok() || !exists(std::filesystem::path(spec) / kGameFileName, absent))
    return game;
  return Invalid(game.status().message(), "; for the folder, write ./",
                 Printable(spec));
}

absl::StatusOr<const Game*> FindBuiltinGame(const std::string& spec) {
  if (!NamesFolder(spec)) return FindGame(spec);
  return Invalid(
      "this command needs a built-in game; a folder's levels and "
      "bots are played with `arena match`");
}

}  // namespace botarena::client
