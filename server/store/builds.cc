#include "server/store/builds.h"

#include "absl/strings/ascii.h"
#include "botarena/v1/submissions.pb.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/results.h"
#include "server/config/toolbox.h"
#include "server/store/rounds.h"
#include "server/support/calendar.h"

namespace botarena::server {
namespace {

using Submission = v1::Submission;

constexpr size_t kTrialErrorBytes = 4 << 10;

// Whether there was such an upload, in that step and with no lease.
absl::StatusOr<bool> TakeLease(Sql& sql, const BuildLease& lease, bool built) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows taken,
      sql.Query("UPDATE submissions SET state = ?2, server_id = ?3 "
                "WHERE id = ?1 AND state = ?4 AND built = ?5 RETURNING id",
                {lease.submission_id, Submission::STATE_BUILDING,
                 lease.server_id, Submission::STATE_QUEUED, int64_t{built}}));
  return !taken.empty();
}

// Leaves the upload queued. Returns whether the server held the lease.
absl::StatusOr<bool> EndLease(Sql& sql, const BuildLease& lease) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows ended,
      sql.Query(
          "UPDATE submissions SET state = ?3, server_id = NULL "
          "WHERE id = ?1 AND server_id = ?2 RETURNING id",
          {lease.submission_id, lease.server_id, Submission::STATE_QUEUED}));
  return !ended.empty();
}

absl::Status AppendToBuildLog(Sql& sql, const std::string& id,
                              const std::string& text) {
  return sql.Run(
      "UPDATE submission_files SET build_log = COALESCE(build_log, '') || ?2 "
      "WHERE id = ?1",
      {id, text});
}

absl::Status ReviseLadderOf(Sql& sql, const std::string& submission_id) {
  ARENA_ASSIGN_OR_RETURN(
      const auto ladder,
      sql.SelectValue<std::string>("SELECT ladder FROM versions v JOIN "
                                   "submissions s ON version_id = v.id "
                                   "WHERE s.id = ?1",
                                   {submission_id}));
  return ladder ? ReviseRounds(sql, *ladder) : absl::OkStatus();
}

absl::Status FailUpload(Sql& sql, const std::string& id,
                        const std::string& trouble) {
  ARENA_ASSIGN_OR_RETURN(
      const int64_t version_id,
      sql.Number("UPDATE submissions SET state = ?2, trouble = ?3 "
                 "WHERE id = ?1 RETURNING version_id",
                 {id, Submission::STATE_FAILED, trouble}));
  // A restored version has results, which must not stand for its name now.
  ARENA_RETURN_IF_ERROR(sql.Run(
      "UPDATE versions SET precedence = 0 WHERE id = ?1", {version_id}));
  ARENA_RETURN_IF_ERROR(ReviseLadderOf(sql, id));
  return sql.Run("UPDATE submission_files SET artifact = NULL WHERE id = ?1",
                 {id});
}

// Of the name's uploads that can play, the first in precedence stays active.
absl::Status Activate(Sql& sql, const std::string& id) {
  ARENA_RETURN_IF_ERROR(
      sql.Run("UPDATE submissions SET state = ?2, trouble = NULL WHERE id = ?1",
              {id, Submission::STATE_ACTIVE}));
  ARENA_ASSIGN_OR_RETURN(const auto active,
                         sql.SelectColumn<std::string>(
                             "SELECT s.id FROM submissions own "
                             "JOIN versions named ON named.id = own.version_id "
                             "JOIN versions v ON v.ladder = named.ladder "
                             "AND v.bot = named.bot "
                             "JOIN submissions s ON s.version_id = v.id "
                             "WHERE own.id = ?1 AND s.state + 0 = ?2 "
                             "ORDER BY v.precedence DESC",
                             {id, Submission::STATE_ACTIVE}));
  for (size_t i = 1; i < active.size(); ++i) {
    ARENA_RETURN_IF_ERROR(sql.Run(
        "UPDATE submissions SET state = ?2, replaced = ?3 WHERE id = ?1",
        {active[i], Submission::STATE_REPLACED, UnixMillis()}));
  }
  return absl::OkStatus();
}

std::string EndOfErrors(const std::vector<v1::LogEntry>& logs) {
  std::string errors;
  for (const v1::LogEntry& entry : logs) {
    if (entry.seat() == 0) errors += entry.text();
  }
  absl::StripTrailingAsciiWhitespace(&errors);
  if (errors.empty()) return "It wrote nothing to its standard error.\n";
  if (errors.size() > kTrialErrorBytes) {
    errors.erase(0, errors.size() - kTrialErrorBytes);
  }
  return absl::StrCat("The end of its standard error:\n", RepairUtf8(errors),
                      "\n");
}

}  // namespace

