// A worker's temporary files.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "sdk/process/archive/file_tree.h"
#include "sdk/process/descriptor.h"

namespace botarena::server {

// A folder that is removed when its last owner lets go.
using SharedFolder = std::shared_ptr<const std::filesystem::path>;

// A private folder under $TMPDIR, locked for as long as its process lives.
// Thread-safe.
class WorkFolder {
 public:
  // Also removes the folders of this user's workers that were killed.
  static absl::StatusOr<std::unique_ptr<WorkFolder>> Open();

  const std::filesystem::path& path() const { return *path_; }

  // Writes `files` to a new folder inside, for a sandbox to read. The error
  // is ResourceExhausted if the disk is full.
  absl::StatusOr<SharedFolder> Write(const Files& files);

 private:
  WorkFolder() = default;

  child::Descriptor lock_;
  SharedFolder path_;
  std::atomic<uint64_t> written_ = 0;
};

}  // namespace botarena::server
