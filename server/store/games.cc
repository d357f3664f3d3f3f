#include "server/store/games.h"

#include "sdk/base/text.h"
#include "sdk/process/archive/archive.h"
#include "server/store/database.h"
#include "server/store/rounds.h"

namespace botarena::server {

absl::Status AddGame(Sql& sql, const KeptGame& kept, const std::string& packed,
                     const std::optional<std::string>& built) {
  return sql.Run(
      "INSERT INTO games VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO NOTHING",
      {kept.game.facts().version, kept.source.folder_name, Blob{packed},
       built ? Value(Blob{*built}) : Value()});
}

absl::StatusOr<bool> HasGame(Sql& sql, const std::string& version) {
  return sql.Number("SELECT COUNT(*) FROM games WHERE version = ?1", {version});
}

absl::StatusOr<GameSource> ReadGame(Sql& sql, const std::string& version) {
  ARENA_ASSIGN_OR_RETURN(
      const auto rows,
      sql.Select<std::string, Blob>(
          "SELECT folder_name, files FROM games WHERE version = ?1",
          {version}));
  if (rows.empty())
    return absl::NotFoundError("no game has the version " + Quoted(version));
  const auto& [folder_name, packed] = rows[0];
  ARENA_ASSIGN_OR_RETURN(Files files,
                         UnpackFiles(packed.bytes, kGameFolderLimits));
  return GameSource{folder_name, std::move(files)};
}

absl::StatusOr<std::optional<std::string>> ReadBuiltGame(
    Sql& sql, const std::string& version) {
  ARENA_ASSIGN_OR_RETURN(
      auto built, sql.SelectValue<Blob>(
                      "SELECT built FROM games WHERE version = ?1", {version}));
  if (!built) return std::nullopt;
  return std::move(built->bytes);
}

absl::StatusOr<GameSource> ReadLastGameOf(const std::string& db,
                                          const std::string& ladder) {
  ARENA_ASSIGN_OR_RETURN(const std::unique_ptr<Sql> sql,
                         OpenDatabase(db, Access::kRead));
  ARENA_ASSIGN_OR_RETURN(const Round round, FindRound(*sql, ladder, 0));
  ARENA_ASSIGN_OR_RETURN(const auto setup, ReadOwnSetup(*sql, round.id));
  return ReadGame(*sql, setup ? setup->game_version() : "");
}

}  // namespace botarena::server
