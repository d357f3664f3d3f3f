#include "server/store/uploads_in_play.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "botarena/v1/submissions.pb.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "server/worker/toolbox.h"

namespace botarena::server {
namespace {

constexpr char kSelectPlayers[] =
    "SELECT account_id, bot, version, entry, v.id, recipe, "
    "(SELECT COUNT(*) FROM withdrawals w "
    "WHERE w.ladder = v.ladder AND folded_bot = LOWER(bot)), by_owner "
    "FROM versions v LEFT JOIN submissions s ON s.version_id = v.id ";

absl::StatusOr<std::vector<Player>> ReadPlayers(
    Sql& sql, const char* conditions, const std::vector<Value>& arguments) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(absl::StrCat(kSelectPlayers, conditions), arguments));
  std::vector<Player> players;
  for (const Row& row : rows) {
    Player& player = players.emplace_back();
    player.entrant = {.account_id = row.Long(0),
                      .bot = row.Text(1),
                      .version = row.Text(2),
                      .entry = static_cast<v1::Entry>(row.Int(3)),
                      .version_id = row.Long(4),
                      .by_owner = row.Int(7) != 0};
    player.withdrawn = row.Int(6) > 0;
    if (player.entrant.entry != v1::ENTRY_UPLOAD) continue;
    ARENA_ASSIGN_OR_RETURN(work::Recipe recipe, ToRecipe(row.Text(5)));
    player.tools = ToolsToRun(recipe);
    player.recipe = std::make_shared<work::Recipe>(std::move(recipe));
  }
  std::ranges::sort(players, {}, [](const Player& player) {
    return player.entrant.version_id;
  });
  return players;
}

}  // namespace

absl::StatusOr<work::Recipe> ToRecipe(const std::string& stored) {
  work::Recipe recipe;
  if (recipe.ParseFromString(stored)) return recipe;
  return absl::DataLossError("a submission's recipe is damaged");
}

absl::StatusOr<std::vector<Player>> ReadUploadsInPlay(Sql& sql,
                                                      const std::string& ladder,
                                                      int64_t account_id) {
  // "|| ''" and "+ 0" leave one index to begin with.
  ARENA_ASSIGN_OR_RETURN(
      std::vector<Player> players,
      account_id == kNoAccount
          ? ReadPlayers(sql, "WHERE ladder || '' = ?1 AND state = ?2",
                        {ladder, v1::Submission::STATE_ACTIVE})
          : ReadPlayers(sql,
                        "WHERE ladder = ?1 AND state + 0 = ?2 "
                        "AND account_id = ?3",
                        {ladder, v1::Submission::STATE_ACTIVE, account_id}));
  std::erase_if(players, [](const Player& player) { return player.withdrawn; });
  return players;
}

absl::StatusOr<Player> ReadPlayer(Sql& sql, int64_t version_id) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<Player> players,
                         ReadPlayers(sql, "WHERE v.id = ?1", {version_id}));
  if (!players.empty()) return players[0];
  return absl::DataLossError("the database has lost a bot");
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

absl::StatusOr<Picks> ReadPicks(Sql& sql, const std::string& ladder) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT account_id, bot FROM picks WHERE ladder = ?1",
                {ladder}));
  Picks picks;
  for (const Row& row : rows) picks[row.Long(0)] = row.Text(1);
  return picks;
}

absl::Status SetPick(Sql& sql, const std::string& ladder, int64_t account_id,
                     const std::string& bot) {
  ARENA_RETURN_IF_ERROR(
      sql.Run("DELETE FROM picks WHERE ladder = ?1 AND account_id = ?2",
              {ladder, account_id}));
  if (bot.empty()) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(
      const std::vector<Player> uploads,
      ReadPlayers(sql,
                  "WHERE ladder = ?1 AND account_id = ?2 AND LOWER(bot) = ?3 "
                  "AND state <> ?4 LIMIT 1",
                  {ladder, account_id, absl::AsciiStrToLower(bot),
                   v1::Submission::STATE_FAILED}));
  if (uploads.empty() || uploads[0].withdrawn) {
    return absl::NotFoundError(absl::StrCat("you have no upload called ",
                                            Quoted(bot), " that can play on ",
                                            ladder, "; see `arena status`"));
  }
  return sql.Run("INSERT INTO picks VALUES (?1, ?2, ?3)",
                 {ladder, account_id, uploads[0].entrant.bot});
}

absl::Status AddFinalist(Sql& sql, int64_t round_id, int64_t version_id) {
  return sql.Run("INSERT INTO finalists VALUES (?1, ?2, 0)",
                 {round_id, version_id});
}

absl::StatusOr<std::vector<Player>> ReadFinalists(Sql& sql, int64_t round_id) {
  return ReadPlayers(
      sql,
      "WHERE v.id IN (SELECT version_id FROM finalists WHERE round_id = ?1)",
      {round_id});
}

}  // namespace botarena::server
