// Tells a bot's language, and the file that it starts in, from its files.
#pragma once

#include <string>
#include <vector>

#include "sdk/process/archive/file_tree.h"
#include "server/config/languages.h"

namespace botarena::server {

// Those with one of its extensions, in any letter case, that are not hidden.
std::vector<std::string> SourcesIn(const Language& language,
                                   const Files& files);

// The languages that fit `files` best: none, one, or several that are as likely
// as each other.
std::vector<const Language*> LikelyLanguages(
    const std::vector<Language>& languages, const Files& files);

// Likewise, the sources that the program may start in.
std::vector<std::string> LikelyMains(const Language& language,
                                     const Files& files);

}  // namespace botarena::server
