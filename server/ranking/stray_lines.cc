#include "server/ranking/stray_lines.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

namespace botarena::server {
namespace {

// A game keeps such a line in a field of this name, at any depth. The move is
// as illegal with the field empty, so the record still replays.
constexpr char kInvalidLineField[] = "invalid_line";

void EmptyInvalidLines(google::protobuf::Message& message) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const google::protobuf::FieldDescriptor* field : fields) {
    if (field->is_repeated()) continue;
    if (field->message_type() != nullptr) {
      EmptyInvalidLines(*reflection.MutableMessage(&message, field));
    } else if (field->name() == kInvalidLineField) {
      reflection.SetString(&message, field, "");
    }
  }
}

}  // namespace

void HideStrayLines(v1::Record& record, std::vector<v1::LogEntry>& logs) {
  for (int index = 0; index < record.seats_size(); ++index) {
    v1::Record::Seat& seat = *record.mutable_seats(index);
    v1::SeatResult& result = *seat.mutable_result();
    const std::string reason = result.reason();
    const size_t open = reason.find('"');
    if (result.outcome() != v1::OUTCOME_ILLEGAL_MOVE) continue;
    if (!seat.moves().empty())
      EmptyInvalidLines(*seat.mutable_moves()->rbegin());
    if (open == reason.npos) continue;
    // The line may have quotes of its own.
    const size_t close = reason.rfind("\" ");
    result.set_reason(absl::StrCat(
        reason.substr(0, open), "(in its log)",
        close != reason.npos && close > open ? reason.substr(close + 1) : ""));

    v1::LogEntry entry;
    entry.set_seat(index);
    entry.set_frame(result.frame());
    entry.set_text(absl::StrCat("arena: ", reason, "\n"));
    logs.insert(std::ranges::upper_bound(logs, index, {}, &v1::LogEntry::seat),
                std::move(entry));
  }
}

}  // namespace botarena::server
