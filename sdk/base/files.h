// Whole files, read and written with errors that name them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "absl/status/statusor.h"

namespace botarena {

// Reads at most `max_bytes`, and fails if there is more. "-" is standard input.
absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path,
                                     size_t max_bytes);

// As ReadFile, for a file that the user named: any failure is InvalidArgument.
absl::StatusOr<std::string> ReadInput(const std::string& path,
                                      size_t max_bytes);

// A token as it was typed or pasted, without the white space around it.
absl::StatusOr<std::string> CleanToken(absl::string_view text);
absl::StatusOr<std::string> ReadTokenFile(const std::filesystem::path& path);

enum class Readers { kEveryone, kOwnerOnly };

// Makes the folders on the way. Nobody ever sees the file half written, even
// after a power cut, and it is on the disk when this returns.
absl::Status WriteFile(const std::filesystem::path& path,
                       absl::string_view content,
                       Readers readers = Readers::kEveryone);

// As WriteFile, but does not wait for the disk, so a power cut may leave the
// file empty. For files that are many, and can be made again.
absl::Status WriteScratchFile(const std::filesystem::path& path,
                              absl::string_view content);

// The text for an `errno` value.
std::string DescribeErrno(int error);

}  // namespace botarena
