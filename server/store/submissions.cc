#include "server/store/submissions.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/config/toolbox.h"
#include "server/store/rounds.h"
#include "server/support/calendar.h"

namespace botarena::server {
namespace {

using v1::Submission;

constexpr char kSelectSubmissions[] =
    "SELECT v.id, v.account_id, s.id, v.ladder, v.bot, v.created, s.recipe, "
    "s.state, "
    "(SELECT COUNT(*) FROM withdrawals w "
    "WHERE w.ladder = v.ladder AND w.folded_bot = LOWER(v.bot)), "
    "s.built, s.attempts, COALESCE(s.trouble, '') "
    "FROM submissions s JOIN versions v ON v.id = s.version_id ";

StoredSubmission ToSubmission(int64_t version_id, int64_t account_id,
                              const std::string& id, const std::string& ladder,
                              const std::string& bot, int64_t created,
                              const work::Recipe& recipe,
                              Submission::State state, bool withdrawn,
                              bool built, int failures,
                              const std::string& trouble) {
  if (withdrawn && state != Submission::STATE_FAILED)
    state = Submission::STATE_WITHDRAWN;
  if (built && state == Submission::STATE_QUEUED) {
    state = Submission::STATE_BUILDING;
  }
  const bool runs_next = built || state == Submission::STATE_ACTIVE;
  StoredSubmission stored = {
      .version_id = version_id,
      .account_id = account_id,
      .tools = runs_next ? ToolsToRun(recipe) : ToolsToBuild(recipe),
      .failures = failures,
      .trouble = trouble};
  Submission& summary = stored.summary;
  summary.set_id(id);
  summary.set_ladder(ladder);
  summary.set_bot(bot);
  *summary.mutable_created() = ToTimestamp(created);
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
          "SELECT CAST(SUM(LENGTH(f.source)) AS BIGINT) FROM versions v "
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
  std::vector<Value> arguments = {filter.account_id.value_or(kNoAccount),
                                  filter.before_version_id, filter.limit};
  std::string conditions =
      absl::StrCat("WHERE v.account_id ", filter.account_id ? "=" : "<>",
                   " ?1 AND v.id < ?2");
  const auto require = [&](const char* column, const std::string& value) {
    if (value.empty()) return;
    arguments.emplace_back(value);
    absl::StrAppend(&conditions, " AND ", column, " = ?", arguments.size());
  };
  require("s.id", filter.id);
  require("v.ladder", filter.ladder);
  require("LOWER(v.bot)", absl::AsciiStrToLower(filter.bot));
  ARENA_ASSIGN_OR_RETURN(
      const auto rows,
      sql.Select<int64_t, int64_t, std::string, std::string, std::string,
                 int64_t, work::Recipe, Submission::State, bool, bool, int,
                 std::string>(absl::StrCat(kSelectSubmissions, conditions,
                                           " ORDER BY v.id DESC LIMIT ?3"),
                              arguments));
  std::vector<StoredSubmission> submissions;
  for (const auto& row : rows)
    submissions.push_back(std::apply(ToSubmission, row));
  return submissions;
}

absl::StatusOr<std::string> ReadBuildLog(Sql& sql, const std::string& id) {
  ARENA_ASSIGN_OR_RETURN(
      const auto log,
      sql.SelectValue<std::string>(
          "SELECT build_log FROM submission_files WHERE id = ?1", {id}));
  return RepairUtf8(log.value_or(""));
}

absl::StatusOr<std::string> ReadSource(Sql& sql, const std::string& id) {
  ARENA_ASSIGN_OR_RETURN(
      auto source,
      sql.SelectValue<Blob>("SELECT source FROM submission_files WHERE id = ?1",
                            {id}));
  if (source && !source->bytes.empty()) return std::move(source->bytes);
  return absl::NotFoundError("the arena has no source of an upload " +
                             Quoted(id));
}

absl::StatusOr<bool> HasUploads(Sql& sql, const std::string& ladder) {
  ARENA_ASSIGN_OR_RETURN(
      const int64_t uploads,
      sql.Number("SELECT COUNT(*) FROM submissions JOIN versions v "
                 "ON v.id = version_id WHERE ladder = ?1 AND state <> ?2 "
                 "AND LOWER(bot) NOT IN "
                 "(SELECT folded_bot FROM withdrawals WHERE ladder = ?1)",
                 {ladder, Submission::STATE_FAILED}));
  return uploads > 0;
}

}  // namespace botarena::server
