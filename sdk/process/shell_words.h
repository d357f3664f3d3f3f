// Splits a command into words as a POSIX shell does, without any expansion.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace botarena::child {

// Knows spaces, both kinds of quote and the backslash. Every other character,
// such as $, *, ~ or |, stands for itself.
absl::StatusOr<std::vector<std::string>> SplitWords(absl::string_view command);

// The words as a shell, or SplitWords, must be given them.
std::string JoinWords(const std::vector<std::string>& words);

}  // namespace botarena::child
