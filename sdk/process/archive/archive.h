// Files as one string: a tar or zip archive.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "sdk/process/archive/file_tree.h"

namespace botarena {

// A gzipped tar archive. The same files give the same bytes.
absl::StatusOr<std::string> PackFiles(const Files& files);

// A zip archive, for people to download.
absl::StatusOr<std::string> ZipFiles(const Files& files);

// Reads a stranger's zip archive, or tar archive that is plain or compressed
// with gzip, bzip2, xz or zstd. Refuses links, devices and what CleanPath does,
// and stops as soon as a limit is passed.
absl::StatusOr<Files> UnpackFiles(absl::string_view bytes,
                                  const FileLimits& limits = {});

}  // namespace botarena
