#include "sdk/cli/program_files.h"

#include <algorithm>
#include <array>
#include <list>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "sdk/base/digest.h"
#include "sdk/base/files.h"

namespace botarena {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLargestProgramBytes = size_t{1} << 30;
constexpr size_t kLargestSearchedBytes = 16 << 20;
constexpr size_t kVersionDigits = 12;

// Code that may name further files, and code that is not searched.
constexpr auto kSourceExtensions = std::to_array<std::string_view>(
    {".py", ".js", ".mjs", ".cjs", ".ts", ".java", ".class", ".rb", ".pl",
     ".pm", ".lua", ".php", ".sh"});
constexpr auto kBinaryExtensions =
    std::to_array<std::string_view>({".jar", ".so", ".dll", ".wasm"});

bool IsOneOf(const fs::path& file, const auto& extensions) {
  return std::ranges::count(extensions, file.extension().native()) > 0;
}

bool IsCode(const fs::path& file) {
  return IsOneOf(file, kSourceExtensions) || IsOneOf(file, kBinaryExtensions);
}

std::vector<absl::string_view> NamesIn(absl::string_view text) {
  std::vector<absl::string_view> names;
  const auto fits = [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || (c & 0x80) != 0;
  };
  for (const auto* at = text.begin(); at != text.end();) {
    const auto* begin = std::find_if(at, text.end(), fits);
    at = std::find_if_not(begin, text.end(), fits);
    if (at != begin) names.emplace_back(begin, at - begin);
  }
  return names;
}

class CodeSearch {
 public:
  CodeSearch(const std::vector<std::string>& words, FileKinds kinds)
      : with_data_(kinds == FileKinds::kCodeAndData) {
    for (const std::string& word : words) {
      // A word may be a class path, or set PYTHONPATH.
      for (const absl::string_view part :
           absl::StrSplit(word, absl::ByAnyChar(":="), absl::SkipEmpty())) {
        AddWord(std::string(part));
      }
    }
    if (words.size() > 1 || with_data_) AddFolder(".");
  }

  std::set<fs::path> Run() {
    for (size_t before = 0; std::exchange(before, taken_) != taken_;) {
      for (auto it = candidates_.begin(); it != candidates_.end();) {
        // Code is imported without its extension.
        const fs::path name = IsCode(*it) ? it->stem() : it->filename();
        const bool is_named = std::ranges::all_of(
            NamesIn(name.native()),
            [this](absl::string_view it) { return names_.contains(it); });
        if (is_named) Take(*it);
        it = is_named ? candidates_.erase(it) : std::next(it);
      }
    }
    return found_;
  }

 private:
  void AddWord(const fs::path& word) {
    std::error_code absent;
    if (word.filename() == "*") {
      for (const auto& entry :
           fs::directory_iterator(word.parent_path(), absent)) {
        if (entry.path().extension() == ".jar") Take(entry.path());
      }
    } else if (!exists(word, absent)) {
      Learn(word.native());
    } else {
      Take(word);
      if (IsOneOf(word, kSourceExtensions))
        AddFolder((fs::path(".") / word).parent_path());
    }
  }

  void Learn(absl::string_view text, bool is_class = false) {
    for (const absl::string_view name : NamesIn(text)) {
      names_.emplace(name);
      // In a class file, a name follows its length or its type's letter.
      if (is_class) names_.emplace(name.substr(1));
    }
  }

  void AddFolder(const fs::path& folder) {
    std::error_code error;
    if (!folders_.insert(canonical(folder, error)).second) return;
    for (fs::directory_iterator entry(folder, error), end; entry != end;
         entry.increment(error)) {
      const fs::path name = entry->path().filename();
      if (!name.native().starts_with('.') && name != "node_modules" &&
          name != "__pycache__")
        candidates_.push_back(entry->path());
    }
  }

  void Take(const fs::path& path) {
    ++taken_;
    std::error_code error;
    if (is_directory(path, error)) return AddFolder(path);
    if (!is_regular_file(path, error) || !(with_data_ || IsCode(path))) return;
    // A compiled program holds the names of its data.
    const bool names_files = IsOneOf(path, kSourceExtensions) ||
                             (!path.has_extension() &&
                              file_size(path, error) < kLargestSearchedBytes);
    if (found_.insert(path.lexically_normal()).second && names_files) {
      Learn(ReadFile(path, kLargestProgramBytes).value_or(""),
            path.extension() == ".class");
    }
  }

  bool with_data_;
  absl::flat_hash_set<std::string> names_ = {"__init__", "__main__", "index"};
  std::set<fs::path> folders_;
  // What those folders hold, and nothing has named yet.
  std::list<fs::path> candidates_;
  size_t taken_ = 1;
  std::set<fs::path> found_;
};

}  // namespace

std::set<fs::path> FilesLoadedBy(const std::vector<std::string>& words,
                                 FileKinds kinds) {
  std::set<fs::path> code = CodeSearch(words, kinds).Run();
  for (const std::string& word : words)
    code.erase(fs::path(word).lexically_normal());
  return code;
}

std::string HashOfProgram(const std::vector<std::string>& words) {
  std::vector<std::string> parts = words;
  for (const fs::path& file : FilesLoadedBy(words, FileKinds::kCode))
    parts.push_back(file);
  std::string hashes;
  for (const std::string& part : parts) {
    std::error_code absent;
    hashes += Sha256(fs::is_regular_file(part, absent)
                         ? ReadFile(part, kLargestProgramBytes).value_or(part)
                         : part);
  }
  return Sha256(hashes).substr(0, kVersionDigits);
}

}  // namespace botarena
