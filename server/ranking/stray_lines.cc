#include "server/ranking/stray_lines.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sdk/base/text.h"

namespace botarena::server {
namespace {

// A game keeps such a line in a field of this name, at any depth. The move is
// as illegal with the field empty, so the record still replays.
constexpr char kInvalidLineField[] = "invalid_line";

constexpr char kHidden[] = "(in its log)";

void AddToLog(int seat, int frame, const std::string& text,
              std::vector<v1::LogEntry>& logs) {
  v1::LogEntry entry;
  entry.set_seat(seat);
  entry.set_frame(frame);
  entry.set_text(absl::StrCat("arena: ", text, "\n"));
  logs.insert(std::ranges::upper_bound(logs, seat, {}, &v1::LogEntry::seat),
              std::move(entry));
}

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

// A shorter line is no secret, and may be a word of the reason by chance.
constexpr size_t kShortestSecret = 8;

// `reason` has been made Printable, and so may hold only the start of `line`.
std::string WithoutQuotes(absl::string_view reason, absl::string_view line) {
  const std::string shown = Printable(line);
  std::string rest;
  for (size_t at = 0;
       (at = reason.find(shown.substr(0, kShortestSecret))) != reason.npos;) {
    absl::StrAppend(&rest, reason.substr(0, at), kHidden);
    reason.remove_prefix(at);
    reason.remove_prefix(std::ranges::mismatch(reason, shown).in1 -
                         reason.begin());
  }
  return RepairUtf8(absl::StrCat(rest, reason));
}

// An own game's referee may have put a line into its reason in any way.
void HideTextMove(int index, v1::Record::Seat& seat,
                  std::vector<v1::LogEntry>& logs) {
  v1::SeatResult& result = *seat.mutable_result();
  const std::string reason = result.reason();
  auto& lines =
      *seat.mutable_moves()->rbegin()->mutable_text()->mutable_lines();
  bool has_hidden = false;
  const std::string answer = absl::StrJoin(lines, "\n");
  for (std::string& line : lines) {
    const std::string words(absl::StripAsciiWhitespace(line));
    if (words.size() < kShortestSecret) continue;
    result.set_reason(WithoutQuotes(result.reason(), words));
    line = kHidden;
    has_hidden = true;
  }
  if (has_hidden)
    AddToLog(index, result.frame(),
             absl::StrCat(reason, "; it answered ", Printable(answer, 1000)),
             logs);
}

}  // namespace

void HideStrayLines(v1::Record& record, std::vector<v1::LogEntry>& logs) {
  for (int index = 0; index < record.seats_size(); ++index) {
    v1::Record::Seat& seat = *record.mutable_seats(index);
    v1::SeatResult& result = *seat.mutable_result();
    const std::string reason = result.reason();
    const size_t open = reason.find('"');
    if (result.outcome() != v1::OUTCOME_ILLEGAL_MOVE) continue;
    // The reasons of the `json` protocol are the same in every game.
    if (record.has_own_game() && !reason.starts_with("the line \"")) {
      if (!seat.moves().empty()) HideTextMove(index, seat, logs);
      continue;
    }
    if (!seat.moves().empty())
      EmptyInvalidLines(*seat.mutable_moves()->rbegin());
    if (open == reason.npos) continue;
    // The line may have quotes of its own.
    const size_t close = reason.rfind("\" ");
    result.set_reason(absl::StrCat(
        reason.substr(0, open), kHidden,
        close != reason.npos && close > open ? reason.substr(close + 1) : ""));

    AddToLog(index, result.frame(), reason, logs);
  }
}

}  // namespace botarena::server
