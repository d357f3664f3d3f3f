#include "server/worker/tool_finder.h"

#include <glob.h>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace botarena::server {
namespace {

// Whether a sandbox, which sees only `shown`, can follow `entry` to a file.
bool IsVisibleFile(const std::filesystem::directory_entry& entry,
                   const std::vector<std::string>& shown) {
  std::error_code error;
  if (!entry.is_symlink(error)) return entry.is_regular_file(error);
  const std::string target = std::filesystem::canonical(entry.path(), error);
  return entry.is_regular_file(error) &&
         std::ranges::any_of(shown, [&target](const std::string& folder) {
           return target.starts_with(folder);
         });
}

std::vector<std::string> ListTools(const std::vector<std::string>& toolchains) {
  namespace fs = std::filesystem;
  std::vector<std::string> shown = {"/usr/", "/bin/"};
  std::vector<fs::path> folders(kSystemToolFolders.begin(),
                                kSystemToolFolders.end());
  std::error_code error;
  for (const std::string& toolchain : toolchains) {
    const fs::path folder = fs::canonical(toolchain, error);
    if (error) continue;
    shown.push_back(folder / "");
    folders.push_back(ToolFolderOf(folder));
  }
  std::vector<std::string> paths;
  for (const fs::path& folder : folders) {
    // A toolchain's tools are only ever asked for by name.
    const bool is_system =
        std::ranges::count(kSystemToolFolders, folder.native()) > 0;
    for (fs::directory_iterator entry(folder, error);
         entry != fs::directory_iterator(); entry.increment(error)) {
      std::string path = is_system ? entry->path() : entry->path().filename();
      if (IsVisibleFile(*entry, shown)) paths.push_back(std::move(path));
    }
  }
  for (const Library& library : kLibraries) {
    glob_t found;
    if (glob(library.place, 0, nullptr, &found) == 0)
      paths.push_back(library.tool());
    globfree(&found);
  }
  return paths;
}

}  // namespace

std::filesystem::path ToolFolderOf(const std::filesystem::path& toolchain) {
  std::error_code absent;
  return is_directory(toolchain / "bin", absent) ? toolchain / "bin"
                                                 : toolchain;
}

work::Report ReportOf(const Toolbox& toolbox) {
  work::Report report;
  report.mutable_tools()->Add(toolbox.paths().begin(), toolbox.paths().end());
  return report;
}

std::shared_ptr<const Toolbox> ToolFinder::Current() {
  const std::lock_guard lock(mutex_);
  if (toolbox_ != nullptr && SteadyNow() < stale_at_) return toolbox_;
  auto found = std::make_shared<const Toolbox>(ListTools(toolchains_));
  if (toolbox_ == nullptr || toolbox_->paths() != found->paths()) {
    toolbox_ = std::move(found);
  }
  stale_at_ = SteadyNow() + kInterval;
  return toolbox_;
}

}  // namespace botarena::server
