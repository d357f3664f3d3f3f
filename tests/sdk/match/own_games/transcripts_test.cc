// Exchanges that were recorded from real referees, line for line.
#include <gmock/gmock.h>

#include <deque>
#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "sdk/match/own_games/brutaltester_protocol.h"
#include "sdk/match/own_games/codingame_protocol.h"
#include "sdk/match/results.h"
#include "tests/support/fixtures.h"
#include "tests/support/spawn.h"

namespace botarena {
namespace {

using ::testing::HasSubstr;

// Plays the arena's side. In `lines`, "> " goes to the referee and "< " comes
// from it.
class Exchange {
 public:
  explicit Exchange(const std::string& text)
      : lines_(absl::StrSplit(text, '\n', absl::SkipEmpty())) {}

  // The lines of the block that is next to go to the referee.
  std::vector<std::string> NextBlock() const {
    std::vector<std::string> lines;
    for (size_t i = 1;
         lines_[i].starts_with(">") && !lines_[i].starts_with("> [["); ++i)
      lines.push_back(TextOf(i));
    return lines;
  }

  // Returns the last message, or the one whose answer the protocol refuses.
  RefereeMessage Play(RefereeProtocol& protocol) {
    Expect(protocol.OnStart().say);
    // Under its ###Input line, or under "" for CodinGame's.
    std::map<std::string, std::string> inputs;
    while (!::testing::Test::HasFailure()) {
      const std::string line = TextOf(0);
      EXPECT_EQ(lines_[0][0], '<');
      lines_.pop_front();
      std::optional<RefereeMessage> message =
          test::Must(protocol.OnLine(line)).message;
      if (line.starts_with("[[NEXT_PLAYER_INPUT")) inputs[""] = ComingInput();
      if (line.starts_with("###Input")) inputs[line] += ComingInput();
      if (!message) continue;
      if (message->end) {
        EXPECT_THAT(lines_, ::testing::IsEmpty());
        return *message;
      }
      const v1::Step::Ask& ask = message->step.asks(0);
      const std::string own = absl::StrCat("###Input ", ask.seat());
      EXPECT_EQ(ask.input(), std::exchange(inputs[own], "") + inputs[""]);
      const std::string said = protocol.OnAnswers({AnswerTo(ask)}).say;
      if (absl::StrContains(lines_[1], "\u2028"))
        return GoOnAfter(protocol, said);
      Expect(said);
    }
    return {};
  }

 private:
  std::string TextOf(size_t index) const {
    return lines_.at(index).substr(std::min<size_t>(2, lines_[index].size()));
  }

  std::string ComingInput() const {
    std::string input;
    for (size_t i = 0;
         !lines_[i].starts_with("< [[") && !lines_[i].starts_with("< ###"); ++i)
      input += TextOf(i) + "\n";
    return input;
  }

  SeatAnswer AnswerTo(const v1::Step::Ask& ask) const {
    SeatAnswer answer = {.seat = ask.seat()};
    if (lines_[0].starts_with("> [[SET_PLAYER_TIMEOUT")) {
      answer.failure = v1::OUTCOME_TIMEOUT;
    } else if (lines_[0].starts_with("> [[")) {
      answer.lines = NextBlock();
      if (std::ssize(answer.lines) > ask.lines()) {
        answer.think = std::chrono::milliseconds(std::stoi(answer.lines[0]));
        answer.lines.erase(answer.lines.begin());
      }
    } else {
      for (int i = 0; i < ask.lines(); ++i) answer.lines.push_back(TextOf(i));
    }
    return answer;
  }

  void Expect(const std::string& said) {
    std::string recorded;
    for (; lines_[0].starts_with(">"); lines_.pop_front())
      recorded += TextOf(0) + "\n";
    EXPECT_EQ(said, recorded);
  }

  // The recording passed the answer on, and so ends in a failure.
  RefereeMessage GoOnAfter(RefereeProtocol& protocol, const std::string& said) {
    EXPECT_EQ(said, "[[SET_PLAYER_TIMEOUT] 0]\n[[GET_GAME_INFO] 0]\n");
    for (const char* line : {"[[SCORES] 2]", "0 -1"})
      test::Must(protocol.OnLine(line));
    const RefereeMessage last =
        test::Must(protocol.OnLine("1 0")).message.value();
    std::erase_if(
        lines_, [](const std::string& line) { return line.starts_with(">"); });
    for (; lines_.size() > 1; lines_.pop_front())
      test::Must(protocol.OnLine(TextOf(0)));
    EXPECT_THAT(test::ErrorOf(protocol.OnLine(TextOf(0))),
                HasSubstr("exception"));
    EXPECT_THAT(protocol.log(), HasSubstr("InputCommand.parse"));
    return last;
  }

  std::deque<std::string> lines_;
};

// Such as "2 -1 illegal_move: why": each seat's rank, and any score and end.
std::vector<std::string> DescribeEnd(const RefereeMessage& message) {
  std::vector<std::string> seats;
  for (const int rank : message.end.value().ranks)
    seats.push_back(absl::StrCat(rank));
  for (int seat = 0; const double score : message.step.scores())
    absl::StrAppend(&seats[seat++], " ", score);
  for (const RefereeMessage::Out& out : message.out) {
    absl::StrAppend(&seats[out.seat], " ", OutcomeName(out.end.outcome), ": ",
                    out.end.reason.substr(0, 13));
  }
  return seats;
}

struct Recording {
  std::string file;
  std::vector<std::string> end;
};

class Transcripts : public ::testing::TestWithParam<Recording> {};

TEST_P(Transcripts, AreSpokenLineForLine) {
  const auto folder = test::OutsideCases("codingame");
  if (!folder) GTEST_SKIP() << test::kNoOutsideCases;
  Exchange exchange(
      test::RunToEnd({{"zcat", *folder / (GetParam().file + ".txt.gz")}}).out);
  GameFile file;
  v1::Setup setup;
  setup.set_seed(1);
  setup.set_seats(std::ssize(GetParam().end));
  file.facts.most_seats = setup.seats();
  if (setup.seats() == 1) {
    const std::vector<std::string> init = exchange.NextBlock();
    setup.set_referee_level(absl::StrJoin(init.begin() + 1, init.end(), "\n"));
  }
  const auto protocol = GetParam().file.starts_with("brutaltester")
                            ? OpenBrutaltesterProtocol(file, setup)
                            : OpenCodinGameProtocol(file, setup);
  EXPECT_EQ(DescribeEnd(exchange.Play(*protocol)), GetParam().end);
}

INSTANTIATE_TEST_SUITE_P(
    Real, Transcripts,
    ::testing::Values(
        Recording{"tictactoe", {"2 0", "1 10"}},
        Recording{"4.7-tictactoe", {"2 0", "1 10"}},
        Recording{"winter2024", {"2 22", "1 28"}},
        Recording{"summer2024-3seats", {"2 2520", "1 2700", "3 2400"}},
        Recording{"fall2024-solo", {"1 53800"}},
        Recording{"illegal", {"1 2", "2 -1 illegal_move: Invalid Input"}},
        Recording{"timeout", {"1 2", "2 -1 lost: Timeout!"}},
        Recording{"line-separator",
                  {"2 -1 illegal_move: a line of its", "1 0"}},
        Recording{"brutaltester-ghost-in-the-cell", {"1", "1"}}));

}  // namespace
}  // namespace botarena
