// What decides a match: who moves, what each sees, the scores and the ends. The
// referee keeps the seats, their clocks and their failures.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "botarena/v1/record.pb.h"
#include "sdk/games/catalog.h"

namespace botarena {

// Where a match stands between two frames.
struct Position {
  struct Seat {
    // Whether it is to answer the next frame.
    bool is_asked = true;
    int score = 0;
    // As State::End.
    std::optional<SeatEnd> end;
  };

  bool over = false;
  std::vector<Seat> seats;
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

  // Asks for the next position. `moves` has an entry for each seat, null if it
  // is out or was not asked, and is valid only during the call.
  virtual void Step(absl::Span<const v1::Move* const> moves) = 0;

  // Each adds the game's part, and the start its options too.
  virtual void WriteStart(int seat, v1::Start& start) const = 0;
  virtual void WriteFrame(int seat, v1::Frame& frame) const = 0;
  // Of the last position, without think times.
  virtual v1::View View(Sight sight) const = 0;

  // Adds the level, the frames played, and what proves a replay right.
  virtual void WriteRecord(v1::Record& record) const = 0;
  // Adds the score, the rank and the details, once the match is over.
  virtual void WriteResult(int seat, v1::SeatResult& result) const = 0;
};

// The rules of a built-in game. They answer at once, and ask every seat.
std::unique_ptr<Rules> BuiltinRules(Level level);

}  // namespace botarena
