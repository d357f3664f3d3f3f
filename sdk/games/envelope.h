// Moves a game's own messages in and out of v1::Start, Frame, Move and View.
#pragma once

#include <string>
#include <utility>

#include "botarena/v1/envelope.pb.h"

namespace botarena {
namespace internal {

// The field of `envelope` that holds messages of type `inner`.
const google::protobuf::FieldDescriptor* FindGameField(
    const google::protobuf::Descriptor* envelope,
    const google::protobuf::Descriptor* inner);

template <typename Inner, typename Envelope>
const google::protobuf::FieldDescriptor* GameField() {
  static const auto* const kField =
      FindGameField(Envelope::descriptor(), Inner::descriptor());
  return kField;
}

}  // namespace internal

// The game's message in `envelope`, or null if it holds another or none.
template <typename Inner, typename Envelope>
const Inner* Unwrap(const Envelope& envelope) {
  const auto* field = internal::GameField<Inner, Envelope>();
  if (envelope.game_case() != field->number()) return nullptr;
  return static_cast<const Inner*>(
      &Envelope::GetReflection()->GetMessage(envelope, field));
}

// The game's message in `envelope`, made if need be.
template <typename Inner, typename Envelope>
Inner& Emplace(Envelope& envelope) {
  return *static_cast<Inner*>(Envelope::GetReflection()->MutableMessage(
      &envelope, internal::GameField<Inner, Envelope>()));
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
  return std::string(internal::GameField<GameStart, v1::Start>()->name());
}

// A move that gives up.
v1::Move Resign(std::string reason, v1::Outcome outcome = v1::OUTCOME_LOST);

}  // namespace botarena
