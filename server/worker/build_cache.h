// The builds that have played most recently, unpacked.
#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "server/worker/work_folder.h"

namespace botarena::server {

// Gives the artifact of a submission's build. It may block, and is called on
// the worker's thread, which End and the worker's destructor then wait for.
using FetchArtifact = std::function<absl::StatusOr<std::string>(
    const std::string& submission_id)>;

// Thread-safe.
class BuildCache {
 public:
  // `capacity` is in bytes. A folder that is in use outlasts its eviction.
  BuildCache(WorkFolder& folder, size_t capacity)
      : folder_(folder), capacity_(capacity) {}

  absl::StatusOr<SharedFolder> Get(const std::string& submission_id,
                                   const FetchArtifact& fetch);

  // As WorkFolder::Write, but evicts unused builds for as long as the disk is
  // full. The folder is not cached.
  absl::StatusOr<SharedFolder> Write(const Files& files);

 private:
  struct Entry {
    std::string submission_id;
    SharedFolder folder;
    size_t bytes = 0;
  };

  // Null on a miss. Needs the mutex.
  SharedFolder FindAndMarkUsed(const std::string& submission_id);
  // Removes about `bytes` of builds that are not in use, the oldest first.
  // False if there is none.
  bool EvictUnused(size_t bytes);

  WorkFolder& folder_;
  size_t capacity_;
  std::mutex mutex_;
  // Both guarded by mutex_. The most recently used comes first.
  std::list<Entry> entries_;
  size_t bytes_ = 0;
};

}  // namespace botarena::server
