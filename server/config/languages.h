// The languages that uploads may be written in. See docs/uploads.md.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "botarena/v1/queries.pb.h"
#include "server/config/toolbox.h"

namespace botarena {
class Section;
}

namespace botarena::server {

// Commands that take the place of a language's own. An empty one does not.
struct Variation {
  enum Case {
    // Several sources, or a file for make or CMake.
    kProject,
    // A main file in a package of Python's.
    kPackage,
    // Imports in JavaScript that only a bundler can follow.
    kBundled,
    // No worker has the language's first toolchain.
    kToolsMissing,
  };

  Case when;
  std::string build;
  std::string run;
};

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
  // A config that changes a command drops the variations that give it.
  std::vector<Variation> variations;

  // Takes the commands of the variation for that case, if there is one.
  void VaryFor(Variation::Case when);
};

// `memory_mb` is what a bot may use.
std::vector<Language> BuiltinLanguages(int memory_mb);

// The languages that `sections` add, and then the built-in ones as they change
// them.
absl::StatusOr<std::vector<Language>> ReadLanguages(
    std::vector<Section>& sections, int memory_mb);

// `languages`, each with the commands of a toolchain that some worker has.
std::vector<Language> FitToWorkers(std::vector<Language> languages,
                                   const Toolboxes& toolboxes);

// Those of `languages` that some worker has, with the libraries that all such
// workers have.
std::vector<v1::Language> InstalledLanguages(
    const std::vector<Language>& languages, const Toolboxes& toolboxes);

}  // namespace botarena::server
