#include "server/engine/game_loading.h"

#include "sdk/match/own_games/check.h"
#include "sdk/process/archive/archive.h"
#include "server/store/games.h"
#include "server/worker/build.h"
#include "server/worker/game_sandbox.h"

namespace botarena::server {
namespace {

absl::Status CheckQuickly(const Ladder& ladder) {
  const KeptGame& kept = *ladder.kept_game;
  const std::string& name = kept.game.facts().name;
  const CheckReport report =
      CheckGame(kept.game, kept.source.files,
                {.setup = ladder.OwnSetup(), .is_quick = true});
  const Severity severity =
      report.is_playable ? Severity::kWarning : Severity::kError;
  for (const Finding& finding : report.findings) {
    if (!finding.is_fault) continue;
    Log(severity, name, ": with ", finding.trial, ": ", finding.text);
    LogLines(severity, name, finding.log);
  }
  if (report.is_playable) return absl::OkStatus();
  return Invalid(
      "its referee cannot play a match; `arena check` says what to mend");
}

absl::Status LoadOwnGame(const Ladder& ladder, const Config& config,
                         Store& store,
                         const std::shared_ptr<WorkerHost>& host) {
  KeptGame& kept = *ladder.kept_game;
  const std::string& version = kept.game.facts().version;
  ARENA_ASSIGN_OR_RETURN(std::optional<std::string> built,
                         ReadBuiltGame(store, version));
  const bool builds = !built && !kept.game.file().build.empty();
  if (builds) {
    Log(Severity::kInfo, "building ", kept.game.facts().name);
    ARENA_ASSIGN_OR_RETURN(built,
                           BuildGame(kept, config.build_allowance, *host));
  }
  ARENA_ASSIGN_OR_RETURN(
      const Files files,
      built ? UnpackFiles(*built, kBuildLimits) : kept.source.files);
  ARENA_RETURN_IF_ERROR(
      RunInSandbox(kept.game, files, config.referee_allowance, host));
  ARENA_RETURN_IF_ERROR(CheckQuickly(ladder));
  ARENA_ASSIGN_OR_RETURN(const bool is_stored, HasGame(store, version));
  if (is_stored) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(const std::string packed,
                         PackFiles(kept.source.files));
  return store.WriteAndWait(
      [&](Sql& sql) { return AddGame(sql, kept, packed, built); });
}

}  // namespace

absl::Status LoadOwnGames(const std::vector<Ladder>& ladders,
                          const Config& config, Store& store) {
  std::shared_ptr<WorkerHost> host;
  for (const Ladder& ladder : ladders) {
    if (!ladder.kept_game || std::exchange(ladder.kept_game->is_hosted, true))
      continue;
    const std::string context = "the game of the ladder " + ladder.name;
    if (host == nullptr) {
      ARENA_ASSIGN_OR_RETURN(
          host,
          WithContext(context + " needs a sandbox for its referee",
                      WorkerHost::Open({config.toolchains, config.secrets})));
    }
    ARENA_RETURN_IF_ERROR(
        WithContext(context, LoadOwnGame(ladder, config, store, host)));
  }
  return absl::OkStatus();
}

}  // namespace botarena::server
