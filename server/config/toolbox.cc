#include "server/config/toolbox.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"

namespace botarena::server {
namespace {

// Words that sh understands with no program of that name.
constexpr auto kShellKeywords = std::to_array<std::string_view>(
    {".",        "alias",  "case",  "cd",    "command", "eval",  "exec",
     "exit",     "export", "for",   "hash",  "if",      "local", "read",
     "readonly", "return", "set",   "shift", "trap",    "type",  "ulimit",
     "umask",    "unset",  "until", "wait",  "while"});

bool FitsToolName(char c) {
  return absl::ascii_isalnum(c) || absl::StrContains("+-./_", c);
}

std::string ToolOf(absl::string_view command) {
  command = absl::StripLeadingAsciiWhitespace(command);
  const std::string word(command.begin(),
                         std::ranges::find_if_not(command, FitsToolName));
  const absl::string_view rest = command.substr(word.size());
  const bool is_whole =
      rest.empty() || absl::ascii_isspace(rest[0]) || rest[0] == ';';
  // A command with "||" has a fallback, so it may not need the tool.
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

}  // namespace botarena::server
