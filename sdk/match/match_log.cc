#include "sdk/match/match_log.h"

#include "absl/strings/str_cat.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

// What an entry costs beyond its text, so that tiny entries are bounded too.
constexpr size_t kEntryBytes = 32;

}  // namespace

std::string TrimLog(absl::string_view text, size_t limit) {
  constexpr absl::string_view kCutMark = "[...]";
  std::string valid =
      RepairUtf8(text.substr(text.size() - std::min(text.size(), limit)));
  if (std::max(text.size(), valid.size()) <= limit) return valid;

  // Repair may have made it longer or shorter.
  size_t begin = valid.size() - std::min(valid.size(), limit - kCutMark.size());
  while ((valid[begin] & 0xC0) == 0x80) ++begin;  // Inside a character.
  return absl::StrCat(kCutMark, valid.substr(begin));
}

void MatchLog::Add(int seat, int frame, absl::string_view text) {
  if (text.empty()) return;
  SeatLog& log = seats_[seat];
  std::string& entry = log.frames[frame];
  if (!entry.empty()) log.bytes -= entry.size() + kEntryBytes;
  entry = TrimLog(absl::StrCat(entry, text), limits_.per_frame);
  log.bytes += entry.size() + kEntryBytes;
  while (log.bytes > limits_.per_seat) {
    log.bytes -= log.frames.begin()->second.size() + kEntryBytes;
    log.frames.erase(log.frames.begin());
  }
}

std::vector<v1::LogEntry> MatchLog::Entries() const {
  std::vector<v1::LogEntry> entries;
  for (const auto& [seat, log] : seats_) {
    for (const auto& [frame, text] : log.frames) {
      v1::LogEntry& entry = entries.emplace_back();
      entry.set_seat(seat);
      entry.set_frame(frame);
      entry.set_text(text);
    }
  }
  return entries;
}

}  // namespace botarena
