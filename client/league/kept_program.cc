#include "client/league/kept_program.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/program_files.h"

namespace botarena::client {
namespace {

namespace fs = std::filesystem;

// A larger file is only linked.
constexpr uintmax_t kLargestCopy = 256 << 20;
constexpr size_t kLargestScript = 1 << 20;

fs::path Whole(const fs::path& path) {
  return (absolute(path).lexically_normal() / "").parent_path();
}

bool IsWithin(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

// Gives `word` with each path in it, between ':' and '=', as `rewrite` has it.
std::string RewritePaths(const std::string& word, const auto& rewrite) {
  std::string rewritten;
  for (size_t begin = 0; begin <= word.size();) {
    const size_t end = std::min(word.find_first_of(":=", begin), word.size());
    const std::string part = word.substr(begin, end - begin);
    const fs::path path =
        part.ends_with("/*") ? fs::path(part).parent_path() : fs::path(part);
    std::error_code absent;
    rewritten += exists(path, absent)
                     ? rewrite(path) + part.substr(path.native().size())
                     : part;
    rewritten += word.substr(end, 1);
    begin = end + 1;
  }
  return rewritten;
}

class Mirror {
 public:
  Mirror(fs::path place, fs::path league)
      : place_(std::move(place)), league_(Whole(league)) {}

  // Returns whether it will be in the mirror.
  bool Add(const fs::path& path) {
    const fs::path whole = Whole(path);
    const bool is_folder = is_directory(whole);
    if ((IsInstalled(whole) && !is_folder) || IsStored(whole)) return false;
    if (!is_folder) files_.insert(whole);
    folders_.insert(is_folder ? whole : whole.parent_path());
    return true;
  }

  // Returns the working folder within the place.
  fs::path Write() {
    const fs::path here = fs::current_path();
    root_ = here;
    folders_.insert(here);
    for (const fs::path& folder : std::set(folders_)) {
      while (!IsWithin(folder, root_)) root_ = root_.parent_path();
      for (fs::path above = folder; above != here && IsWithin(above, here);
           above = above.parent_path())
        folders_.insert(above);
    }
    // A killed process may have left a part of it.
    remove_all(place_);
    for (const fs::path& folder : folders_) create_directories(CopyOf(folder));
    for (const fs::path& file : files_) {
      if (file_size(file) > kLargestCopy) continue;
      copy_file(file, CopyOf(file));
      RedirectWholePaths(CopyOf(file));
      copied_.push_back(file.filename());
    }
    for (const fs::path& folder : folders_) LinkTheRest(folder);
    return here.lexically_relative(root_);
  }

  const std::vector<std::string>& copied() const { return copied_; }

 private:
  bool IsStored(const fs::path& path) const {
    return std::ranges::any_of(
        std::array{"bots", "records", "league.json", "results.jsonl",
                   "report.html"},
        [&](const char* own) { return IsWithin(path, league_ / own); });
  }

  void RedirectWholePaths(const fs::path& copy) const {
    const std::string text = ReadFile(copy, kLargestScript).value_or("");
    if (absl::StrContains(text, '\0')) return;
    std::vector<std::pair<std::string, std::string>> changes;
    for (const std::string& path : PathsIn(text)) {
      if (path[0] != '/') continue;
      const fs::path whole = Whole(path);
      // One that stays is listed too, since another may be its beginning.
      const bool is_kept = files_.contains(whole) || folders_.contains(whole);
      changes.emplace_back(
          path, is_kept ? (path.ends_with("/") ? CopyOf(whole) / ""
                                               : Whole(CopyOf(whole)))
                              .native()
                        : path);
    }
    const std::string changed = absl::StrReplaceAll(text, changes);
    if (changed != text) std::ofstream(copy, std::ios::binary) << changed;
  }

  fs::path CopyOf(const fs::path& path) const {
    return (place_ / path.lexically_relative(root_)).lexically_normal();
  }

  void LinkTheRest(const fs::path& folder) const {
    for (const fs::path& entry : fs::directory_iterator(folder)) {
      // Python's cache would mix the two versions.
      if (entry != league_ && !IsStored(entry) &&
          entry.filename() != "__pycache__" && !exists(CopyOf(entry)))
        create_symlink(entry, CopyOf(entry));
    }
  }

  fs::path place_;
  fs::path league_;
  std::set<fs::path> files_;
  std::set<fs::path> folders_;
  std::vector<std::string> copied_;
  // The innermost folder that holds them all.
  fs::path root_;
};

}  // namespace

absl::StatusOr<KeptProgram> KeepProgram(const std::vector<std::string>& words,
                                        const fs::path& place,
                                        const fs::path& league) {
  try {
    Mirror mirror(place, league);
    KeptProgram kept;
    std::vector<std::string> own_words;
    for (const std::string& word : WithProgramFound(words)) {
      kept.words.push_back(RewritePaths(word, [&mirror](const fs::path& path) {
        // A bare name may be no path at all.
        if (!mirror.Add(path))
          return path.has_parent_path() ? Whole(path).native() : path.native();
        return path.is_relative()
                   ? path.native()
                   : "./" + Whole(path)
                                .lexically_relative(fs::current_path())
                                .native();
      }));
      // An interpreter names half of everything.
      if (!word.starts_with('/') || !IsInstalled(word))
        own_words.push_back(word);
    }
    for (const fs::path& file :
         FilesLoadedBy(own_words, FileKinds::kCodeAndData))
      mirror.Add(file);
    kept.folder = mirror.Write();
    kept.files = mirror.copied();
    return kept;
  } catch (const fs::filesystem_error& error) {
    return absl::UnavailableError("cannot keep a copy of the bot: " +
                                  Printable(error.what(), 1000));
  }
}

}  // namespace botarena::client
