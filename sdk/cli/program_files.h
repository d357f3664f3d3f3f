// The files that make up a program, as far as its command and its code name
// them.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace botarena {

// The scripts, classes and libraries that a command loads, other than the files
// that its `words` are. It errs towards too many: a file counts if it lies
// where the program looks, and its name occurs in a file that counts.
std::set<std::filesystem::path> CodeLoadedBy(
    const std::vector<std::string>& words);

// A short hash of `words`, of each file that one of them is, and of that code.
std::string HashOfProgram(const std::vector<std::string>& words);

}  // namespace botarena
