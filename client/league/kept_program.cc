#include "client/league/kept_program.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>

#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/program_files.h"

namespace botarena::client {
namespace {

namespace fs = std::filesystem;

// A larger file is only linked.
constexpr uintmax_t kLargestCopy = 256 << 20;

fs::path Whole(const fs::path& path) {
  return (absolute(path).lexically_normal() / "").parent_path();
}

bool IsWithin(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

// Such a program finds its own files by where it lies.
bool IsInstalled(const fs::path& path) {
  constexpr auto kInterpreters = std::to_array<std::string_view>(
      {"dotnet", "java", "lua", "mono", "node", "perl", "php", "pypy", "python",
       "ruby"});
  const std::string name = path.filename();
  return std::ranges::count(
             kInterpreters,
             name.substr(0, name.find_last_not_of("0123456789.") + 1)) > 0 ||
         std::ranges::any_of(
             std::array{"/bin", "/dev", "/lib", "/proc", "/usr/bin", "/usr/lib",
                        "/usr/share"},
             [&path](const char* folder) { return IsWithin(path, folder); });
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
    if ((IsInstalled(whole) && !is_folder) || IsWithin(whole, league_ / "bots"))
      return false;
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
      if (file_size(file) <= kLargestCopy) copy_file(file, CopyOf(file));
    }
    for (const fs::path& folder : folders_) LinkTheRest(folder);
    return here.lexically_relative(root_);
  }

 private:
  fs::path CopyOf(const fs::path& path) const {
    return (place_ / path.lexically_relative(root_)).lexically_normal();
  }

  void LinkTheRest(const fs::path& folder) const {
    for (const fs::path& entry : fs::directory_iterator(folder)) {
      // Python's cache would mix the two versions.
      if (entry != league_ && entry.filename() != "__pycache__" &&
          !exists(CopyOf(entry)))
        create_symlink(entry, CopyOf(entry));
    }
  }

  fs::path place_;
  fs::path league_;
  std::set<fs::path> files_;
  std::set<fs::path> folders_;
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
    for (const std::string& word : words) {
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
         FilesLoadedBy(own_words, FileKinds::kCodeAndData)) {
      if (!IsWithin(Whole(file), Whole(league))) mirror.Add(file);
    }
    kept.folder = mirror.Write();
    return kept;
  } catch (const fs::filesystem_error& error) {
    return absl::UnavailableError("cannot keep a copy of the bot: " +
                                  Printable(error.what(), 1000));
  }
}

}  // namespace botarena::client
