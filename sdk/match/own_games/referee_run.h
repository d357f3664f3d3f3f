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

  // A referee that has got through the step that another failed at.
  struct Survivor {
    std::unique_ptr<RefereeProgram> program;
    RefereeMessage message;
  };

  Reply Accept(RefereeMessage message, Reply reply);
  Reply Fail(const absl::Status& error);
  // Plays the match so far to a fresh referee. It must ask what the first did.
  absl::StatusOr<std::unique_ptr<RefereeProgram>> CatchUp();
  // The same, and then gives it `last`. Empty if it fails.
  std::optional<Survivor> Retry(const Answers& last);
  // After a failure, either finds the culprit or lists the suspects.
  void Investigate(Answers& answers, Reply& reply);
  // Whether the referee lives if the seat repeats an answer that it lived
  // through.
  bool SurvivesEarlierAnswer(Answers answers, size_t index);
  std::vector<int> Suspects(const Answers& answers) const;
  bool HasGiven(const SeatAnswer& answer) const;

  const OwnGame& game_;
  v1::Setup setup_;
  std::stop_source stop_;
  const std::stop_callback<std::function<void()>> on_stop_;
  const Patience patience_;
  std::unique_ptr<RefereeProgram> program_;
  // The answers that the referee has taken, and a hash of each of its messages.
  std::vector<Answers> history_;
  std::vector<size_t> hashes_;
  std::vector<double> scores_;
  Duration slowest_step_{0};
  // For the step that is tried again.
  Duration retry_time_{0};
};

}  // namespace botarena
