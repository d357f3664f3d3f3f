// Finds what a browser could not draw in a referee's view.
#pragma once

#include "absl/status/status.h"
#include "botarena/v1/games/text.pb.h"
#include "sdk/match/own_games/game_file.h"
#include "sdk/process/archive/file_tree.h"

namespace botarena {

// Whether a view's `image` may name this path.
bool IsImage(absl::string_view path);

// An error begins with the field within the view, and says what it must be.
// `files` are those of the game's folder.
absl::Status CheckView(const v1::text::View& view, const GameFile& game,
                       const Files& files);

}  // namespace botarena
