#include "server/store/submissions.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "server/store/rounds.h"
#include "server/store/uploads_in_play.h"
#include "server/support/calendar.h"
#include "server/worker/toolbox.h"

namespace botarena::server {
namespace {

using v1::Submission;

constexpr char kSelectSubmissions[] =
    "SELECT v.id, s.id, v.ladder, v.bot, v.created, s.recipe, s.state, "
    "(SELECT COUNT(*) FROM withdrawals w "
    "WHERE w.ladder = v.ladder AND w.folded_bot = LOWER(v.bot)), "
    "s.built, s.attempts, s.trouble "
    "FROM submissions s JOIN versions v ON v.id = s.version_id ";

absl::StatusOr<StoredSubmission> ToSubmission(const Row& row) {
  ARENA_ASSIGN_OR_RETURN(const work::Recipe recipe, ToRecipe(row.Text(5)));
  auto state = static_cast<Submission::State>(row.Int(6));
  if (row.Long(7) > 0 && state != Submission::STATE_FAILED) {
    state = Submission::STATE_WITHDRAWN;
  }
  const bool built = row.Int(8) != 0;
  if (built && state == Submission::STATE_QUEUED) {
    state = Submission::STATE_BUILDING;
  }
  const bool runs_next = built || state == Submission::STATE_ACTIVE;
  StoredSubmission stored = {
      .version_id = row.Long(0),
      .tools = runs_next ? ToolsToRun(recipe) : ToolsToBuild(recipe),
      .mishaps = row.Int(9),
      .trouble = row.Text(10)};
  Submission& summary = stored.summary;
  summary.set_id(row.Text(1));
  summary.set_ladder(row.Text(2));
  summary.set_bot(row.Text(3));
  *summary.mutable_created() = ToTimestamp(row.Long(4));
  summary.set_language(recipe.language());
  summary.set_protocol(recipe.protocol());
  summary.set_state(state);
  summary.set_on_trial(built && state == Submission::STATE_BUILDING);
  return stored;
}

absl::Status CheckRoom(Sql& sql, const Limits& limits, int64_t account_id,
                       int64_t bytes) {
  ARENA_ASSIGN_OR_RETURN(
      const int64_t kept,
      sql.Number(
          "SELECT COALESCE(SUM(LENGTH(f.source)), 0) FROM versions v "
          "JOIN submissions s ON s.version_id = v.id "
          "JOIN submission_files f ON f.id = s.id WHERE v.account_id = ?1",
          {account_id}));
  if (kept + bytes <= int64_t{limits.uploads_mb_per_account} << 20)
    return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrCat(
      "an account's uploads may take ", limits.uploads_mb_per_account,
      " MiB together; the organiser can raise uploads_mb_per_account"));
}

}  // namespace

absl::Status AddSubmission(Sql& sql, const std::string& ladder,
                           const Limits& limits, Entrant entrant,
                           const work::Recipe& recipe, std::string source) {
  ARENA_RETURN_IF_ERROR(CheckOpen(sql, ladder));
  ARENA_RETURN_IF_ERROR(
      CheckRoom(sql, limits, entrant.account_id, std::ssize(source)));
  ARENA_RETURN_IF_ERROR(Enrol(sql, ladder, limits, entrant));
  ARENA_RETURN_IF_ERROR(sql.Run(
      "INSERT INTO submissions (id, version_id, state, recipe, attempts) "
      "VALUES (?1, ?2, ?3, ?4, 0)",
      {entrant.version, entrant.version_id, Submission::STATE_QUEUED,
       Blob{recipe.SerializeAsString()}}));
  return sql.Run("INSERT INTO submission_files (id, source) VALUES (?1, ?2)",
                 {entrant.version, Blob{std::move(source)}});
}

absl::StatusOr<std::vector<StoredSubmission>> ListSubmissions(
    Sql& sql, const SubmissionFilter& filter) {
  std::vector<Value> arguments = {filter.account_id, filter.before_version_id,
                                  filter.limit};
  std::string conditions = "WHERE v.account_id = ?1 AND v.id < ?2";
  const auto require = [&](const char* column, const std::string& value) {
    if (value.empty()) return;
    arguments.emplace_back(value);
    absl::StrAppend(&conditions, " AND ", column, " = ?", arguments.size());
  };
  require("s.id", filter.id);
  require("v.ladder", filter.ladder);
  require("LOWER(v.bot)", absl::AsciiStrToLower(filter.bot));
  ARENA_ASSIGN_OR_RETURN(const Rows rows,
                         sql.Query(absl::StrCat(kSelectSubmissions, conditions,
                                                " ORDER BY v.id DESC LIMIT ?3"),
                                   arguments));
  std::vector<StoredSubmission> submissions;
  for (const Row& row : rows) {
    ARENA_ASSIGN_OR_RETURN(submissions.emplace_back(), ToSubmission(row));
  }
  return submissions;
}

absl::StatusOr<std::string> ReadBuildLog(Sql& sql, const std::string& id) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT build_log FROM submission_files WHERE id = ?1", {id}));
  return rows.empty() ? "" : RepairUtf8(rows[0].Text(0));
}

}  // namespace botarena::server
