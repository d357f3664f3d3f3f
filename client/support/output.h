// Printing for people: lines, tables and progress.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "botarena/v1/match.pb.h"
#include "sdk/games/picture.h"

namespace botarena::client {

// These are thread-safe, and clear the progress line first. The caller makes
// other people's text Printable.
void PrintLine(absl::string_view line);
template <typename... Pieces>
void Print(const Pieces&... pieces) {
  PrintLine(absl::StrCat(pieces...));
}
// Prints a line on standard error.
void Note(absl::string_view line);

// Replaces the progress line, at most ten times a second, if standard error is
// a terminal.
void ShowProgress(absl::string_view line);
void ClearProgress();
// "[#####     ] 50/100".
std::string ProgressBar(int64_t done, int64_t total);

// Whether standard output is a terminal and $NO_COLOR is not set.
bool UsesColour();
void PrintPicture(const Picture& picture);

// Rows of cells. The first row is the header.
using Table = std::vector<std::vector<std::string>>;

// Aligns the columns, and makes every cell Printable. A header that begins with
// '>' marks a column that is aligned to the right.
void PrintTable(Table rows);

// The lines of a log, each made Printable and cut to `max_characters`. Those
// that hold a drawing are left out.
std::vector<std::string> PrintableLines(absl::string_view log,
                                        size_t max_characters);
// Prints a log on standard error, each line after "`source` | ".
void NoteLog(absl::string_view source, absl::string_view log);
// The lines of a bot's log entry, each after "frame N | ".
std::vector<std::string> LogLines(const v1::LogEntry& entry, bool with_seat);

// "12.3 MB".
std::string DescribeSize(int64_t bytes);
// In the local time zone, which it names.
std::string DescribeTime(const google::protobuf::Timestamp& time);
// "2030-06-01T18:00:00Z", for programs.
std::string FormatUtc(const google::protobuf::Timestamp& time);

}  // namespace botarena::client
