// What the bots of one match logged, by frame.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "absl/strings/string_view.h"
#include "botarena/v1/match.pb.h"

namespace botarena {

inline constexpr size_t kMaxLogBytesPerFrame = 4 * 1024;
inline constexpr size_t kMaxLogBytesPerSeat = 256 * 1024;

// Begins the lines that the arena itself adds to a bot's log.
inline constexpr char kNotePrefix[] = "arena: ";

// The end of `text` as valid UTF-8, within kMaxLogBytesPerFrame and marked if
// it was cut. The end is kept because that is where a crash explains itself.
std::string TrimLog(absl::string_view text);

// Bounded: a seat that passes its limit loses its oldest entries.
class MatchLog {
 public:
  void Add(int seat, int frame, absl::string_view text);

  // By seat, then by frame.
  std::vector<v1::LogEntry> Entries() const;

 private:
  struct SeatLog {
    std::map<int, std::string> frames;
    size_t bytes = 0;
  };

  std::map<int, SeatLog> seats_;
};

}  // namespace botarena
