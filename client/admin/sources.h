// Writes entrants' sources as plagiarism checkers take them.
#pragma once

#include <filesystem>
#include <string>

#include "client/admin/admin_client.h"

namespace botarena::client {

// Fills `folder`, which must be new or empty, with a folder for each account's
// counted upload, and `table` with a row for each account that has uploaded.
// Prints what it has done.
absl::Status WriteSources(const AdminClient& client, const std::string& ladder,
                          const std::filesystem::path& folder,
                          const std::string& table);

}  // namespace botarena::client
