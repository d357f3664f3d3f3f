#include "sdk/base/clock.h"

#include <algorithm>
#include <ctime>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

constexpr int kLongestMs = 10 * 60 * 1000;

}  // namespace

Duration ThreadCpuTime() {
  timespec time = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return Duration(time.tv_sec * 1'000'000 + time.tv_nsec / 1000);
}

absl::StatusOr<v1::Clock> ParseClock(absl::string_view spec) {
  std::string folded = absl::AsciiStrToLower(spec);
  std::erase_if(folded, absl::ascii_isspace);
  v1::Clock clock;
  if (folded == "off") return clock;

  std::vector<int> times;
  for (const absl::string_view part : absl::StrSplit(folded, ',')) {
    absl::Duration time;
    if (!absl::ParseDuration(part, &time)) time = -absl::Seconds(1);
    times.push_back(static_cast<int>(std::clamp<int64_t>(
        absl::ToInt64Milliseconds(time), -1, kLongestMs + 1)));
  }
  if (times.size() != 4 || std::ranges::min(times) < 0) {
    return Invalid("a clock is \"off\" or READY,FIRST,FRAME,BANK with units, ",
                   "such as 10s,1s,50ms,1s, not ", Quoted(spec));
  }
  clock.set_ready_ms(times[0]);
  clock.set_first_frame_ms(times[1]);
  clock.set_frame_ms(times[2]);
  clock.set_bank_ms(times[3]);
  ARENA_RETURN_IF_ERROR(CheckClock(clock));
  return clock;
}

std::string FormatClock(const v1::Clock& clock) {
  if (IsOff(clock)) return "off";
  const auto format = [](int ms) {
    return FormatDuration(std::chrono::milliseconds(ms));
  };
  return absl::StrCat(format(clock.ready_ms()), ",",
                      format(clock.first_frame_ms()), ",",
                      format(clock.frame_ms()), ",", format(clock.bank_ms()));
}

absl::Status CheckClock(const v1::Clock& clock) {
  const auto [shortest, longest] =
      std::minmax({clock.ready_ms(), clock.first_frame_ms(), clock.frame_ms()});
  const bool off = shortest == 0 && longest == 0 && clock.bank_ms() == 0;
  if (!off && (shortest < 1 || clock.bank_ms() < 0 ||
               std::max(longest, clock.bank_ms()) > kLongestMs)) {
    return Invalid(
        "each time of a clock is from 1ms to 10 minutes; only the bank may be "
        "0");
  }
  return absl::OkStatus();
}

std::string FormatDuration(Duration duration) {
  return absl::FormatDuration(absl::FromChrono(duration));
}

}  // namespace botarena
