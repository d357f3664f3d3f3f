#include "server/api/uploads/projects.h"

#include <algorithm>
#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "server/api/uploads/detection.h"

namespace botarena::server {
namespace {

bool HasBuildFile(const Files& files) {
  return std::ranges::any_of(
      std::array{"CMakeLists.txt", "Makefile", "makefile", "GNUmakefile"},
      [&files](const char* name) { return files.contains(name); });
}

bool HasRelativeImport(const File& file) {
  return absl::StrContains("\n" + file.content, "\nfrom .");
}

bool IsInPackage(const std::string& main, const Files& files) {
  const std::string folder = main.substr(0, main.rfind('/') + 1);
  if (HasRelativeImport(files.at(main))) return true;
  if (!files.contains(folder + "__init__.py")) return false;
  // At the top, that file is often there for no reason.
  return !folder.empty() || std::ranges::any_of(files, HasRelativeImport,
                                                &Files::value_type::second);
}

// Whether it imports a file without naming its extension, as in './grid'.
bool NeedsBundler(const File& file) {
  for (const absl::string_view line : absl::StrSplit(file.content, '\n')) {
    const std::vector<absl::string_view> parts =
        absl::StrSplit(line, absl::ByAnyChar("'\""));
    if (parts.size() == 3 && absl::EndsWith(parts[0], " from ") &&
        absl::StartsWith(parts[1], ".") && !absl::EndsWith(parts[1], "js"))
      return true;
  }
  return false;
}

}  // namespace

Language FitToProject(Language language, const Files& files,
                      const std::vector<std::string>& mains) {
  const std::vector<std::string> sources = SourcesIn(language, files);
  if (sources.size() > 1 || HasBuildFile(files))
    language.VaryFor(Variation::kProject);
  if (mains.size() == 1 && IsInPackage(mains[0], files))
    language.VaryFor(Variation::kPackage);
  if (std::ranges::any_of(sources, [&files](const std::string& path) {
        return NeedsBundler(files.at(path));
      }))
    language.VaryFor(Variation::kBundled);
  return language;
}

}  // namespace botarena::server
