// A CodinGame game or the SDK's engine, as a checkout or as jars.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "client/import/workshop.h"

namespace botarena::client {

struct JavaProject {
  // By their paths under src/main/java.
  Files sources;
  // What a jar has: resources, among them view/, and any classes.
  Files contents;
  // The folder with config/ in it, or else the jar.
  std::filesystem::path root;
};

// `path` is a jar, or a folder with the game's src/main in it or below it.
absl::StatusOr<JavaProject> ReadGameProject(const std::filesystem::path& path,
                                            Workshop& workshop);

// The engines to build `game` with, the best first: the version that its
// pom.xml names, if that is a tag of the checkout at `path`, and then `path` as
// it is. That may also be a jar or a folder of jars. If it is empty, the engine
// is in `game` already, or is a checkout beside it.
absl::StatusOr<std::vector<JavaProject>> ReadEngines(std::filesystem::path path,
                                                     const JavaProject& game,
                                                     Workshop& workshop);

}  // namespace botarena::client
