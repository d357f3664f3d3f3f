#include "client/support/game_spec.h"

#include <filesystem>

#include "client/support/output.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/child_bot.h"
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
  const absl::StatusOr<Variant> variant = FindVariant(spec);
  if (variant.ok()) return SharedGame(SharedGame(), variant->game);
  std::error_code absent;
  if (!exists(std::filesystem::path(spec) / kGameFileName, absent))
    return variant.status();
  return Invalid(variant.status().message(), "; for the folder, write ./",
                 Printable(spec));
}

Variant VariantFor(const std::string& spec, const Game& game,
                   const std::vector<std::string>& bots) {
  Variant variant = FindVariant(spec).value_or(Variant());
  if (!variant.ladder.options.empty()) return variant;
  for (const TextProtocol& protocol : game.facts().protocols) {
    for (const std::string& bot : bots) {
      const absl::StatusOr<BotCommand> command = SplitBotCommand(game, bot);
      if (command.ok() && command->protocol == protocol.name)
        variant = FindVariant(protocol.ladder).value_or(variant);
    }
  }
  return variant;
}

absl::StatusOr<Variant> FindBuiltinGame(const std::string& spec) {
  if (!NamesFolder(spec)) return FindVariant(spec);
  return Invalid(
      "this command needs a built-in game; a folder's levels and "
      "bots are played with `arena match`");
}

}  // namespace botarena::client
