// Why a job that was leased came to nothing.
#pragma once

#include <cstdint>
#include <string>

namespace botarena::server {

// After this many strikes, the voids of a match are its suspect's doing.
inline constexpr int kStrikesToBlame = 5;
// A job that has come to nothing this many times in a row is stuck.
inline constexpr int kFailuresToBeStuck = 3;

struct JobFailure {
  std::string cause;
  // The version whose program was running and may have caused it, or 0.
  int64_t suspect_id = 0;
  // Whether it counts against the suspect, which a worker's failure does only
  // if that had just played a match to its end.
  bool is_strike = false;
  // It is the failure of an own game's referee, and not of a host.
  bool is_referees = false;
};

}  // namespace botarena::server
