// What the arena and a referee program tell each other, whatever lines they use
// for it. See docs/referees.md.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "botarena/v1/record.pb.h"
#include "sdk/base/clock.h"
#include "sdk/games/state.h"

namespace botarena {

// A referee that passes one of these voids its match.
inline constexpr size_t kMaxRefereeLineBytes = 16 << 20;
inline constexpr size_t kMaxViewBytes = 1 << 20;
// All that a seat is told between two of its answers.
inline constexpr size_t kMaxInputBytes = 2 << 20;
inline constexpr size_t kMaxTagBytes = 16 << 10;
inline constexpr int kMostLinesOfAnAsk = 100'000;
inline constexpr int kLongestAskMs = 600'000;
inline constexpr int kMaxSteps = 200'000;
// All inputs and views of a match. With its moves it is within kMaxRecordBytes.
inline constexpr size_t kMaxTranscriptBytes = 160 << 20;

struct RefereeMessage {
  struct Out {
    int seat = 0;
    SeatEnd end;
    // It has been out since its last answer, which was not known then.
    bool is_belated = false;
  };
  struct End {
    // These two are in seat order, or empty.
    std::vector<int> ranks;
    std::vector<google::protobuf::Struct> seat_tags;
    google::protobuf::Struct tags;
  };

  // Every seat exists, and is asked at most once. An ask for no lines informs.
  v1::Step step;
  std::vector<Out> out;
  std::optional<End> end;
  // As in RulesReport.
  std::vector<std::string> remarks;
};

// The answer to one ask.
struct SeatAnswer {
  bool has_failed() const { return failure != v1::OUTCOME_UNSPECIFIED; }

  int seat = 0;
  std::vector<std::string> lines;
  Duration think{0};
  v1::Outcome failure = v1::OUTCOME_UNSPECIFIED;
};

// A translator without I/O, for one match. After OnStart and after each
// OnAnswers, it is given the referee's lines until it has a message.
class RefereeProtocol {
 public:
  struct Reaction {
    // Text for the referee's standard input, with its line endings.
    std::string say;
    std::optional<RefereeMessage> message;
  };

  virtual ~RefereeProtocol() = default;

  virtual Reaction OnStart() = 0;
  // `answers` are in the order of the last message's asks.
  virtual Reaction OnAnswers(absl::Span<const SeatAnswer> answers) = 0;
  // An error is shown to everyone, so it does not quote `line`.
  virtual absl::StatusOr<Reaction> OnLine(absl::string_view line) = 0;

  // Whether the referee must print nothing between a message and its answers.
  virtual bool is_strictly_in_turn() const { return false; }
  // The last message, if the result is known though the referee has exited.
  virtual std::optional<RefereeMessage> OnExit() { return std::nullopt; }
  // What the referee has printed of its own failure.
  virtual std::string log() const { return ""; }
};

// An error if `what`, such as "view", has more bytes than `limit`.
absl::Status CheckSize(absl::string_view what, size_t bytes, size_t limit);
absl::Status CheckInputSize(int seat, const std::string& input);

// The end of a seat whose `lines` a referee in Java would read as more lines.
std::optional<SeatEnd> CheckForJavaLineBreaks(
    const std::vector<std::string>& lines);

}  // namespace botarena
