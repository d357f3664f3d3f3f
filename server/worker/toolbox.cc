#include "server/worker/toolbox.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"

namespace botarena::server {
namespace {

constexpr std::array<std::string_view, 3> kSystemToolFolders = {
    "/usr/local/bin", "/usr/bin", "/bin"};
// Words that sh understands with no program of that name.
constexpr auto kShellKeywords = std::to_array<std::string_view>(
    {".",        "alias",  "case",  "cd",    "command", "eval",  "exec",
     "exit",     "export", "for",   "hash",  "if",      "local", "read",
     "readonly", "return", "set",   "shift", "trap",    "type",  "ulimit",
     "umask",    "unset",  "until", "wait",  "while"});

bool FitsToolName(char c) {
  return absl::ascii_isalnum(c) || absl::StrContains("+-./_", c);
}

// Whether a sandbox, which sees only `shown`, can follow `entry` to a file.
bool LeadsInto(const std::filesystem::directory_entry& entry,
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
    folders.push_back(folder / "bin");
  }
  std::vector<std::string> paths;
  for (const fs::path& folder : folders) {
    // A toolchain's tools are only ever asked for by name.
    const bool is_system =
        std::ranges::count(kSystemToolFolders, folder.native()) > 0;
    for (fs::directory_iterator entry(folder, error);
         entry != fs::directory_iterator(); entry.increment(error)) {
      std::string path = is_system ? entry->path() : entry->path().filename();
      if (LeadsInto(*entry, shown)) paths.push_back(std::move(path));
    }
  }
  return paths;
}

std::string ToolOf(absl::string_view command) {
  command = absl::StripLeadingAsciiWhitespace(command);
  const std::string word(command.begin(),
                         std::ranges::find_if_not(command, FitsToolName));
  const absl::string_view rest = command.substr(word.size());
  const bool is_whole =
      rest.empty() || absl::ascii_isspace(rest[0]) || rest[0] == ';';
  // After "||" comes what to do without it.
  if (!is_whole || absl::StrContains(rest, "||") ||
      std::ranges::count(kShellKeywords, word) > 0) {
    return "";
  }
  const size_t slash = word.rfind('/');
  return slash == word.npos || std::ranges::count(kSystemToolFolders,
                                                  word.substr(0, slash)) > 0
             ? word
             : "";
}

}  // namespace

Tools ToolsToRun(const work::Recipe& recipe) {
  const std::string tool = ToolOf(recipe.run());
  return tool.empty() ? Tools() : Tools{tool};
}

Tools ToolsToBuild(const work::Recipe& recipe) {
  Tools tools = ToolsToRun(recipe);
  const std::string tool = ToolOf(recipe.build());
  if (!tool.empty() && tools != Tools{tool}) tools.insert(tools.begin(), tool);
  return tools;
}

Toolbox::Toolbox(std::vector<std::string> paths) : paths_(std::move(paths)) {
  std::erase_if(paths_, [](const std::string& path) {
    return !std::ranges::all_of(path, FitsToolName);
  });
  std::ranges::sort(paths_);
  for (const std::string& path : paths_) {
    tools_.insert({path, path.substr(path.rfind('/') + 1)});
  }
}

work::Report ReportOf(const Toolbox& toolbox) {
  work::Report report;
  report.mutable_tools()->Add(toolbox.paths().begin(), toolbox.paths().end());
  return report;
}

bool Toolbox::Has(const Tools& tools) const {
  return std::ranges::all_of(
      tools, [this](const std::string& tool) { return tools_.contains(tool); });
}

std::string WhyNoWorker(const Toolboxes& toolboxes, const Tools& tools) {
  if (toolboxes.empty()) return "no worker is running";
  const auto any_has = [&toolboxes](const Tools& wanted) {
    return std::ranges::any_of(toolboxes, [&wanted](const auto& toolbox) {
      return toolbox->Has(wanted);
    });
  };
  if (any_has(tools)) return "";
  Tools missing = tools;
  std::erase_if(missing, [&](const std::string& it) { return any_has({it}); });
  return "no worker has " +
         absl::StrJoin(missing.empty() ? tools : missing, " and ");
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