absl::StatusOr<std::vector<PendingBuild>> ReadPendingBuilds(Sql& sql) {
  using Build = PendingBuild;
  ARENA_ASSIGN_OR_RETURN(
      std::vector<Build> builds,
      sql.SelectInto(
          "SELECT s.id, ladder, bot, account_id, state = ?2, built, recipe, "
          "attempts, COALESCE(trouble, '') FROM submissions s "
          "JOIN versions v ON v.id = version_id WHERE state IN (?1, ?2) "
          "AND NOT EXISTS (SELECT 1 FROM withdrawals w "
          "WHERE w.ladder = v.ladder AND folded_bot = LOWER(bot)) "
          "ORDER BY attempts, version_id",
          {Submission::STATE_QUEUED, Submission::STATE_BUILDING},
          &Build::submission_id, &Build::ladder, &Build::bot,
          &Build::account_id, &Build::leased, &Build::on_trial, &Build::recipe,
          &Build::failures, &Build::trouble));
  for (Build& build : builds) {
    build.tools =
        build.on_trial ? ToolsToRun(build.recipe) : ToolsToBuild(build.recipe);
  }
  return builds;
}

absl::StatusOr<std::optional<work::Order::Build>> LeaseBuild(
    Sql& sql, const BuildLease& lease) {
  ARENA_ASSIGN_OR_RETURN(const bool taken,
                         TakeLease(sql, lease, /*built=*/false));
  if (!taken) return std::nullopt;
  ARENA_ASSIGN_OR_RETURN(
      auto rows,
      sql.Select<work::Recipe, Blob>(
          "SELECT recipe, source FROM submissions JOIN submission_files "
          "USING (id) WHERE id = ?1",
          {lease.submission_id}));
  if (rows.empty()) return absl::DataLossError("an upload has lost its source");
  work::Order::Build build;
  auto& [recipe, source] = rows[0];
  *build.mutable_recipe() = std::move(recipe);
  build.set_source(std::move(source.bytes));
  return build;
}

absl::StatusOr<std::optional<UploadedBot>> LeaseTrial(Sql& sql,
                                                      const BuildLease& lease) {
  ARENA_ASSIGN_OR_RETURN(const bool taken,
                         TakeLease(sql, lease, /*built=*/true));
  if (!taken) return std::nullopt;
  ARENA_ASSIGN_OR_RETURN(
      const int64_t version_id,
      sql.Number("SELECT version_id FROM submissions WHERE id = ?1",
                 {lease.submission_id}));
  return ReadUploadedBot(sql, version_id);
}

absl::Status FinishBuild(Sql& sql, const BuildLease& lease,
                         const work::Report::Built& built) {
  if (!built.fault().empty()) {
    return ReturnBuild(sql, lease, JobFailure{Printable(built.fault())});
  }
  ARENA_ASSIGN_OR_RETURN(const bool held, EndLease(sql, lease));
  if (!held) return absl::OkStatus();
  const std::string& id = lease.submission_id;
  ARENA_RETURN_IF_ERROR(sql.Run(
      "UPDATE submission_files SET build_log = ?2, artifact = ?3 WHERE id = ?1",
      {id, built.log(), Blob{built.artifact()}}));
  if (!built.succeeded()) return FailUpload(sql, id, "");
  return sql.Run("UPDATE submissions SET built = 1, attempts = 0 WHERE id = ?1",
                 {id});
}

absl::Status FinishTrial(Sql& sql, const BuildLease& lease,
                         const v1::Match& match,
                         const std::vector<v1::LogEntry>& logs) {
  ARENA_ASSIGN_OR_RETURN(const bool held, EndLease(sql, lease));
  if (!held) return absl::OkStatus();
  const std::string& id = lease.submission_id;
  const v1::SeatResult& seat = match.seats(0);
  if (seat.outcome() == v1::OUTCOME_FINISHED ||
      seat.outcome() == v1::OUTCOME_LOST) {
    return Activate(sql, id);
  }
  const std::string end =
      absl::StrCat(OutcomeName(seat.outcome()), " at frame ", seat.frame(),
                   " (", seat.reason(), ")");
  ARENA_RETURN_IF_ERROR(AppendToBuildLog(
      sql, id, absl::StrCat("Trial match ", match.id(), ": ", end, "\n")));
  ARENA_ASSIGN_OR_RETURN(
      const int64_t failed,
      sql.Number("UPDATE submissions SET failed_trials = failed_trials + 1, "
                 "attempts = 0 WHERE id = ?1 RETURNING failed_trials",
                 {id}));
  if (failed < kTrialMatches) return absl::OkStatus();
  ARENA_RETURN_IF_ERROR(AppendToBuildLog(sql, id, EndOfErrors(logs)));
  return FailUpload(
      sql, id,
      absl::StrCat("it failed all ", kTrialMatches, " trial matches: ", end));
}

