// The files that make up a program, as far as its command and its code name
// them.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>
#include "absl/strings/string_view.h"

namespace botarena {

// An interpreter or a file of the system, which is no part of a bot.
bool IsInstalled(const std::filesystem::path& path);

// `words`, with the path of a bot that the first finds through PATH.
std::vector<std::string> WithProgramFound(std::vector<std::string> words);

// The paths that `text` spells out and that begin with "/" or "../".
std::set<std::string> PathsIn(absl::string_view text);

enum class FileKinds { kCode, kCodeAndData };

// The files that a command loads, other than those that its `words` are. It
// errs towards too many: a file counts if it lies where the program looks, and
// its name occurs in code that counts.
std::set<std::filesystem::path> FilesLoadedBy(
    const std::vector<std::string>& words, FileKinds kinds);

// A short hash of `words`, of each file that one of them is, and of its code.
std::string HashOfProgram(const std::vector<std::string>& words);

}  // namespace botarena
