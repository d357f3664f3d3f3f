#include "server/api/uploads/projects.h"

#include <algorithm>
#include <array>

#include "absl/strings/match.h"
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

}  // namespace

Language FitToProject(Language language, const Files& files,
                      const std::vector<std::string>& mains) {
  if (!language.project_build.empty() &&
      (SourcesIn(language, files).size() > 1 || HasBuildFile(files))) {
    language.build = language.project_build;
  }
  if (!language.package_run.empty() && mains.size() == 1 &&
      IsInPackage(mains[0], files)) {
    language.run = language.package_run;
  }
  return language;
}

}  // namespace botarena::server