absl::Status ReturnBuild(Sql& sql, const BuildLease& lease,
                         const std::optional<JobFailure>& failure) {
  ARENA_ASSIGN_OR_RETURN(const bool held, EndLease(sql, lease));
  if (!held || !failure) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(
      const int64_t strikes,
      sql.Number(
          "UPDATE submissions SET attempts = attempts + 1, trouble = ?2, "
          "strikes = strikes + ?3 WHERE id = ?1 RETURNING strikes",
          {lease.submission_id, failure->cause, int64_t{failure->is_strike}}));
  if (strikes < kStrikesToBlame) return absl::OkStatus();
  return FailUpload(sql, lease.submission_id,
                    absl::StrCat("it made ", strikes, " trial matches void (",
                                 failure->cause, ")"));
}

absl::Status Restore(Sql& sql, const std::string& submission_id) {
  ARENA_ASSIGN_OR_RETURN(
      const int64_t version_id,
      sql.Number("UPDATE submissions SET state = ?2, built = 0, attempts = 0, "
                 "failed_trials = 0, strikes = 0 "
                 "WHERE id = ?1 AND state IN (?3, ?4) RETURNING version_id",
                 {submission_id, Submission::STATE_QUEUED,
                  Submission::STATE_REPLACED, Submission::STATE_ACTIVE}));
  if (version_id == 0) {
    return absl::FailedPreconditionError(
        "only an upload that has played can be restored");
  }
  ARENA_RETURN_IF_ERROR(GivePrecedence(sql, version_id));
  ARENA_RETURN_IF_ERROR(ReviseLadderOf(sql, submission_id));
  ARENA_ASSIGN_OR_RETURN(const int64_t has_files,
                         sql.Number("SELECT COUNT(*) FROM submission_files "
                                    "WHERE id = ?1 AND artifact IS NOT NULL",
                                    {submission_id}));
  return has_files > 0 ? Activate(sql, submission_id) : absl::OkStatus();
}

absl::StatusOr<bool> GetReadyToPlay(Sql& sql, int64_t version_id) {
  ARENA_ASSIGN_OR_RETURN(
      const auto rows,
      sql.Select<Submission::State, bool>(
          "SELECT state, artifact IS NOT NULL FROM submissions JOIN "
          "submission_files USING (id) WHERE version_id = ?1",
          {version_id}));
  if (rows.empty() || std::get<0>(rows[0]) == Submission::STATE_FAILED)
    return absl::FailedPreconditionError(
        "an upload that has failed cannot play");
  const auto [state, has_files] = rows[0];
  if (state != Submission::STATE_REPLACED)
    return state == Submission::STATE_ACTIVE;
  ARENA_RETURN_IF_ERROR(
      has_files
          ? sql.Run(
                "UPDATE submissions SET replaced = ?2 WHERE version_id = ?1",
                {version_id, UnixMillis()})
          : sql.Run("UPDATE submissions SET state = ?2, built = 0, attempts = "
                    "0, failed_trials = 0, strikes = 0 WHERE version_id = ?1",
                    {version_id, Submission::STATE_QUEUED}));
  return has_files;
}

absl::StatusOr<bool> DropReplacedBuild(Sql& sql, int64_t time) {
  ARENA_ASSIGN_OR_RETURN(
      const auto replaced,
      sql.SelectValue<std::string>(
          "UPDATE submissions SET replaced = NULL WHERE id = (SELECT id "
          "FROM submissions WHERE state + 0 = ?1 AND replaced < ?2 AND NOT "
          "EXISTS ("
          "SELECT 1 FROM finalists f JOIN rounds r ON r.id = f.round_id "
          "WHERE f.version_id = submissions.version_id AND (r.number > 0 OR "
          "r.frozen IS NULL)) LIMIT 1) "
          "RETURNING id",
          {Submission::STATE_REPLACED, time}));
  if (!replaced) return false;
  ARENA_RETURN_IF_ERROR(
      sql.Run("UPDATE submission_files SET artifact = NULL WHERE id = ?1",
              {*replaced}));
  return true;
}

}  // namespace botarena::server
