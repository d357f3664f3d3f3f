#include "client/support/failures.h"

#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/support/output.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/report.h"
#include "sdk/match/match_log.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

constexpr int kMostFalseStarts = 3;

}  // namespace

bool HasFailed(const v1::SeatResult& seat) {
  return seat.outcome() != v1::OUTCOME_FINISHED &&
         seat.outcome() != v1::OUTCOME_LOST;
}

void NoteLogOf(const PlayedMatch& played, int seat, bool whole) {
  std::vector<std::string> lines;
  for (const v1::LogEntry& entry : played.logs) {
    if (entry.seat() != seat) continue;
    v1::LogEntry shown = entry;
    if (!whole) shown.set_text(TrimLog(entry.text()));
    const std::vector<std::string> own =
        LogLines(shown, played.record.seats_size() > 1);
    if (!whole && !own.empty()) lines.clear();
    lines.insert(lines.end(), own.begin(), own.end());
  }
  if (lines.empty()) return;
  const v1::Match match = Summarise(played.record);
  Note(absl::StrCat(
      "log of ", Printable(match.seats(seat).bot()),
      match.has_seed() ? absl::StrCat(" on seed ", match.seed()) : "",
      ", where it ", HasFailed(match.seats(seat)) ? "ended as " : "",
      DescribeSeat(match, seat), ":\n", absl::StrJoin(lines, "\n")));
}

void NoteRefereeFault(const PlayedMatch& played) {
  const RulesReport& report = played.rules_report;
  if (report.fault.ok()) return;
  Note(absl::StrCat("seed ", played.record.setup().seed(), ": ",
                    Printable(report.fault.message(), 1000)));
  NoteLog("referee", report.log);
}

absl::Status FailureWatch::Add(const v1::SeatResult& result, bool has_moved) {
  int& count = false_starts_[result.bot()];
  if (result.outcome() == v1::OUTCOME_VOID) return absl::OkStatus();
  if (has_moved || !HasFailed(result)) count = -1;
  if (count < 0 || ++count < kMostFalseStarts) return absl::OkStatus();
  unable_to_start_ = result.bot();
  return absl::AbortedError(absl::StrCat(
      "stopped, as ", Printable(result.bot()),
      " cannot start. It made no move in its first ", Counted(count, "match"),
      ": ", Printable(result.reason(), 1000)));
}

absl::Status FailureWatch::Add(const PlayedMatch& played) {
  NoteWarnings(played);
  for (int seat = 0; seat < played.record.seats_size(); ++seat) {
    const v1::Record::Seat& own = played.record.seats(seat);
    const absl::Status status = Add(own.result(), !own.moves().empty());
    if (status.ok()) continue;
    NoteLogOf(played, seat, /*whole=*/false);
    return status;
  }
  return absl::OkStatus();
}

void FailureWatch::NoteWarnings(const PlayedMatch& played) {
  for (const v1::LogEntry& entry : played.logs) {
    const v1::SeatResult& result = played.record.seats(entry.seat()).result();
    // What a failed bot logged last is shown anyway.
    if (!absl::StrContains(entry.text(), kNotePrefix) ||
        (HasFailed(result) && entry.frame() == result.frame()))
      continue;
    for (absl::string_view line : absl::StrSplit(entry.text(), '\n')) {
      if (absl::ConsumePrefix(&line, kNotePrefix) &&
          warned_.insert(result.bot()).second)
        Note(absl::StrCat("note: ", result.bot(), ": ", Printable(line, 1000)));
    }
  }
}

}  // namespace botarena::client
