#include "sdk/games/envelope.h"

namespace botarena {

v1::Move Resign(std::string reason, v1::Outcome outcome) {
  v1::Move move;
  move.mutable_resign()->set_reason(std::move(reason));
  move.mutable_resign()->set_outcome(outcome);
  return move;
}

}  // namespace botarena
