// The one referee, behind every match: remote, local or from a file. It keeps
// the seats' turns, clocks and moves, and leaves the game to its Rules.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "botarena/v1/record.pb.h"
#include "sdk/match/match_log.h"
#include "sdk/match/rules.h"
#include "sdk/match/seat_clock.h"

namespace botarena {

struct Seating {
  std::string bot;
  std::string version;
  SeatTiming timing;
  // For the bot's own choices.
  uint32_t random_seed = 0;
};

// The `random_seed` of a seat in a match that is to repeat. For seat 0 it is
// the low 32 bits of `seed`.
inline uint32_t RandomSeedOfSeat(int64_t seed, size_t seat) {
  // Far apart, so that no seat has a neighbouring match's seed.
  constexpr uint32_t kSeatStride = 0x9E3779B9;
  return static_cast<uint32_t>(seed + seat * kSeatStride);
}

// A state machine that never blocks and owns no thread or clock. Its driver
// sends each seat what is due, reports what comes back with the time at which
// it came, and calls OnTime now and then. Not thread-safe.
//
//   for each seat, while not over():
//     Due::kStart -> SendStart, then OnReady
//     Due::kFrame -> SendFrame, then OnMove
//
// A seat's clock starts when it is sent something, so a driver may serve all
// seats at once or in turn. The rules step when the last seat that they
// asked has answered.
class Referee {
 public:
  enum class Due { kNothing, kStart, kFrame };

  // `seatings` has an entry for each of the game's seats.
  Referee(std::unique_ptr<Rules> rules, const v1::Clock& clock,
          std::vector<Seating> seatings, LogLimits log_limits = {});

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
  // As SendFrame and then OnMove, for a script, which reads no frame. The
  // move's own frame number is ignored.
  void PlayUnseen(int seat, const v1::Move& move);
  // Times out each seat whose deadline has passed.
  void OnTime(Instant now);
  // Goes on, if rules that were thinking have answered.
  void OnRules() { Advance(); }
  // Takes a seat out, unless it is out already. A move that it has made stands.
  void Remove(int seat, SeatEnd end);
  // Ends the match as void for every seat.
  void Void(const std::string& reason);

  // Takes back the start or frame that `seat` has not answered, with the time
  // spent on it. It is due again.
  void Recall(int seat);

  Instant deadline(int seat) const { return seats_[seat].clock.deadline(); }
  bool IsOut(int seat) const { return seats_[seat].end.has_value(); }
  // Why the seat is out; empty while it is not.
  const std::optional<SeatEnd>& end(int seat) const { return seats_[seat].end; }
  bool over() const {
    return voided_ || (position_ != nullptr && position_->over);
  }
  bool is_void() const { return voided_; }
  int seats() const { return static_cast<int>(seats_.size()); }
  // How many positions the rules have given.
  int positions() const { return positions_; }

  // Shows a spectator no more than the seats have seen, until the match is
  // over.
  v1::View View() const;

  // Only once the match is over.
  v1::Record Record() const;
  // Much quicker for a long match, and enough for its results.
  v1::Record RecordWithoutMoves() const;
  const MatchLog& log() const { return log_; }
  RulesReport rules_report() const { return rules_->Report(); }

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
    // The frame of the last move that was played.
    int last_frame = 0;
  };

  void StartThinking(int seat, Instant now);
  v1::MoveFate TakeAnswer(int seat, int frame, const v1::Move& move,
                          Instant now);
  bool TimeOutIfLate(Seat& seat, Instant now);
  void End(Seat& seat, SeatEnd end) const;
  // Plays on until the match is over, or must wait for a seat or the rules.
  void Advance();
  // Whether the rules have given their position.
  bool TakePosition();
  void Step();

  std::unique_ptr<Rules> rules_;
  const MoveLimits move_limits_ = rules_->move_limits();
  // Null while the rules are thinking.
  const Position* position_ = nullptr;
  int positions_ = 0;
  v1::Clock clock_;
  std::vector<Seat> seats_;
  MatchLog log_;
  // The frame being played; 0 while the seats get ready.
  int frame_ = 0;
  bool voided_ = false;
};

}  // namespace botarena
