// Unpacks an uploaded file into the bot's files.
#pragma once

#include <string>

#include "sdk/process/archive/file_tree.h"

namespace botarena::server {

// `file_name` says whether it is an archive. Leaves out wrapping folders, and
// the junk files of macOS, Windows and tools. Scripts are made fit to run,
// wherever they were packed. The result is never empty.
absl::StatusOr<Files> ReadContents(const std::string& file_name,
                                   const std::string& bytes);

}  // namespace botarena::server
