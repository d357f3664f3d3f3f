// Puts together the page that draws a CodinGame game with its own code and art.
#pragma once

#include "client/import/java_project.h"

namespace botarena::client {

// Returns the files of view/, without those of our own page. With
// FailedPrecondition the game can do without them.
absl::StatusOr<Files> GatherGraphics(const JavaProject& game,
                                     const JavaProject& engine,
                                     Workshop& workshop);

}  // namespace botarena::client
