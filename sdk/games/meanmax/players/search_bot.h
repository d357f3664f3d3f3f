// Mean Max's reference bot: a heuristic search, which does not play optimally.
#pragma once

#include <optional>

#include "botarena/v1/envelope.pb.h"
#include "sdk/games/meanmax/players/opponent_model.h"
#include "sdk/games/meanmax/players/planner.h"

namespace botarena::meanmax {

// Plans against scripted rivals, for a small fixed amount of work.
class SearchBot {
 public:
  SearchBot(const Start& own, const v1::Start& start);

  Move Play(const Frame& frame);

 private:
  Start start_;
  int seat_;
  Planner planner_;
  OpponentModel opponents_;
  // The last turn's world, and the commands played in it.
  std::optional<World> before_;
  Commands played_;
};

}  // namespace botarena::meanmax
