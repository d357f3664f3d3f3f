// Matches recorded from CodinGame's own Mean Max referee. See
// tests/data/meanmax/README.md.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace botarena::test {

// Every array of three is by seat.
struct MeanMaxTrace {
  // One seat's part in one turn.
  struct Exchange {
    // With its line endings. Absent if the seat was already out.
    std::optional<std::string> input;
    // Three lines without their endings. Absent if the seat was already out or,
    // when there is an input, if it timed out.
    std::optional<std::vector<std::string>> output;
  };

  // Such as "00-league0-race".
  std::string name;
  int league = 0;
  int64_t seed = 0;
  std::vector<std::array<Exchange, 3>> turns;
  std::array<int, 3> scores = {};
  // From 1, as the arena counts them.
  std::array<int, 3> ranks = {};
  std::array<bool, 3> eliminated = {};
  // What seat 0 would be sent if there were one more turn.
  std::string final_input;
};

// Sorted. This lists a folder and reads no file.
std::vector<std::string> MeanMaxTraceNames();

// Throws if the file cannot be read.
MeanMaxTrace ReadMeanMaxTrace(const std::string& name);

}  // namespace botarena::test
