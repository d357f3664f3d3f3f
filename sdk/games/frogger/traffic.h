// Frogger's road: five lanes of vehicles, and where they are at each time.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "sdk/games/hasher.h"

namespace botarena::frogger {

inline constexpr int kColumns = 23;
inline constexpr int kLanes = 5;
inline constexpr int kNorthRow = 0;
inline constexpr int kSouthRow = kLanes + 1;
inline constexpr int kRows = kSouthRow + 1;
inline constexpr int kMaxFrames = 50'000;

// A set of columns: bit c is column c.
using Columns = uint32_t;
inline constexpr Columns kAllColumns = (1U << kColumns) - 1;

// ASCII text for each lane, lane 1 first. A space is empty road.
using LaneTexts = std::array<std::string, kLanes>;

// The columns of one row from which, or on which, a frog survives one frame.
struct SafeColumns {
  Columns to_stay;
  Columns to_hop_left;
  Columns to_hop_right;
  // Landing here from the row above or below.
  Columns to_land;
};

constexpr bool IsEastbound(int lane) { return lane == 2 || lane == 5; }

inline constexpr std::array kHalfCellsPerFrame = {4, 1, 2, 1, 4};

// Cells that `lane`, 1 to 5, has travelled after `time` frames.
constexpr int Travelled(int lane, int time) {
  return time * kHalfCellsPerFrame[lane - 1] / 2;
}

// The vehicles of all lanes. Immutable. Lane n lies in row n.
class Traffic {
 public:
  // Traffic that starts just outside the board. The texts have no spaces at
  // their ends.
  static Traffic Entering(LaneTexts texts);

  // Traffic whose texts lie on the board at `time`, with their first character
  // in column `first_column`. It never ends.
  static Traffic SeenAt(int time, LaneTexts texts, int first_column = 0);

  // The length of the match.
  int frames() const { return frames_; }
  const std::string& text(int lane) const { return lanes_[lane - 1].text; }

  // The kColumns characters of `lane` after `time` frames.
  std::string Show(int lane, int time) const;
  // The same, in the memory that `shown` already has.
  void Show(int lane, int time, std::string& shown) const;

  // For the frame that starts at `time`. `row` may be a safe zone.
  SafeColumns Safe(int row, int time) const;
  // The same for all rows, and much quicker than asking for each.
  std::array<SafeColumns, kRows> SafeInEachRow(int time) const;

  void Hash(Hasher& hasher) const;

 private:
  struct Lane {
    std::string text;
    // Bit i + kPaddingBits tells whether text[i] is a vehicle.
    std::vector<uint64_t> bits;
    // The index that is in column 0 at time 0.
    int origin = 0;
  };

  explicit Traffic(LaneTexts texts);

  // The index that is in column 0 after `time` frames.
  int FirstIndex(int lane, int time) const;
  // Whether each index from `first` on is a vehicle, lowest bit first.
  uint64_t Vehicles(int lane, int first) const;

  std::array<Lane, kLanes> lanes_;
  int frames_ = 0;
};

}  // namespace botarena::frogger
