#include "sdk/cli/program_files.h"

#include <unistd.h>
#include <algorithm>
#include <array>
#include <fstream>
#include <list>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "sdk/base/digest.h"
#include "sdk/base/files.h"
#include "sdk/process/program.h"

namespace botarena {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLargestProgramBytes = size_t{1} << 30;
constexpr size_t kLargestSearchedProgram = 256 << 20;
constexpr size_t kLargestSearchedText = 1 << 20;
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

bool IsScript(const fs::path& file) {
  std::string start(2, ' ');
  std::error_code absent;
  return IsOneOf(file, kSourceExtensions) ||
         (is_regular_file(file, absent) &&
          std::ifstream(file).read(start.data(), 2) && start == "#!");
}

bool IsCode(const fs::path& file) {
  return IsOneOf(file, kBinaryExtensions) || IsScript(file);
}

bool IsExecutable(const fs::path& file) {
  return access(file.c_str(), X_OK) == 0 && !IsOneOf(file, kBinaryExtensions);
}

bool IsInName(char c) {
  return absl::ascii_isalnum(c) || c == '_' || (c & 0x80) != 0;
}

bool IsInPath(char c) {
  return IsInName(c) || c == '/' || c == '.' || c == '-';
}

// Whether a script may work out the folder above its own.
bool LooksUp(absl::string_view script) {
  return std::ranges::any_of(
      std::array{"'..'", "\"..\"", ".parent.parent", ".parents[",
                 "dirname(os.path.dirname("},
      [script](const char* sign) { return absl::StrContains(script, sign); });
}

// The runs of characters in `text` that `fits` takes.
std::vector<absl::string_view> RunsIn(absl::string_view text,
                                      bool (*fits)(char)) {
  std::vector<absl::string_view> runs;
  for (const auto* at = text.begin(); at != text.end();) {
    const auto* begin = std::find_if(at, text.end(), fits);
    at = std::find_if_not(begin, text.end(), fits);
    if (at != begin) runs.emplace_back(begin, at - begin);
  }
  return runs;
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
        const bool is_code =
            IsOneOf(*it, kSourceExtensions) || IsOneOf(*it, kBinaryExtensions);
        const fs::path name = is_code ? it->stem() : it->filename();
        const bool is_named = std::ranges::all_of(
            RunsIn(name.native(), IsInName),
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
      TakeWithItsFolder(word);
    }
  }

  // A script imports from beside itself.
  void TakeWithItsFolder(const fs::path& path) {
    Take(path);
    if (IsScript(path)) AddFolder((fs::path(".") / path).parent_path());
  }

  void Learn(absl::string_view text, bool is_class = false) {
    for (const absl::string_view name : RunsIn(text, IsInName)) {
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
    if (found_.insert(path.lexically_normal()).second) Search(path);
  }

  // A compiled program holds the names of its data, and so may its settings.
  void Search(const fs::path& file) {
    const bool is_script = IsScript(file);
    const bool is_program = is_script || IsExecutable(file);
    const std::string text = ReadFile(file, is_program ? kLargestSearchedProgram
                                                       : kLargestSearchedText)
                                 .value_or("");
    const bool is_text = !absl::StrContains(text, '\0');
    if (!is_program && !is_text) return;
    Learn(text, file.extension() == ".class");
    const fs::path folder = (fs::path(".") / file).parent_path();
    if (is_script && LooksUp(text)) AddFolder(folder / "..");
    for (const fs::path path : PathsIn(text)) {
      // Those in a compiled program are mostly its sources.
      if (path.is_absolute() && (!is_text || IsInstalled(path))) continue;
      TakeWithItsFolder(path);
      if (path.is_relative()) TakeWithItsFolder(folder / path);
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

bool IsInstalled(const fs::path& path) {
  constexpr auto kTools = std::to_array<std::string_view>(
      {"bun", "cargo", "deno", "dotnet", "go", "java", "julia", "lua", "mono",
       "node", "npm", "npx", "perl", "php", "pypy", "python", "ruby", "uv"});
  const std::string name = path.filename();
  std::error_code absent;
  return (std::ranges::count(
              kTools,
              name.substr(0, name.find_last_not_of("0123456789.") + 1)) > 0 &&
          !is_directory(path, absent)) ||
         std::ranges::any_of(
             std::array{"/bin/", "/dev/", "/etc/", "/lib/", "/proc/", "/sys/",
                        "/usr/bin/", "/usr/lib/", "/usr/share/"},
             [&path](const char* folder) {
               return (path / "").native().starts_with(folder);
             });
}

std::vector<std::string> WithProgramFound(std::vector<std::string> words) {
  if (words.empty() || absl::StrContains(words[0], '/')) return words;
  const absl::StatusOr<fs::path> found = child::FindProgram(words[0]);
  if (found.ok() && !IsInstalled(*found)) words[0] = *found;
  return words;
}

std::set<std::string> PathsIn(absl::string_view text) {
  std::set<std::string> paths;
  for (const absl::string_view run : RunsIn(text, IsInPath)) {
    // A folder at the top, such as /tmp, belongs to no bot.
    const bool is_whole = run.size() > 1 && run[0] == '/' && IsInName(run[1]) &&
                          run.find('/', 1) < run.size() - 1;
    if (is_whole || absl::StartsWith(run, "../")) paths.emplace(run);
  }
  return paths;
}

std::set<fs::path> FilesLoadedBy(const std::vector<std::string>& words,
                                 FileKinds kinds) {
  std::set<fs::path> code = CodeSearch(words, kinds).Run();
  for (const std::string& word : words)
    code.erase(fs::path(word).lexically_normal());
  return code;
}

std::string HashOfProgram(const std::vector<std::string>& words) {
  std::vector<std::string> parts = WithProgramFound(words);
  for (const fs::path& file : FilesLoadedBy(parts, FileKinds::kCode))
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
