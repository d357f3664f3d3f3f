// Takes uploads, and tells their owners how they fare. It knows no transport,
// and leaves building and playing to the queue.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <semaphore>
#include <string>

#include "botarena/v1/submissions.pb.h"
#include "server/config/config.h"
#include "server/ranking/ratings.h"
#include "server/store/accounts.h"
#include "server/store/store.h"
#include "server/support/rate_limit.h"

namespace botarena::server {

// Limits both the file that is sent and its files packed again for a worker.
inline constexpr size_t kMaxUploadBytes = 32 << 20;

// Fills in an upload's next piece. Gives false after the last, and an error if
// the upload was broken off.
using NextPiece = std::function<absl::StatusOr<bool>(v1::UploadRequest&)>;

// Present if the organiser sends an upload for an account. It is the reason,
// which one that is late needs.
using Waiver = std::optional<std::string>;

// Thread-safe. The calls' contracts are in service.proto.
class Uploads {
 public:
  Uploads(const Config& config, Store& store, Ratings& ratings)
      : config_(config), store_(store), ratings_(ratings) {}

  // Asks for no second piece unless the first names what the account may enter.
  // `sender` has no bot yet.
  absl::StatusOr<v1::Submission> Take(Entrant sender, const NextPiece& next,
                                      const Waiver& waiver = {});
  // Without an account these two see everyone's uploads.
  absl::StatusOr<v1::Submission> Get(std::optional<int64_t> account_id,
                                     const std::string& id);
  absl::StatusOr<v1::SubmissionList> List(
      std::optional<int64_t> account_id,
      const v1::ListSubmissionsRequest& request);
  absl::StatusOr<v1::Submission> Restore(int64_t account_id,
                                         const std::string& id);
  absl::StatusOr<v1::PickBotResponse> Pick(int64_t account_id,
                                           const v1::PickBotRequest& request);

 private:
  // Makes `change` only while the ladder takes uploads.
  absl::Status ChangeEntry(int64_t account_id, const Ladder& ladder,
                           const Store::Change& change);
  absl::Status BeginUpload(int64_t account_id);
  void EndUpload(int64_t account_id);
  absl::StatusOr<const Ladder*> CheckFirstPiece(int64_t account_id,
                                                const v1::UploadRequest& first,
                                                const Waiver& waiver);
  // Returns the submission's id.
  absl::StatusOr<std::string> StoreSubmission(Entrant entrant,
                                              const Ladder& ladder,
                                              const v1::UploadRequest& whole,
                                              const Waiver& waiver);

  const Config& config_;
  Store& store_;
  Ratings& ratings_;
  RateLimit rate_{"uploads", /*burst=*/1000, /*per_minute=*/60};
  // Unpacking takes a core and much memory, so uploads take turns at it.
  std::counting_semaphore<> unpacking_{2};
  std::mutex mutex_;
  std::map<int64_t, int> under_way_;  // By account. Guarded by mutex_.
};

}  // namespace botarena::server
