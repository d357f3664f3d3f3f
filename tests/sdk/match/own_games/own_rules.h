// Local matches of referees that are real programs.
#pragma once

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "sdk/base/text.h"
#include "sdk/match/local_match.h"
#include "sdk/match/own_games/check.h"
#include "sdk/match/own_games/game_folder.h"
#include "sdk/match/results.h"
#include "tests/support/own_games.h"

namespace botarena {

using Texts = std::vector<std::string>;

// Gives its lines in turn, and then the last for ever. "!" is a timeout.
class Speaker final : public Bot {
 public:
  Speaker(Texts lines, std::vector<v1::Frame>* seen)
      : lines_(std::move(lines)), seen_(seen) {}

  std::optional<v1::Move> Begin(const v1::Start&) override {
    return std::nullopt;
  }
  v1::Move Play(const v1::Frame& frame) override {
    if (seen_ != nullptr) seen_->push_back(frame);
    const std::string& line = lines_[std::min(said_++, lines_.size() - 1)];
    if (line == "!") return Resign("it slept", v1::OUTCOME_TIMEOUT);
    v1::Move move;
    move.mutable_text()->add_lines(line);
    return move;
  }

 private:
  Texts lines_;
  std::vector<v1::Frame>* seen_;
  size_t said_ = 0;
};

inline BotFactory Saying(Texts lines, std::vector<v1::Frame>* seen = nullptr) {
  return [=] { return std::make_unique<Speaker>(lines, seen); };
}

class OwnRules : public ::testing::Test {
 protected:
  // In `script`, `say LINE` reads a line, logs it, and then prints LINE.
  void Script(const std::string& script, const std::string& toml = "") {
    folder_.Write("referee.sh",
                  "say() { read -r heard; printf '%s\\n' \"$heard\" >&2; "
                  "printf '%s\\n' \"$1\"; }\n" +
                      script + "\nread -r _\n");
    folder_.Write("game.toml",
                  absl::StrCat("referee = 'sh referee.sh'\nseats = ", seats_,
                               "\n", toml));
    Open(folder_.path());
  }

  void Messages(const Texts& messages, const std::string& toml = "") {
    std::string script;
    for (const std::string& message : messages)
      absl::StrAppend(&script, "say '", message, "'\n");
    Script(script, toml);
  }

  void Open(const std::string& folder) {
    game_ = test::Must(OpenLocalGame(folder, [](absl::string_view) {}));
  }

  v1::Match Play(const std::vector<BotFactory>& bots = {Saying({"a"}),
                                                        Saying({"b"})}) {
    if (!setup_.has_seed()) setup_.set_seed(-7);
    setup_.set_seats(bots.size());
    LocalMatch match = {.level = test::Must(LoadLevel(*game_, setup_)),
                        .clock = test::Must(ParseClock(clock_))};
    for (const BotFactory& bot : bots) match.seats.push_back({"bot", bot});
    played_ = PlayLocally(match);
    return Summarise(played_.record);
  }

  // Such as "1 finished 2.5": each seat's rank, outcome and score.
  static Texts Results(const v1::Match& match) {
    Texts results;
    for (const v1::SeatResult& seat : match.seats()) {
      results.push_back(absl::StrCat(seat.rank(), " ",
                                     OutcomeName(seat.outcome()), " ",
                                     FormatNumber(ScoreOf(seat))));
    }
    return results;
  }

  std::string WhyVoid() {
    const v1::Match match = Play();
    return IsVoid(match) ? match.seats(0).reason() : "it is not void";
  }

  const std::string& Heard() const { return played_.rules_report.log; }

  CheckReport Check() const { return CheckGame(*game_, {}, {}); }

  test::TemporaryFolder folder_;
  std::shared_ptr<OwnGame> game_;
  std::string seats_ = "[1, 3]";
  v1::Setup setup_;
  std::string clock_ = test::kPatientClock;
  PlayedMatch played_;
};

}  // namespace botarena
