#include "sdk/games/envelope.h"

namespace botarena {

const google::protobuf::FieldDescriptor* internal::FindGameField(
    const google::protobuf::Descriptor* envelope,
    const google::protobuf::Descriptor* inner) {
  for (int i = 0; i < envelope->field_count(); ++i) {
    if (envelope->field(i)->message_type() == inner) return envelope->field(i);
  }
  return nullptr;
}

v1::Move Resign(std::string reason, v1::Outcome outcome) {
  v1::Move move;
  move.mutable_resign()->set_reason(std::move(reason));
  move.mutable_resign()->set_outcome(outcome);
  return move;
}

}  // namespace botarena
