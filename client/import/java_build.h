// Compiles a CodinGame game with javac and Debian's libraries.
#pragma once

#include "client/import/java_project.h"

namespace botarena::client {

// An error says what to install.
absl::Status CheckJdk();

// Returns the classes of `sources`. If they do not compile, the error is
// Aborted, with what javac printed.
absl::StatusOr<Files> CompileJava(const Files& sources, Workshop& workshop);

// Returns game.jar, with the game and the engine, and its libraries under lib/.
// Aborted is as above.
absl::StatusOr<Files> BuildReferee(const JavaProject& game,
                                   const JavaProject& engine,
                                   Workshop& workshop);

}  // namespace botarena::client
