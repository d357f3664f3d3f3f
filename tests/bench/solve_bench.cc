// The whole of `arena solve frogger` on 30,000 frames, less its start-up,
// beside a plain dynamic program that is written for speed. The command also
// makes the level, referees its moves and prints them. The program only finds
// the score.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <cstring>
#include <functional>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "sdk/base/clock.h"
#include "sdk/games/frogger/generator.h"
#include "sdk/games/frogger/rules.h"
#include "tests/support/spawn.h"

namespace botarena::frogger {
namespace {

constexpr int kFrames = 30'000;
constexpr int kSeeds = 5;
constexpr int kRepeats = 9;

// Keeps the most crossings for each bonus, side and cell in two flat tables,
// and tries the five hops from each position that can be reached.
class PlainProgram {
 public:
  PlainProgram() {
    for (int row = 0; row < kRows; ++row) {
      for (int column = 0; column < kColumns; ++column) {
        corners_[row][column] = CornerAt(row, column);
      }
    }
  }

  int BestScore(const Traffic& traffic) {
    std::memset(next_, -1, sizeof next_);
    next_[kConfined][0][kSouthRow][kColumns / 2] = 0;
    for (int time = 0; time < traffic.frames(); ++time)
      PlayFrame(traffic, time);
    int best = 0;
    for (int bonus = 0; bonus <= kConfined; ++bonus) {
      const int corners =
          std::popcount(static_cast<unsigned>(bonus % kConfined));
      for (const auto& side : next_[bonus]) {
        for (const auto& row : side) {
          best = std::max(best, ScoreOf(std::ranges::max(row), corners,
                                        bonus == kConfined));
        }
      }
    }
    return best;
  }

 private:
  // The bonuses are the 16 sets of corners, and then this one.
  static constexpr int kConfined = 16;
  // -1 where no frog can be.
  using Table = int16_t[kConfined + 1][2][kRows][kColumns];

  void PlayFrame(const Traffic& traffic, int time) {
    std::memcpy(now_, next_, sizeof now_);
    std::memset(next_, -1, sizeof next_);
    for (int row = 0; row < kRows; ++row) {
      const SafeColumns safe = traffic.Safe(row, time);
      const Columns up = row > 0 ? traffic.Safe(row - 1, time).to_land : 0;
      const Columns down =
          row < kSouthRow ? traffic.Safe(row + 1, time).to_land : 0;
      // Cells are outermost, so that the processor can predict what is safe.
      for (int column = 0; column < kColumns; ++column) {
        const Columns here = 1U << column;
        if (safe.to_stay & here) Hop(row, column, row, column);
        if (safe.to_hop_left & here) Hop(row, column, row, column - 1);
        if (safe.to_hop_right & here) Hop(row, column, row, column + 1);
        if (up & here) Hop(row, column, row - 1, column);
        if (down & here) Hop(row, column, row + 1, column);
      }
    }
  }

  void Hop(int row, int column, int to_row, int to_column) {
    const int corner = corners_[to_row][to_column];
    const bool is_confined = (kConfinedColumns >> to_column) & 1;
    for (const int side : {0, 1}) {
      const int crosses = to_row == (side == 0 ? kNorthRow : kSouthRow);
      const auto reach = [&](int bonus, int to_bonus) {
        const int crossings = now_[bonus][side][row][column];
        if (crossings < 0) return;
        int16_t& best = next_[to_bonus][side ^ crosses][to_row][to_column];
        best = std::max(best, static_cast<int16_t>(crossings + crosses));
      };
      for (int set = 0; set < kConfined; ++set) reach(set, set | corner);
      reach(kConfined, is_confined ? kConfined : 0);
    }
  }

  int corners_[kRows][kColumns];
  Table now_;
  Table next_;
};

double MillisecondsOf(const std::function<void()>& work) {
  const Instant start = SteadyNow();
  work();
  return ToMilliseconds(SteadyNow() - start);
}

// Runs the command to its end, and returns what it notes on standard error.
std::string RunSolve(int seed, int frames) {
  return test::RunToEnd(
             {{test::ProgramPath("arena"), "solve", "frogger", "--seed",
               absl::StrCat(seed), "--set", absl::StrCat("length=", frames)}})
      .err;
}

// Returns how many times as fast the command is. Each time is the shortest of
// its runs.
double Compare(int seed) {
  const Level level =
      test::SeededLevel("frogger", seed, {{"length", absl::StrCat(kFrames)}});
  const Traffic& traffic = SoloState<Run>::RulesOf(*level.start).traffic();
  double whole = 1e9;
  double start_up = 1e9;
  double plain = 1e9;
  std::string note;
  int score = 0;
  const auto time = [](double& shortest, const std::function<void()>& work) {
    shortest = std::min(shortest, MillisecondsOf(work));
  };
  for (int i = 0; i < kRepeats; ++i) {
    time(whole, [&] { note = RunSolve(seed, kFrames); });
    time(start_up, [&] { RunSolve(seed, kMinGeneratedFrames); });
    if (i % 4 == 0)
      time(plain, [&] { score = PlainProgram().BestScore(traffic); });
  }
  if (!absl::StartsWith(note, absl::StrCat("score ", score, ","))) {
    throw std::runtime_error(absl::StrCat("expected ", score, ": ", note));
  }
  const double ratio = plain / (whole - start_up);
  std::printf(
      "seed %d: %.1f ms less %.1f ms of start-up; plain program %.0f ms; "
      "%.0f times\n",
      seed, whole, start_up, plain, ratio);
  return ratio;
}

}  // namespace
}  // namespace botarena::frogger

int main() {
  std::array<double, botarena::frogger::kSeeds> ratios;
  for (int seed = 0; double& ratio : ratios) {
    ratio = botarena::frogger::Compare(++seed);
  }
  std::ranges::sort(ratios);
  std::printf("median: %.0f times\n", ratios[ratios.size() / 2]);
}
