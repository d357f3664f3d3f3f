// What the bots of one match logged, by frame.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "absl/strings/string_view.h"
#include "botarena/v1/match.pb.h"

namespace botarena {

// What a server keeps.
inline constexpr size_t kMaxLogBytesPerFrame = 4 * 1024;
inline constexpr size_t kMaxLogBytesPerSeat = 256 * 1024;

struct LogLimits {
  size_t per_frame = kMaxLogBytesPerFrame;
  size_t per_seat = kMaxLogBytesPerSeat;
};

// What `arena` keeps of a match on its own machine.
inline constexpr LogLimits kLocalLogLimits = {64 << 10, 8 << 20};

// Begins a line of a log that holds a shape. See docs/workbench.md.
inline constexpr char kDrawPrefix[] = "[DRAW]";

// Begins the lines that the arena itself adds to a bot's log.
inline constexpr char kNotePrefix[] = "arena: ";

// The end of `text` as valid UTF-8, within `limit` and marked if
// it was cut. The end is kept because that is where a crash explains itself.
std::string TrimLog(absl::string_view text,
                    size_t limit = kMaxLogBytesPerFrame);

// Bounded: a seat that passes its limit loses its oldest entries.
class MatchLog {
 public:
  explicit MatchLog(LogLimits limits = {}) : limits_(limits) {}

  void Add(int seat, int frame, absl::string_view text);

  // By seat, then by frame.
  std::vector<v1::LogEntry> Entries() const;

 private:
  struct SeatLog {
    std::map<int, std::string> frames;
    size_t bytes = 0;
  };

  LogLimits limits_;
  std::map<int, SeatLog> seats_;
};

}  // namespace botarena
