// Time as the referee counts it.
#pragma once

#include <chrono>
#include <string>

#include "absl/status/statusor.h"
#include "botarena/v1/match.pb.h"

namespace botarena {

using Duration = std::chrono::microseconds;
using Instant = std::chrono::time_point<std::chrono::steady_clock, Duration>;

inline constexpr Instant kNever = Instant::max();

inline Instant SteadyNow() {
  return std::chrono::time_point_cast<Duration>(
      std::chrono::steady_clock::now());
}

// The time that the calling thread has spent on a core.
Duration ThreadCpuTime();

inline double ToMilliseconds(Duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

// Reads "READY,FIRST,FRAME,BANK", such as "10s,1s,50ms,1s", or "off".
absl::StatusOr<v1::Clock> ParseClock(absl::string_view spec);
std::string FormatClock(const v1::Clock& clock);

// Refuses negative times, times over ten minutes, and a clock that is only
// partly off.
absl::Status CheckClock(const v1::Clock& clock);

inline bool IsOff(const v1::Clock& clock) { return clock.frame_ms() == 0; }

// "50ms" or "1.5s".
std::string FormatDuration(Duration duration);

}  // namespace botarena
