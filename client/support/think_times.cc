#include "client/support/think_times.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "sdk/base/clock.h"
#include "sdk/match/child_bot.h"

namespace botarena::client {

ThinkTimes ThinkTimes::Of(const PlayedMatch& played, int seat,
                          const Game& game) {
  const v1::Record& record = played.record;
  const v1::Clock clock = ParseClock(game.facts().clock).value_or(v1::Clock());
  // A referee may announce the time for each move.
  std::vector<std::optional<int>> announced;
  for (const v1::Step& step : record.steps()) {
    for (const v1::Step::Ask& ask : step.asks()) {
      if (ask.seat() == seat)
        announced.push_back(ask.has_ms() ? std::optional(ask.ms())
                                         : std::nullopt);
    }
  }
  const auto& times = record.seats(seat).think_us();
  announced.resize(times.size());
  ThinkTimes own;
  const bool fell_silent =
      std::ranges::any_of(played.logs, [seat](const v1::LogEntry& entry) {
        return entry.seat() == seat &&
               absl::StrContains(entry.text(), kSilenceNote);
      });
  for (int move = 0; move < times.size() - fell_silent; ++move) {
    const double ms = times[move] / 1000.0;
    const int limit = announced[move].value_or(
        move == 0 ? clock.first_frame_ms() : clock.frame_ms());
    ThinkTimes one = move == 0 ? ThinkTimes{ms} : ThinkTimes{0, 1, ms, ms};
    one.overruns = limit > 0 && ms > limit;
    own.Add(one);
  }
  return own;
}

void ThinkTimes::Add(const ThinkTimes& other) {
  first_ms = std::max(first_ms, other.first_ms);
  later_moves += other.later_moves;
  later_ms += other.later_ms;
  longest_ms = std::max(longest_ms, other.longest_ms);
  overruns += other.overruns;
}

std::string ThinkTimes::Describe() const {
  if (later_moves == 0) return absl::StrFormat("%.1f ms", first_ms);
  return absl::StrFormat("%.1f ms, at most %.1f; first %.0f", mean_ms(),
                         longest_ms, first_ms);
}

}  // namespace botarena::client
