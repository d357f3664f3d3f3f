// A match in progress, as the referee sees it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "absl/types/span.h"
#include "botarena/v1/envelope.pb.h"
#include "sdk/games/hasher.h"

namespace botarena {

// How a seat's play ended.
struct SeatEnd {
  v1::Outcome outcome;
  // A sentence without its capital or full stop: "the frog left the board".
  std::string reason;
};

// A game's own figures about a run, by snake_case name.
using Details = std::map<std::string, std::variant<int, bool, std::string>>;

// How much of the level a view may show.
enum class Sight {
  // Only what the seats have been shown: the match is still running.
  kSeats,
  kEverything,
};

// Deterministic, and cheap to clone. One-seat games use SoloState.
class State {
 public:
  virtual ~State() = default;

  virtual std::unique_ptr<State> Clone() const = 0;

  // Plays one frame of a match that is not over. `moves` has an entry for each
  // seat, null if it is out. A move is untrusted input: it may be empty,
  // another game's, or out of range.
  virtual void Step(absl::Span<const v1::Move* const> moves) = 0;

  // Frames played, a fatal one included.
  virtual int frames() const = 0;
  virtual bool over() const = 0;

  // Set once the rules have ended the seat's play, and for every seat once the
  // match is over. Where a seat was out first, the referee keeps its own cause.
  virtual std::optional<SeatEnd> End(int seat) const = 0;
  virtual int Score(int seat) const = 0;
  // From 1; ties share a rank.
  virtual int Rank(int seat) const = 0;
  // Orders equal scores on a fixed level; lower is better.
  virtual int TieBreak(int /*seat*/) const { return 0; }
  // Asked for only when the match is over, so it may reveal anything.
  virtual Details Describe(int seat) const = 0;

  // Each replaces the game's field of the envelope and no other. A start is
  // asked for only before the first frame.
  virtual void WriteStart(int seat, v1::Start& start) const = 0;
  virtual void WriteFrame(int seat, v1::Frame& frame) const = 0;
  virtual void WriteView(Sight sight, v1::View& view) const = 0;

  // Adds the level and everything that play has changed. What is added, and in
  // which order, is part of the rules version.
  virtual void Hash(Hasher& hasher) const = 0;
};

inline uint64_t HashOf(const State& state) {
  Hasher hasher;
  state.Hash(hasher);
  return hasher.hash();
}

}  // namespace botarena
