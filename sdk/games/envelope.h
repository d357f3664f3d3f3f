// Moves a game's own messages in and out of v1::Start, Frame, Move and View.
#pragma once

#include <string>
#include <utility>

#include "botarena/v1/envelope.pb.h"
#include "sdk/games/game_list.h"

namespace botarena {
namespace internal {

// The field of an envelope that holds a game's message of type `Inner`.
template <typename Inner>
struct GameField;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define ARENA_GAME_FIELD(game, Envelope)                         \
  template <>                                                    \
  struct GameField<v1::game::Envelope> {                         \
    static constexpr char kName[] = #game;                       \
    static const auto* Find(const v1::Envelope& envelope) {      \
      return envelope.has_##game() ? &envelope.game() : nullptr; \
    }                                                            \
    static auto& Make(v1::Envelope& envelope) {                  \
      return *envelope.mutable_##game();                         \
    }                                                            \
  };
// NOLINTEND(bugprone-macro-parentheses)
#define ARENA_GAME_FIELDS(game) \
  ARENA_GAME_FIELD(game, Start) \
  ARENA_GAME_FIELD(game, Frame) \
  ARENA_GAME_FIELD(game, Move)  \
  ARENA_GAME_FIELD(game, View)
ARENA_FOR_EACH_GAME(ARENA_GAME_FIELDS)
ARENA_GAME_FIELDS(text)
#undef ARENA_GAME_FIELDS
#undef ARENA_GAME_FIELD

}  // namespace internal

// The game's message in `envelope`, or null if it holds another or none.
template <typename Inner, typename Envelope>
const Inner* Unwrap(const Envelope& envelope) {
  return internal::GameField<Inner>::Find(envelope);
}

// An empty message of the game in `envelope`. It reuses the memory of the one
// that was there.
template <typename Inner, typename Envelope>
Inner& Emplace(Envelope& envelope) {
  Inner& inner = internal::GameField<Inner>::Make(envelope);
  inner.Clear();
  return inner;
}

// A game's move in its envelope.
template <typename Inner>
v1::Move WrapMove(Inner inner) {
  v1::Move move;
  Emplace<Inner>(move) = std::move(inner);
  return move;
}

// The name of the game whose start message is `GameStart`.
template <typename GameStart>
std::string GameNameOf() {
  return internal::GameField<GameStart>::kName;
}

// A move that gives up.
inline v1::Move Resign(std::string reason,
                       v1::Outcome outcome = v1::OUTCOME_LOST) {
  v1::Move move;
  move.mutable_resign()->set_reason(std::move(reason));
  move.mutable_resign()->set_outcome(outcome);
  return move;
}

}  // namespace botarena
