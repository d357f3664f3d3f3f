#include "server/store/builds.h"

#include "botarena/v1/submissions.pb.h"
#include "sdk/games/support/status.h"

namespace botarena::server {
namespace {

using Submission = v1::Submission;

// Otherwise one upload that breaks every worker could hold up a closing round.
constexpr int kMostAttempts = 10;

}  // namespace

absl::StatusOr<std::vector<PendingBuild>> ReadPendingBuilds(Sql& sql) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT s.id, ladder, account_id, state FROM submissions s "
                "JOIN versions v ON v.id = version_id "
                "WHERE state IN (?1, ?2) ORDER BY attempts, version_id",
                {Submission::STATE_QUEUED, Submission::STATE_BUILDING}));
  std::vector<PendingBuild> builds;
  for (const Row& row : rows) {
    builds.push_back({row.Text(0), row.Text(1), row.Long(2),
                      row.Int(3) == Submission::STATE_BUILDING});
  }
  return builds;
}

absl::StatusOr<std::optional<work::Order::Build>> LeaseBuild(
    Sql& sql, const std::string& server_id, const std::string& submission_id) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT recipe, source FROM submissions JOIN submission_files "
                "USING (id) WHERE id = ?1 AND state = ?2",
                {submission_id, Submission::STATE_QUEUED}));
  if (rows.empty()) return std::nullopt;
  work::Order::Build build;
  if (!build.mutable_recipe()->ParseFromString(rows[0].Text(0))) {
    return absl::DataLossError("a submission's recipe is damaged");
  }
  build.set_source(rows[0].Text(1));
  ARENA_RETURN_IF_ERROR(
      sql.Run("UPDATE submissions SET state = ?2, server_id = ?3, "
              "attempts = attempts + 1 WHERE id = ?1",
              {submission_id, Submission::STATE_BUILDING, server_id}));
  return build;
}

absl::Status FinishBuild(Sql& sql, const std::string& server_id,
                         const std::string& submission_id,
                         const work::Report::Built& built) {
  ARENA_ASSIGN_OR_RETURN(
      const int64_t attempts,
      sql.Number(
          "SELECT attempts FROM submissions WHERE id = ?1 AND server_id = ?2",
          {submission_id, server_id}));
  if (attempts == 0) return absl::OkStatus();

  Submission::State state =
      built.succeeded() ? Submission::STATE_ACTIVE : Submission::STATE_FAILED;
  std::string log = built.log();
  if (!built.fault().empty()) {
    const bool again = attempts < kMostAttempts;
    state = again ? Submission::STATE_QUEUED : Submission::STATE_FAILED;
    log = again ? ""
                : absl::StrCat("The arena's workers failed ", attempts,
                               " times to build this. Tell the organiser.\n");
  }
  ARENA_RETURN_IF_ERROR(sql.Run(
      "UPDATE submissions SET state = ?2, server_id = NULL WHERE id = ?1",
      {submission_id, state}));
  return sql.Run(
      "UPDATE submission_files SET build_log = ?2, artifact = ?3 WHERE id = ?1",
      {submission_id, log,
       state == Submission::STATE_ACTIVE ? Value(Blob{built.artifact()})
                                         : Value()});
}

}  // namespace botarena::server
