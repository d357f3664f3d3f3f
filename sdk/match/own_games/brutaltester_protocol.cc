#include "sdk/match/own_games/brutaltester_protocol.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

class BrutaltesterProtocol final : public RefereeProtocol {
 public:
  BrutaltesterProtocol(const GameFile& file, const v1::Setup& setup)
      : seed_line_(file.seeded ? absl::StrCat("###Seed ", setup.seed(), "\n")
                               : ""),
        seats_(setup.seats()) {}

  Reaction OnStart() override {
    return {absl::StrCat(seed_line_, "###Start ", seats_.size(), "\n")};
  }

  Reaction OnAnswers(absl::Span<const SeatAnswer> answers) override {
    const SeatAnswer& answer = answers[0];
    Seat& seat = seats_[answer.seat];
    seat.has_failed |= answer.has_failed();
    if (std::optional<SeatEnd> end = CheckForJavaLineBreaks(answer.lines)) {
      message_.out.push_back({answer.seat, *std::move(end)});
      seat.has_failed = true;
    }
    // The protocol has no word for a failure, and no game takes empty lines.
    std::string say;
    for (int i = 0; i < lines_asked_; ++i) {
      absl::StrAppend(&say, seat.has_failed ? "" : answer.lines[i], "\n");
    }
    return {say};
  }

  absl::StatusOr<Reaction> OnLine(absl::string_view line) override {
    if (!absl::StartsWith(line, "###")) {
      ARENA_RETURN_IF_ERROR(ReadInputLine(line));
      return Reaction();
    }
    reader_ = nullptr;
    std::vector<absl::string_view> words =
        absl::StrSplit(line, ' ', absl::SkipWhitespace());
    const absl::string_view command = words[0];
    words.erase(words.begin());
    if (command == "###Input") {
      ARENA_ASSIGN_OR_RETURN(const int seat, SeatIn(words, command));
      reader_ = &seats_[seat];
      return Reaction();
    }
    if (command == "###Output") {
      ARENA_RETURN_IF_ERROR(ReadAsk(words));
    } else if (command == "###End") {
      ARENA_RETURN_IF_ERROR(ReadEnd(words));
    } else {
      return Invalid("its command is none of ###Input, ###Output and ###End");
    }
    return Reaction{.message = std::exchange(message_, {})};
  }

  // Empty lines make some referees throw, which must not save the seat.
  std::optional<RefereeMessage> OnExit() override {
    const auto failures = std::ranges::count_if(seats_, &Seat::has_failed);
    if (failures == 0 || failures + 1 < std::ssize(seats_)) return std::nullopt;
    Rank(std::vector<int>(seats_.size()));
    return std::exchange(message_, {});
  }

 private:
  struct Seat {
    std::string input;
    bool has_failed = false;
  };

  absl::Status ReadInputLine(absl::string_view line) {
    if (reader_ == nullptr) {
      if (absl::StripAsciiWhitespace(line).empty()) return absl::OkStatus();
      return Invalid("it follows no ###Input; logs belong on standard error");
    }
    absl::StrAppend(&reader_->input, RepairUtf8(line), "\n");
    return CheckSize("an input", reader_->input.size(), kMaxInputBytes);
  }

  absl::StatusOr<int> SeatIn(const std::vector<absl::string_view>& words,
                             absl::string_view command) const {
    int seat = 0;
    if (!words.empty() && absl::SimpleAtoi(words[0], &seat) && seat >= 0 &&
        seat < std::ssize(seats_)) {
      return seat;
    }
    return Invalid(command, " must name a seat from 0 to ", seats_.size() - 1);
  }

  absl::Status ReadAsk(const std::vector<absl::string_view>& words) {
    ARENA_ASSIGN_OR_RETURN(const int seat, SeatIn(words, "###Output"));
    if (words.size() != 2 || !absl::SimpleAtoi(words[1], &lines_asked_) ||
        lines_asked_ < 0 || lines_asked_ > kMostLinesOfAnAsk) {
      return Invalid("###Output must give a seat and a number of lines");
    }
    v1::Step::Ask& ask = *message_.step.add_asks();
    ask.set_seat(seat);
    ask.set_input(std::exchange(seats_[seat].input, ""));
    ask.set_lines(lines_asked_);
    return absl::OkStatus();
  }

  // Each group is the digits of seats that tie. A seat in none comes last.
  absl::Status ReadEnd(const std::vector<absl::string_view>& groups) {
    std::vector<int> places(seats_.size(), static_cast<int>(groups.size()));
    for (int place = 0; const absl::string_view group : groups) {
      for (const char digit : group) {
        ARENA_ASSIGN_OR_RETURN(const int seat, SeatIn({{&digit, 1}}, "###End"));
        places[seat] = place;
      }
      ++place;
    }
    Rank(places);
    return absl::OkStatus();
  }

  // The referee does not know who has failed, so those are put below.
  void Rank(const std::vector<int>& places) {
    std::vector<std::pair<bool, int>> order;
    for (size_t seat = 0; seat < seats_.size(); ++seat) {
      order.emplace_back(seats_[seat].has_failed, places[seat]);
    }
    std::vector<int>& ranks = message_.end.emplace().ranks;
    for (const auto& own : order) {
      const auto is_ahead = [&own](const auto& other) { return other < own; };
      ranks.push_back(1 +
                      static_cast<int>(std::ranges::count_if(order, is_ahead)));
    }
  }

  const std::string seed_line_;
  std::vector<Seat> seats_;
  // Whose input is being printed.
  Seat* reader_ = nullptr;
  int lines_asked_ = 0;
  RefereeMessage message_;
};

}  // namespace

std::unique_ptr<RefereeProtocol> OpenBrutaltesterProtocol(
    const GameFile& file, const v1::Setup& setup) {
  return std::make_unique<BrutaltesterProtocol>(file, setup);
}

}  // namespace botarena
