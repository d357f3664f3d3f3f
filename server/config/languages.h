// The languages that uploads may be written in. See docs/uploads.md.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace botarena {
class Section;
}

namespace botarena::server {

// In the commands, {sources} stands for all the files that have one of the
// extensions, {main} for the one that the program starts in, {mains} for all
// that it may start in, and {program} for the file that a compiler makes.
struct Language {
  // In lower case.
  std::string name;
  // In lower case, each with its dot.
  std::vector<std::string> extensions;
  // Text that tells the main file from the others; may be empty.
  std::string main_has;
  // As in work::Recipe.
  std::string build;
  std::string run;
  // These take their place for several sources or a build file, and for a
  // package of Python's. A config that changes a command empties its stand-in.
  std::string project_build;
  std::string package_run;
};

std::vector<Language> BuiltinLanguages();

// The languages that `sections` add, and then the built-in ones as they change
// them.
absl::StatusOr<std::vector<Language>> ReadLanguages(
    std::vector<Section>& sections);

}  // namespace botarena::server
