// One match's conversation with its referee. When the referee fails, it finds
// out whose answer did that, so that crashing a referee is no way out of a
// loss.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sdk/match/own_games/own_game.h"
#include "sdk/match/own_games/referee_program.h"

namespace botarena {

// Its calls block. Used from one thread at a time.
class RefereeRun {
 public:
  struct Reply {
    // An error voids the match.
    absl::StatusOr<RefereeMessage> message = RefereeMessage();
    // The seat whose answer made the referee fail. The message is that of a
    // fresh referee, which was told that the seat had made an illegal move.
    std::optional<int> culprit;
    // Filled in with a failure, and with the last message.
    RulesReport report;
  };

  // `game` must outlive the run.
  RefereeRun(const OwnGame& game, v1::Setup setup, std::stop_token stop);

  Reply Start();
  Reply Answer(std::vector<SeatAnswer> answers);

  // Ends the referee without waiting for it. Thread-safe.
  void Stop() { stop_.request_stop(); }

 private:
  using Answers = std::vector<SeatAnswer>;

  using History = std::vector<Answers>;

  // Of an answer in the history.
  struct Place {
    size_t step;
    size_t index;
  };

  // A referee that has got past the step that another failed at.
  struct Survivor {
    std::unique_ptr<RefereeProgram> program;
    RefereeMessage message;
    // It ended the match before that step.
    bool is_early = false;
  };

  Reply Accept(RefereeMessage message, Reply reply);
  Reply Fail(const absl::Status& error);

  // The rest is for a failure at the last step of `history_`.

  // Either finds the culprit or lists the suspects.
  void Investigate(Reply& reply);
  // The answers that the referee may have been reading.
  std::vector<Place> Candidates() const;
  // Plays the match to a fresh referee, with `other` at `place`. Empty if that
  // fails too, or asks what the first did not.
  std::optional<Survivor> Retry(Place place, const SeatAnswer& other) const;
  // Whether the referee lives if the seat repeats an answer that it lived
  // through. Empty if there is none.
  std::optional<bool> SurvivesEarlierAnswer(Place place) const;
  std::vector<int> Suspects(std::vector<Place> places) const;
  // Whether the seat gave the same answer in an earlier step.
  bool IsRepeated(Place place) const;
  const SeatAnswer& At(Place place) const {
    return history_[place.step][place.index];
  }

  const OwnGame& game_;
  v1::Setup setup_;
  std::stop_source stop_;
  const std::stop_callback<std::function<void()>> on_stop_;
  const Patience patience_;
  std::unique_ptr<RefereeProgram> program_;
  // The answers that the referee was given, and a hash of each of its messages.
  History history_;
  std::vector<size_t> hashes_;
  std::vector<double> scores_;
  Duration slowest_step_{0};
  // For the step that is tried again.
  Duration retry_time_{0};
};

}  // namespace botarena
