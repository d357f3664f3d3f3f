#include "sdk/games/frogger/traffic.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <string_view>
#include <utility>

namespace botarena::frogger {
namespace {

constexpr int kPaddingBits = 64;

// How far the index under a fixed column has moved after `time` frames.
int Drift(int lane, int time) {
  return IsEastbound(lane) ? -Travelled(lane, time) : Travelled(lane, time);
}

// Whether each of up to 64 cells is a vehicle, lowest bit first.
uint64_t BitsOf(std::string_view cells) {
  uint64_t bits = 0;
  for (size_t i = cells.size(); i-- > 0;) bits = 2 * bits + (cells[i] != ' ');
  return bits;
}

}  // namespace

Traffic::Traffic(LaneTexts texts) {
  for (int i = 0; i < kLanes; ++i) {
    Lane& lane = lanes_[i];
    lane.text = std::move(texts[i]);
    lane.bits.resize(lane.text.size() / 64 + 3);
    const std::string_view text = lane.text;
    for (size_t begin = 0; begin < text.size(); begin += 64) {
      lane.bits[(begin + kPaddingBits) / 64] = BitsOf(text.substr(begin, 64));
    }
  }
}

Traffic Traffic::Entering(LaneTexts texts) {
  Traffic traffic(std::move(texts));
  for (int lane = 1; lane <= kLanes; ++lane) {
    const int length = static_cast<int>(traffic.text(lane).size());
    traffic.lanes_[lane - 1].origin = IsEastbound(lane) ? length : -kColumns;
    while (length > 0 && Travelled(lane, traffic.frames_) < length + kColumns) {
      ++traffic.frames_;
    }
  }
  return traffic;
}

Traffic Traffic::SeenAt(int time, LaneTexts texts, int first_column) {
  Traffic traffic(std::move(texts));
  for (int lane = 1; lane <= kLanes; ++lane) {
    traffic.lanes_[lane - 1].origin = -first_column - Drift(lane, time);
  }
  traffic.frames_ = std::numeric_limits<int>::max();
  return traffic;
}

std::string Traffic::Show(int lane, int time) const {
  std::string shown;
  Show(lane, time, shown);
  return shown;
}

void Traffic::Show(int lane, int time, std::string& shown) const {
  const std::string& cells = text(lane);
  const int first = FirstIndex(lane, time);
  const int begin = std::max(first, 0);
  const int end = std::min(first + kColumns, static_cast<int>(cells.size()));
  if (end - begin == kColumns) {
    shown.assign(&cells[first], kColumns);
    return;
  }
  shown.assign(kColumns, ' ');
  if (begin < end) cells.copy(&shown[begin - first], end - begin, begin);
}

[[gnu::flatten]] SafeColumns Traffic::Safe(int row, int time) const {
  SafeColumns safe = {kAllColumns, kAllColumns & ~1U, kAllColumns >> 1,
                      kAllColumns};
  if (row == kNorthRow || row == kSouthRow) return safe;

  // A lane drifts by at most two cells, and the frog hops one.
  constexpr int kReach = 3;
  const int first = FirstIndex(row, time);
  const int drift = FirstIndex(row, time + 1) - first;
  const uint64_t vehicles = Vehicles(row, first - kReach);
  // Bit i of entry n: whether there is a vehicle from index i to i + n.
  std::array<uint64_t, kReach + 1> within = {vehicles};
  within[1] = within[0] | vehicles >> 1;
  within[2] = within[1] | vehicles >> 2;
  within[3] = within[2] | vehicles >> 3;
  // The columns that meet a vehicle when the index under them moves by `shift`.
  const auto swept = [&within](int shift) {
    return static_cast<Columns>(within[std::abs(shift)] >>
                                (kReach + std::min(shift, 0)));
  };
  safe.to_stay &= ~swept(drift);
  safe.to_hop_left &= ~swept(drift - 1);
  safe.to_hop_right &= ~swept(drift + 1);
  safe.to_land &= ~static_cast<Columns>(vehicles >> (kReach + drift));
  return safe;
}

// Unrolled and inlined, each lane's speed is a constant.
[[gnu::flatten]] std::array<SafeColumns, kRows> Traffic::SafeInEachRow(
    int time) const {
  std::array<SafeColumns, kRows> safe;
#pragma GCC unroll kRows
  for (int row = 0; row < kRows; ++row) safe[row] = Safe(row, time);
  return safe;
}

void Traffic::Hash(Hasher& hasher) const {
  for (const Lane& lane : lanes_) {
    hasher.Add(lane.text.size());
    for (const uint64_t word : lane.bits) hasher.Add(word);
  }
}

int Traffic::FirstIndex(int lane, int time) const {
  return lanes_[lane - 1].origin + Drift(lane, time);
}

uint64_t Traffic::Vehicles(int lane, int first) const {
  const std::vector<uint64_t>& bits = lanes_[lane - 1].bits;
  const int bit = first + kPaddingBits;
  if (bit < 0 || bit / 64 + 1 >= std::ssize(bits)) return 0;
  const int offset = bit % 64;
  return (bits[bit / 64] >> offset) |
         ((bits[bit / 64 + 1] << 1) << (63 - offset));
}

}  // namespace botarena::frogger
