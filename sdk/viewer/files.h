// The viewer's own files, which are built into both programs.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "absl/strings/string_view.h"

namespace botarena {

// By path within sdk/viewer.
const std::map<std::string_view, std::string_view>& ViewerFiles();

// The media type that a file's extension stands for; plain text by default.
std::string TypeOfFile(absl::string_view path);

}  // namespace botarena
