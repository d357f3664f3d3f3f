// The queue of uploads that are still to be built, or to get through a trial
// match. A server leases one for the build, and again for each trial.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "botarena/v1/match.pb.h"
#include "botarena/work/work.pb.h"
#include "server/store/job_failure.h"
#include "server/store/uploads_in_play.h"

namespace botarena::server {

// An upload fails if its program breaks down in this many trial matches.
inline constexpr int kTrialMatches = 3;

struct PendingBuild {
  std::string submission_id;
  std::string ladder;
  std::string bot;
  int64_t account_id = 0;
  // Whether a server is building it or playing its trial.
  bool leased = false;
  bool on_trial = false;
  work::Recipe recipe;
  // What a worker needs for that step.
  Tools tools;
  // How often in a row the step has come to nothing, and the last cause.
  int failures = 0;
  std::string trouble;
};

struct BuildLease {
  std::string server_id;
  std::string submission_id;
};

// Oldest first, except that those which workers have failed at come last.
// Withdrawn names are left out.
absl::StatusOr<std::vector<PendingBuild>> ReadPendingBuilds(Sql& sql);

// The order, without its allowance. Empty if another server was quicker.
absl::StatusOr<std::optional<work::Order::Build>> LeaseBuild(
    Sql& sql, const BuildLease& lease);
// Empty if another server was quicker.
absl::StatusOr<std::optional<UploadedBot>> LeaseTrial(Sql& sql,
                                                      const BuildLease& lease);

// The rest do nothing unless the server still holds the lease.

// After a fault the upload is queued again, however many it has met with.
absl::Status FinishBuild(Sql& sql, const BuildLease& lease,
                         const work::Report::Built& built);

// For the transaction of a trial match that is not void, with the upload in its
// first seat. An upload that gets through takes its name's place.
absl::Status FinishTrial(Sql& sql, const BuildLease& lease,
                         const v1::Match& match,
                         const std::vector<v1::LogEntry>& logs);

// Queues the build or trial again. With a `failure` the upload may instead
// fail, but only for voids of its own making.
absl::Status ReturnBuild(Sql& sql, const BuildLease& lease,
                         const std::optional<JobFailure>& failure);

// Puts a replaced upload before the other versions of its name. If its built
// files have been dropped, it is built and tried first.
absl::Status Restore(Sql& sql, const std::string& submission_id);

// Keeps a replaced upload's built files for a while, or has them built again.
// Returns whether the upload can play now.
absl::StatusOr<bool> GetReadyToPlay(Sql& sql, int64_t version_id);

// Drops the built files of one upload that was replaced before `time`, unless a
// closing round or a running event has it. Returns
// whether there was any.
absl::StatusOr<bool> DropReplacedBuild(Sql& sql, int64_t time);

}  // namespace botarena::server
