#include "client/support/output.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <mutex>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "sdk/base/clock.h"
#include "sdk/base/text.h"
#include "sdk/cpp/logins.h"
#include "sdk/match/match_log.h"

namespace botarena::client {
namespace {

constexpr char kEraseLine[] = "\r\x1b[K";
constexpr Duration kProgressInterval = std::chrono::milliseconds(100);

// The process has one terminal.
struct Console {
  std::mutex mutex;
  bool shows_progress = false;
  Instant progress_shown_at;

  void EraseProgress() {
    if (std::exchange(shows_progress, false)) std::cerr << kEraseLine;
  }
};
Console console;

// False in the background, or in a pipeline, which shares the terminal.
bool OwnsTheTerminal() {
  struct stat output = {};
  return tcgetpgrp(STDERR_FILENO) == getpgrp() &&
         fstat(STDOUT_FILENO, &output) == 0 && !S_ISFIFO(output.st_mode);
}

void WriteLine(std::ostream& stream, absl::string_view line) {
  const std::lock_guard lock(console.mutex);
  console.EraseProgress();
  stream << line << '\n' << std::flush;
}

}  // namespace

void PrintLine(absl::string_view line) { WriteLine(std::cout, line); }

void Note(absl::string_view line) { WriteLine(std::cerr, line); }

void ShowProgress(absl::string_view line) {
  if (!OwnsTheTerminal()) return;
  const std::lock_guard lock(console.mutex);
  if (console.shows_progress &&
      SteadyNow() < console.progress_shown_at + kProgressInterval) {
    return;
  }
  console.shows_progress = true;
  console.progress_shown_at = SteadyNow();
  std::cerr << kEraseLine << line;
}

void ClearProgress() {
  const std::lock_guard lock(console.mutex);
  console.EraseProgress();
}

std::string ProgressBar(int64_t done, int64_t total) {
  constexpr int kWidth = 30;
  std::string bar(kWidth * std::min(done, total) / total, '#');
  bar.resize(kWidth, ' ');
  return absl::StrCat("[", bar, "] ", done, "/", total);
}

bool UsesColour() {
  return isatty(STDOUT_FILENO) != 0 && Environment("NO_COLOR").empty();
}

void PrintPicture(const Picture& picture) {
  PrintLine(absl::StrJoin(picture.Lines(UsesColour()), "\n"));
}

void PrintTable(Table rows) {
  std::vector<std::string> lines(rows.size());
  for (size_t column = 0; column < rows[0].size(); ++column) {
    const bool to_the_right = rows[0][column].starts_with('>');
    if (to_the_right) rows[0][column].erase(0, 1);
    size_t width = 0;
    for (std::vector<std::string>& row : rows) {
      row[column] = Printable(row[column], 1000);
      width = std::max(width, DecodeUtf8(row[column]).size());
    }
    for (size_t i = 0; i < rows.size(); ++i) {
      const std::string& cell = rows[i][column];
      const std::string padding(width - DecodeUtf8(cell).size(), ' ');
      absl::StrAppend(&lines[i], to_the_right ? padding + cell : cell + padding,
                      "  ");
    }
  }
  for (const std::string& line : lines)
    PrintLine(absl::StripTrailingAsciiWhitespace(line));
}

std::vector<std::string> PrintableLines(absl::string_view log,
                                        size_t max_characters) {
  std::vector<std::string> lines =
      absl::StrSplit(absl::StripSuffix(log, "\n"), '\n');
  std::erase_if(lines, [](const std::string& line) {
    return line.starts_with(kDrawPrefix);
  });
  for (std::string& line : lines) {
    line = Printable(absl::StripSuffix(line, "\r"), max_characters);
  }
  return lines;
}

void NoteLog(absl::string_view source, absl::string_view log) {
  if (log.empty()) return;
  for (const std::string& line : PrintableLines(log, /*max_characters=*/2000)) {
    Note(absl::StrCat(source, " | ", line));
  }
}

std::vector<std::string> LogLines(const v1::LogEntry& entry, bool with_seat) {
  const std::string label =
      absl::StrCat(with_seat ? absl::StrCat("seat ", entry.seat(), ", ") : "",
                   "frame ", entry.frame(), " | ");
  std::vector<std::string> lines =
      PrintableLines(entry.text(), kMaxLogBytesPerFrame);
  for (std::string& line : lines) line.insert(0, label);
  return lines;
}

std::string DescribeSize(int64_t bytes) {
  return absl::StrFormat("%.1f MB", static_cast<double>(bytes) / (1 << 20));
}

std::string DescribeTime(const google::protobuf::Timestamp& time) {
  return absl::FormatTime("%Y-%m-%d %H:%M:%S %Z",
                          absl::FromUnixSeconds(time.seconds()),
                          absl::LocalTimeZone());
}

std::string FormatUtc(const google::protobuf::Timestamp& time) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%SZ",
                          absl::FromUnixSeconds(time.seconds()),
                          absl::UTCTimeZone());
}

}  // namespace botarena::client
