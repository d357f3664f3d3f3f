// Many Play streams on one thread, and a real server for them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "botarena/v1/play.pb.h"
#include "sdk/base/clock.h"
#include "sdk/cpp/client.h"
#include "tests/support/spawn.h"

namespace botarena::test {

// An arena-server on loopback, with an account.
struct BenchServer {
  explicit BenchServer(const std::string& config);

  TemporaryFolder folder;
  Spawned process;
  Endpoint endpoint;
  std::string token;
};

struct Timing {
  // Since the last answer was written.
  Duration round_trip;
  // Between that answer and the one before it.
  Duration interval;
};

// Fills in the answer to `response`. Returns how long to hold the answer back.
using Answerer = std::function<Duration(
    const v1::PlayResponse& response, Timing timing, v1::PlayRequest& answer)>;

// Each connection writes `opening`, and then reads and answers by turns until
// `end`.
void Drive(const std::string& address, const std::string& token,
           int connections, const v1::PlayRequest& opening,
           const Answerer& answer, Instant end);

// Plays Frogger without end.
v1::PlayRequest JoinFrogger(int parallel);
// Gets ready, and keeps every frog where it is safe.
void StayPut(const v1::PlayResponse& response, v1::PlayRequest& answer);

// In milliseconds. It reorders `times`.
double Percentile(std::vector<Duration>& times, double percent);

}  // namespace botarena::test
