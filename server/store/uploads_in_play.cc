#include "server/store/uploads_in_play.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "botarena/v1/submissions.pb.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/config/toolbox.h"

namespace botarena::server {
namespace {

constexpr char kSelectUploadedBots[] =
    "SELECT COALESCE(account_id, 0), bot, version, entry, v.id, recipe, "
    "set_aside_in + COALESCE((SELECT deleted FROM accounts a WHERE a.id = "
    "account_id), 0) + (SELECT COUNT(*) FROM withdrawals w "
    "WHERE w.ladder = v.ladder AND folded_bot = LOWER(bot)), by_owner "
    "FROM versions v LEFT JOIN submissions s ON s.version_id = v.id ";

absl::StatusOr<std::vector<UploadedBot>> ReadUploadedBots(
    Sql& sql, const char* conditions, const std::vector<Value>& arguments) {
  ARENA_ASSIGN_OR_RETURN(
      const auto rows,
      sql.Select<int64_t, std::string, std::string, v1::Entry, int64_t,
                 std::optional<work::Recipe>, bool, bool>(
          absl::StrCat(kSelectUploadedBots, conditions), arguments));
  std::vector<UploadedBot> bots;
  for (const auto& [account_id, name, version, entry, id, recipe, withdrawn,
                    by_owner] : rows) {
    UploadedBot& bot = bots.emplace_back();
    bot.entrant = {account_id, name, version, entry, id, by_owner};
    bot.withdrawn = withdrawn;
    if (!recipe) continue;
    bot.tools = ToolsToRun(*recipe);
    bot.recipe = std::make_shared<work::Recipe>(*recipe);
  }
  std::ranges::sort(
      bots, {}, [](const UploadedBot& bot) { return bot.entrant.version_id; });
  return bots;
}

}  // namespace

absl::StatusOr<std::vector<UploadedBot>> ReadUploadsInPlay(
    Sql& sql, const std::string& ladder, int64_t account_id) {
  // "|| ''" and "+ 0" keep the planner from the wrong index.
  ARENA_ASSIGN_OR_RETURN(
      std::vector<UploadedBot> bots,
      account_id == kNoAccount
          ? ReadUploadedBots(sql, "WHERE ladder || '' = ?1 AND state = ?2",
                             {ladder, v1::Submission::STATE_ACTIVE})
          : ReadUploadedBots(
                sql,
                "WHERE ladder = ?1 AND state + 0 = ?2 "
                "AND account_id = ?3",
                {ladder, v1::Submission::STATE_ACTIVE, account_id}));
  std::erase_if(bots, [](const UploadedBot& bot) { return bot.withdrawn; });
  return bots;
}

absl::StatusOr<UploadedBot> ReadUploadedBot(Sql& sql, int64_t version_id) {
  ARENA_ASSIGN_OR_RETURN(
      const std::vector<UploadedBot> bots,
      ReadUploadedBots(sql, "WHERE v.id = ?1", {version_id}));
  if (!bots.empty()) return bots[0];
  return absl::DataLossError("the database has lost a bot");
}

absl::StatusOr<std::string> ReadArtifact(Sql& sql,
                                         const std::string& submission_id) {
  ARENA_ASSIGN_OR_RETURN(
      auto artifact, sql.SelectValue<Blob>(
                         "SELECT artifact FROM submission_files WHERE id = ?1",
                         {submission_id}));
  if (!artifact) return absl::NotFoundError("there is no such build");
  return std::move(artifact->bytes);
}

absl::StatusOr<Picks> ReadPicks(Sql& sql, const std::string& ladder) {
  ARENA_ASSIGN_OR_RETURN(
      const auto rows,
      sql.Select<int64_t, std::string>(
          "SELECT account_id, bot FROM picks WHERE ladder = ?1", {ladder}));
  Picks picks;
  for (const auto& [account_id, bot] : rows) picks[account_id] = bot;
  return picks;
}

absl::Status SetPick(Sql& sql, const std::string& ladder, int64_t account_id,
                     const std::string& bot) {
  ARENA_RETURN_IF_ERROR(
      sql.Run("DELETE FROM picks WHERE ladder = ?1 AND account_id = ?2",
              {ladder, account_id}));
  if (bot.empty()) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(
      const std::vector<UploadedBot> uploads,
      ReadUploadedBots(
          sql,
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
  return sql.Run(
      "INSERT INTO finalists VALUES (?1, ?2, 0) ON CONFLICT DO NOTHING",
      {round_id, version_id});
}

absl::Status RemoveFinalist(Sql& sql, int64_t round_id, int64_t version_id) {
  return sql.Run(
      "DELETE FROM finalists WHERE round_id = ?1 AND version_id = ?2",
      {round_id, version_id});
}

absl::StatusOr<std::vector<UploadedBot>> ReadFinalists(Sql& sql,
                                                       int64_t round_id) {
  return ReadUploadedBots(
      sql,
      "WHERE v.id IN (SELECT version_id FROM finalists WHERE round_id = ?1)",
      {round_id});
}

}  // namespace botarena::server
