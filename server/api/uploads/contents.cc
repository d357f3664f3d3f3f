#include "server/api/uploads/contents.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/process/archive/archive.h"

namespace botarena::server {
namespace {

constexpr absl::string_view kArchiveEndings[] = {
    ".zip", ".tar", ".gz", ".tgz", ".bz2", ".tbz2", ".xz", ".txz", ".zst"};

constexpr absl::string_view kJunkNames[] = {
    "__MACOSX", ".DS_Store",   ".fseventsd",  ".Spotlight-V100", ".Trashes",
    "Icon\r",   "Thumbs.db",   "ehthumbs.db", "desktop.ini",     "$RECYCLE.BIN",
    ".git",     "__pycache__", "CMakeFiles"};

bool IsArchive(absl::string_view name) {
  return std::ranges::any_of(kArchiveEndings, [name](absl::string_view ending) {
    return absl::EndsWithIgnoreCase(name, ending);
  });
}

bool IsJunk(absl::string_view path) {
  for (const absl::string_view part : absl::StrSplit(path, '/')) {
    if (absl::StartsWith(part, "._") ||
        absl::EndsWith(part, ":Zone.Identifier") ||
        std::ranges::any_of(kJunkNames, [part](absl::string_view name) {
          return absl::EqualsIgnoreCase(part, name);
        })) {
      return true;
    }
  }
  return false;
}

// The length of the folders that all paths begin with, which in a sorted map
// are those that the first and the last share.
size_t WrappingLength(const Files& files) {
  const std::string& first = files.begin()->first;
  const std::string shared(
      first.begin(), std::ranges::mismatch(first, files.rbegin()->first).in1);
  const std::string folders = shared.substr(0, shared.rfind('/') + 1);
  if (folders.empty() || !files.contains(folders + "__init__.py"))
    return folders.size();
  // A package of Python's that imports itself needs its name.
  const size_t outer = folders.substr(0, folders.size() - 1).rfind('/') + 1;
  const std::string name = folders.substr(outer, folders.size() - outer - 1);
  const auto imports_it = [&name](const auto& named) {
    const std::string& text = named.second.content;
    return absl::StrContains(text, "from " + name + ".") ||
           absl::StrContains(text, "from " + name + " import") ||
           absl::StrContains(text, "import " + name + ".");
  };
  const bool is_meant = !files.contains(folders + name + ".py") &&
                        std::ranges::any_of(files, imports_it);
  return is_meant ? outer : folders.size();
}

// Windows keeps no executable bit, and ends lines in a way that #! cannot read.
void FixScript(File& file) {
  const absl::string_view text = WithoutBom(file.content);
  if (!absl::StartsWith(text, "#!")) return;
  file.executable = true;
  if (absl::StrContains(text, '\0')) return;
  file.content = absl::StrReplaceAll(text, {{"\r\n", "\n"}});
}

absl::StatusOr<Files> UnpackOrWrap(const std::string& name,
                                   const std::string& bytes) {
  if (bytes.empty()) return Invalid("the file is empty");
  if (IsArchive(name)) return UnpackFiles(bytes);
  ARENA_ASSIGN_OR_RETURN(const std::string path, CleanPath(name));
  return Files{{path, {bytes}}};
}

}  // namespace

absl::StatusOr<Files> ReadContents(const std::string& file_name,
                                   const std::string& bytes) {
  const std::string name = file_name.substr(file_name.find_last_of("/\\") + 1);
  if (name.empty() || name == ".") {
    return Invalid("an upload needs a file name, such as bot.py or bot.zip");
  }
  ARENA_ASSIGN_OR_RETURN(
      Files sent, WithContext(Printable(name), UnpackOrWrap(name, bytes)));
  std::erase_if(sent, [](const auto& file) { return IsJunk(file.first); });
  if (sent.empty()) return Invalid(Printable(name), " holds no files");

  const size_t wrapping = WrappingLength(sent);
  Files files;
  for (auto& [path, file] : sent) {
    FixScript(file);
    // Windows' own zip writes names in a code page, which it does not name.
    std::string fixed = RepairUtf8(path.substr(wrapping));
    while (files.contains(fixed)) fixed.insert(fixed.rfind('/') + 1, "_");
    files[fixed] = std::move(file);
  }
  return files;
}

}  // namespace botarena::server
