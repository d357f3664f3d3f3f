#include "server/worker/build_cache.h"

#include <algorithm>
#include <iterator>

#include "sdk/base/status.h"
#include "sdk/process/archive/archive.h"
#include "server/worker/build.h"

namespace botarena::server {
namespace {

size_t BytesOnDisk(const Files& files) {
  constexpr size_t kBlock = 4096;
  size_t bytes = kBlock;
  for (const auto& [path, file] : files) bytes += file.content.size() + kBlock;
  return bytes;
}

}  // namespace

absl::StatusOr<SharedFolder> BuildCache::Get(const std::string& submission_id,
                                             const FetchArtifact& fetch) {
  {
    const std::lock_guard lock(mutex_);
    if (SharedFolder known = FindAndMarkUsed(submission_id)) return known;
  }
  ARENA_ASSIGN_OR_RETURN(const std::string artifact, fetch(submission_id));
  ARENA_ASSIGN_OR_RETURN(const Files files,
                         UnpackFiles(artifact, kBuildLimits));
  ARENA_ASSIGN_OR_RETURN(SharedFolder folder, Write(files));

  // Declared first, so that their files are removed outside the lock.
  std::list<Entry> evicted;
  const std::lock_guard lock(mutex_);
  if (SharedFolder known = FindAndMarkUsed(submission_id)) return known;
  entries_.push_front({submission_id, folder, BytesOnDisk(files)});
  bytes_ += entries_.front().bytes;
  while (bytes_ > capacity_) {
    bytes_ -= entries_.back().bytes;
    evicted.splice(evicted.end(), entries_, std::prev(entries_.end()));
  }
  return folder;
}

absl::StatusOr<SharedFolder> BuildCache::Write(const Files& files) {
  absl::StatusOr<SharedFolder> folder = folder_.Write(files);
  while (absl::IsResourceExhausted(folder.status()) &&
         EvictUnused(BytesOnDisk(files))) {
    folder = folder_.Write(files);
  }
  return folder;
}

bool BuildCache::EvictUnused(size_t bytes) {
  // Declared first, so that their files are removed outside the lock.
  std::list<Entry> evicted;
  const std::lock_guard lock(mutex_);
  size_t freed = 0;
  for (auto end = entries_.end(); end != entries_.begin() && freed < bytes;) {
    const auto entry = std::prev(end);
    if (entry->folder.use_count() > 1) {
      end = entry;
      continue;
    }
    freed += entry->bytes;
    evicted.splice(evicted.end(), entries_, entry);
  }
  bytes_ -= freed;
  return !evicted.empty();
}

SharedFolder BuildCache::FindAndMarkUsed(const std::string& submission_id) {
  const auto entry =
      std::ranges::find(entries_, submission_id, &Entry::submission_id);
  if (entry == entries_.end()) return nullptr;
  // Something else may have cleaned up the temporary folder.
  if (std::error_code error; !std::filesystem::exists(*entry->folder, error)) {
    bytes_ -= entry->bytes;
    entries_.erase(entry);
    return nullptr;
  }
  entries_.splice(entries_.begin(), entries_, entry);
  return entry->folder;
}

}  // namespace botarena::server
