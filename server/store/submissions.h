// Uploads, as they are stored and as their owners read them.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "botarena/v1/submissions.pb.h"
#include "botarena/work/work.pb.h"
#include "server/config/toolbox.h"
#include "server/store/accounts.h"

namespace botarena::server {

// Enrols `entrant`, whose version is the submission's id, and queues it.

absl::Status AddSubmission(Sql& sql, const std::string& ladder,
                           const Limits& limits, Entrant entrant,
                           const work::Recipe& recipe, std::string source);

struct SubmissionFilter {
  // Empty lets all through.
  std::optional<int64_t> account_id;
  std::string id;
  std::string ladder;
  std::string bot;
  int64_t before_version_id = std::numeric_limits<int64_t>::max();
  int limit = 1;
};

struct StoredSubmission {
  int64_t version_id = 0;
  int64_t account_id = kNoAccount;
  // Without its results, its build log and its note.
  v1::Submission summary;
  // What a worker needs for its next step.
  Tools tools;
  // As in PendingBuild. If it failed its trial, `trouble` says how.
  int failures = 0;
  std::string trouble;
};

// Newest first.
absl::StatusOr<std::vector<StoredSubmission>> ListSubmissions(
    Sql& sql, const SubmissionFilter& filter);

absl::StatusOr<std::string> ReadBuildLog(Sql& sql, const std::string& id);

// As PackFiles gave it.
absl::StatusOr<std::string> ReadSource(Sql& sql, const std::string& id);

// Whether an upload has built, or may yet, and is not withdrawn.
absl::StatusOr<bool> HasUploads(Sql& sql, const std::string& ladder);

}  // namespace botarena::server
