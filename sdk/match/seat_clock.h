// One seat's time: a budget for each answer, and a bank for overruns.
#pragma once

#include <optional>
#include <string>

#include "botarena/v1/envelope.pb.h"
#include "sdk/base/clock.h"

namespace botarena {

// How a seat is timed, beyond the match's clock.
struct SeatTiming {
  // Added to each answer's time, for the network. Frames do not count it.
  Duration allowance{0};
  // Without a handshake, unused time to get ready is added to the first frame.
  bool has_handshake = true;
  // An exempt seat's time is measured and never runs out.
  bool exempt = false;
  // A trusted runner keeps this seat's deadline, and reports each answer with
  // its time. So only an answer can be late, and waiting for one never is.
  bool timed_by_runner = false;
};

class SeatClock {
 public:
  SeatClock(const v1::Clock& clock, SeatTiming timing);

  // Starts timing an answer. `frame` counts the seat's own; 0 is the start.
  // `time` replaces the clock's time for a frame.
  void Start(int frame, Instant now, std::optional<Duration> time = {});
  // Stops, charges any overrun to the bank, and returns the time taken.
  Duration Stop(Instant now);
  // Forgets the time since Start, and stands still until the next one.
  void Cancel() { deadline_ = kNever; }

  // The last instant at which the answer is accepted.
  Instant deadline() const { return deadline_; }
  bool overran() const { return overran_; }

  // Fills in the times that a frame tells its bot.
  void Write(Instant now, v1::Frame& frame) const;
  // Why the deadline passed.
  std::string DescribeTimeout() const;

 private:
  v1::Clock clock_;
  SeatTiming timing_;
  bool limited_;
  Duration bank_;
  // Unused time to get ready, which is added to the first frame.
  Duration carried_over_{0};
  int frame_ = 0;
  // The time for the present answer, before the bank is touched.
  Duration budget_{0};
  Instant started_;
  Instant deadline_ = kNever;
  Duration last_think_{0};
  bool overran_ = false;
};

}  // namespace botarena
