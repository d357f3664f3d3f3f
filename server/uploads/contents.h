// From the file that an author sent to the files that they meant.
#pragma once

#include <string>

#include "sdk/match/archive/file_tree.h"

namespace botarena::server {

// `file_name` says whether it is an archive. Leaves out wrapping folders, and
// the litter of macOS, Windows and tools. Scripts are made fit to run, wherever
// they were packed. The result is never empty.
absl::StatusOr<Files> ReadContents(const std::string& file_name,
                                   const std::string& bytes);

}  // namespace botarena::server
