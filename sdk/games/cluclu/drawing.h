// Clu Clu Land in a terminal.
#pragma once

#include "sdk/games/cluclu/rules.h"
#include "sdk/games/picture.h"

namespace botarena::cluclu {

Picture DrawStage(const View& view);

}  // namespace botarena::cluclu
