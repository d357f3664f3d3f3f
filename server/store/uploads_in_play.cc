#include "server/store/uploads_in_play.h"

#include "botarena/v1/submissions.pb.h"
#include "sdk/games/support/status.h"

namespace botarena::server {
namespace {

constexpr char kSelectPlayers[] =
    "SELECT account_id, bot, version, entry, v.id, recipe FROM versions v "
    "LEFT JOIN submissions ON version_id = v.id ";

absl::StatusOr<Player> ToPlayer(const Row& row) {
  Player player = {{.account_id = row.Long(0),
                    .bot = row.Text(1),
                    .version = row.Text(2),
                    .entry = static_cast<v1::Entry>(row.Int(3)),
                    .version_id = row.Long(4)}};
  if (player.entrant.entry != v1::ENTRY_UPLOAD) return player;
  const auto recipe = std::make_shared<work::Recipe>();
  if (!recipe->ParseFromString(row.Text(5))) {
    return absl::DataLossError("a submission's recipe is damaged");
  }
  player.recipe = recipe;
  return player;
}

}  // namespace

absl::StatusOr<std::vector<Player>> ReadUploadsInPlay(
    Sql& sql, const std::string& ladder) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(
          absl::StrCat(kSelectPlayers,
                       "WHERE v.id IN (SELECT MAX(version_id) FROM versions w "
                       "JOIN submissions ON version_id = w.id "
                       "WHERE ladder = ?1 AND state = ?2 GROUP BY bot) "
                       "AND LOWER(bot) NOT IN (SELECT folded_bot "
                       "FROM withdrawals WHERE ladder = ?1) ORDER BY v.id"),
          {ladder, v1::Submission::STATE_ACTIVE}));
  std::vector<Player> players;
  for (const Row& row : rows) {
    ARENA_ASSIGN_OR_RETURN(players.emplace_back(), ToPlayer(row));
  }
  return players;
}

absl::StatusOr<Player> ReadPlayer(Sql& sql, int64_t version_id) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(absl::StrCat(kSelectPlayers, "WHERE v.id = ?1"), {version_id}));
  if (rows.empty()) return absl::DataLossError("the database has lost a bot");
  return ToPlayer(rows[0]);
}

absl::StatusOr<std::string> ReadArtifact(Sql& sql,
                                         const std::string& submission_id) {
  ARENA_ASSIGN_OR_RETURN(const Rows rows,
                         sql.Query("SELECT artifact FROM submission_files "
                                   "WHERE id = ?1 AND artifact IS NOT NULL",
                                   {submission_id}));
  if (rows.empty()) return absl::NotFoundError("there is no such build");
  return rows[0].Text(0);
}

}  // namespace botarena::server
