// The commands for an upload that is laid out as a project.
#pragma once

#include <string>
#include <vector>

#include "sdk/process/archive/file_tree.h"
#include "server/config/languages.h"

namespace botarena::server {

// `language`, with the variations that `files` call for.
// `mains` are the files that the bot may start in.
Language FitToProject(Language language, const Files& files,
                      const std::vector<std::string>& mains);

}  // namespace botarena::server
