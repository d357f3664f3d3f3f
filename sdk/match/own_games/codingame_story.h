// What a CodinGame referee tells spectators in words. It never says that a seat
// is out, so that is read from these too.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/types/span.h"
#include "sdk/games/game.h"

namespace botarena {

class CodinGameStory {
 public:
  CodinGameStory(int seats, bool is_solo) : is_solo_(is_solo), seats_(seats) {}

  // Each takes the lines of a block.
  void AddSummary(absl::Span<const std::string> lines);
  void AddTooltips(absl::Span<const std::string> lines);
  // `seat` has been asked for an answer.
  void AddTurn(int seat);

  // All that was added since the last call, as plain text.
  std::string TakeText();

  // Why the game put `seat` out, if it did. Call it once the match is over.
  // `is_last` says that no seat has a lower score.
  std::optional<SeatEnd> EndOf(int seat, double score, bool is_last) const;

 private:
  // All since the seat's last turn.
  struct Seat {
    std::string first_tooltip;
    // Summary lines in red that name it.
    std::string first_error;
    int turns_of_others = 0;
  };

  const bool is_solo_;
  std::vector<Seat> seats_;
  std::string text_;
};

}  // namespace botarena
