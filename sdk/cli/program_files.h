// The files that make up a program, as far as its command and its code name
// them.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace botarena {

enum class FileKinds { kCode, kCodeAndData };

// The files that a command loads, other than those that its `words` are. It
// errs towards too many: a file counts if it lies where the program looks, and
// its name occurs in code that counts.
std::set<std::filesystem::path> FilesLoadedBy(
    const std::vector<std::string>& words, FileKinds kinds);

// A short hash of `words`, of each file that one of them is, and of its code.
std::string HashOfProgram(const std::vector<std::string>& words);

}  // namespace botarena
