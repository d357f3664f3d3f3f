// The one file that `arena submit` sends.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "botarena/v1/submissions.pb.h"

namespace botarena::client {

// Gives `file_name` and `content`. A folder is packed, without its hidden files
// and its build output.
absl::StatusOr<v1::UploadRequest> ReadUploadFile(const std::string& path);

}  // namespace botarena::client
