// The one referee, behind every match: remote, local or from a file.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "botarena/v1/record.pb.h"
#include "sdk/games/catalog.h"
#include "sdk/match/match_log.h"
#include "sdk/match/seat_clock.h"

namespace botarena {

// The largest move, without its log. A larger one is an illegal move.
inline constexpr size_t kMaxMoveBytes = 16 * 1024;
// For all of a seat's moves, so that every record can be read again.
inline constexpr size_t kMaxMoveBytesPerSeat = 2 << 20;

struct Seating {
  std::string bot;
  std::string version;
  SeatTiming timing;
  // For the bot's own choices.
  uint32_t random_seed = 0;
};

// A state machine that never blocks and owns no thread or clock. Its driver
// sends each seat what is due, reports what comes back with the time at which
// it came, and calls OnTime by deadline(). Not thread-safe.
//
//   for each seat, while not over():
//     Due::kStart -> SendStart, then OnReady
//     Due::kFrame -> SendFrame, then OnMove
//
// A seat's clock starts when it is sent something, so a driver may serve all
// seats at once or in turn. The game steps when the last seat has answered.
class Referee {
 public:
  enum class Due { kNothing, kStart, kFrame };

  // `seatings` has an entry for each of the game's seats.
  Referee(Level level, const v1::Clock& clock, std::vector<Seating> seatings);

  // What `seat` must be sent now.
  Due DueTo(int seat) const;
  void SendStart(int seat, Instant now, v1::Start& start);
  void SendFrame(int seat, Instant now, v1::Frame& frame);

  // The same messages again, for a seat that lost them. No clock is touched.
  void WriteStart(int seat, v1::Start& start) const;
  // Only while OwesMove(seat).
  void WriteFrame(int seat, Instant now, v1::Frame& frame) const;
  bool OwesMove(int seat) const;

  // Ignored unless the seat was sent its start and has not answered.
  void OnReady(int seat, Instant now);
  v1::MoveFate OnMove(int seat, const v1::Move& move, Instant now);
  // Times out each seat whose deadline has passed.
  void OnTime(Instant now);
  // Takes a seat out, unless it is out already. A move that it has made stands.
  void Remove(int seat, SeatEnd end);
  // Ends the match as void for every seat.
  void Void(const std::string& reason);

  // Takes back the start or frame that `seat` has not answered, with the time
  // spent on it. It is due again.
  void Recall(int seat);

  Instant deadline() const;
  Instant deadline(int seat) const { return seats_[seat].clock.deadline(); }
  bool IsOut(int seat) const { return seats_[seat].end.has_value(); }
  bool over() const { return voided_ || state_->over(); }
  int seats() const { return static_cast<int>(seats_.size()); }
  const Level& level() const { return level_; }
  const State& state() const { return *state_; }

  // Shows a spectator no more than the seats have seen, until the match is
  // over.
  v1::View View() const;

  // Only once the match is over.
  v1::Record Record() const;
  const MatchLog& log() const { return log_; }

 private:
  enum class Phase { kStartDue, kGettingReady, kWaiting, kFrameDue, kThinking };

  struct Seat {
    Seating seating;
    SeatClock clock;
    Phase phase = Phase::kStartDue;
    std::optional<SeatEnd> end;
    int end_frame = 0;
    // The answer to the current frame.
    std::optional<v1::Move> move;
    // The moves that were played, serialised to save memory, each after its
    // length.
    std::string moves;
    std::vector<uint32_t> think_us;
    Duration think{0};
  };

  bool TimeOutIfLate(Seat& seat, Instant now);
  void End(Seat& seat, SeatEnd end) const;
  // Steps the game for as long as it waits for nobody.
  void Advance();
  void Step();

  Level level_;
  v1::Clock clock_;
  std::unique_ptr<State> state_;
  std::vector<Seat> seats_;
  MatchLog log_;
  // The frame being played; 0 while the seats get ready.
  int frame_ = 0;
  bool voided_ = false;
};

}  // namespace botarena
