// What decides a match: who moves, what each sees, the scores and the ends. The
// referee keeps the seats, their clocks and their failures.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "botarena/v1/record.pb.h"
#include "sdk/base/clock.h"
#include "sdk/games/catalog.h"

namespace botarena {

// Where a match stands between two frames.
struct Position {
  struct Seat {
    // Whether it is to answer the next frame.
    bool is_asked = true;
    // Replaces the clock's time for that answer.
    std::optional<Duration> time;
    double score = 0;
    // As State::End.
    std::optional<SeatEnd> end;
  };

  bool over = false;
  std::vector<Seat> seats;
};

// What became of one seat in a frame.
struct Answer {
  // Null if the seat was not asked, or went out before it answered.
  const v1::Move* move = nullptr;
  Duration think{0};
  // Null unless the seat is out.
  const SeatEnd* end = nullptr;
};

// A move that passes either limit, without its log, is illegal.
struct MoveLimits {
  size_t move_bytes = 16 << 10;
  // For all of a seat's moves, which keeps every record readable.
  size_t seat_bytes = 2 << 20;
};

// What a game's maker should know of its referee's conduct in one match.
struct RulesReport {
  // The referee's last failure, even if the match could go on.
  absl::Status fault;
  // If that made the match void: the seats whose answers may have caused it.
  std::vector<int> suspects;
  // The end of its standard error. It may hold what the game keeps secret.
  std::string log;
  // Flaws of its messages that did no harm.
  std::vector<std::string> remarks;
};

// The rules of one match. No method blocks: rules that need time, as another
// program does, have no position until they have answered. Not thread-safe.
class Rules {
 public:
  virtual ~Rules() = default;

  // The first position, or the one after the last Step. It is null while the
  // rules are thinking, and valid until the next Step. An error voids the
  // match.
  virtual absl::StatusOr<const Position*> Poll() = 0;

  // Asks for the next position. `answers` has an entry for each seat, and is
  // valid only during the call.
  virtual void Step(absl::Span<const Answer> answers) = 0;
  // The match has been made void, so no further position is wanted.
  virtual void Abandon() {}

  virtual MoveLimits move_limits() const { return {}; }
  virtual RulesReport Report() const { return {}; }

  // Each adds the game's part, and the start its options too.
  virtual void WriteStart(int seat, v1::Start& start) const = 0;
  virtual void WriteFrame(int seat, v1::Frame& frame) const = 0;
  // Of the last position, without think times.
  virtual v1::View View(Sight sight) const = 0;

  // Adds the level, the frames played, and what proves a replay right.
  virtual void WriteRecord(v1::Record& record) const = 0;
  // Adds scores, ranks and details to the outcomes of a match that is not void.
  virtual void WriteResults(v1::Record& record) const = 0;
};

// How rules wait for a program.
struct Waiting {
  using Task = std::function<void()>;
  using Runner = std::function<void(Task work, Task then)>;

  // Runs `work`, which may block. Then it runs `then`, unless that is null or
  // the match has ended, on the thread that uses the rules.
  Runner run = [](const Task& work, const Task& then) {
    work();
    if (then) then();
  };
  // Ends the waiting, and so voids the match.
  std::stop_token stop;
};

// A game that has rules of its own, in place of a State.
class RulesMaker {
 public:
  virtual ~RulesMaker() = default;
  virtual std::unique_ptr<Rules> MakeRules(Level level,
                                           Waiting waiting) const = 0;
};

// The level must have a state, or its game be a RulesMaker. A built-in game's
// rules answer at once, and ask every seat.
std::unique_ptr<Rules> RulesFor(Level level, Waiting waiting = {});

}  // namespace botarena
