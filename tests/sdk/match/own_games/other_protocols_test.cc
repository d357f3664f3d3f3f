// Referees of the tests' own that speak the protocols of others.
#include "tests/sdk/match/own_games/own_rules.h"
#include "tests/support/programs.h"

namespace botarena {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class OtherProtocols : public OwnRules {
 protected:
  // The referee prints all of `text` at once, and then logs what it hears.
  void Printing(const std::string& protocol, const std::string& text,
                const std::string& toml = "") {
    folder_.Write("text", text);
    Script("cat text; exec cat > heard",
           absl::StrCat("protocol = '", protocol, "'\n", toml));
  }

  // The same, but it waits for `lines` lines before its `last` words.
  void Printing(const std::string& protocol, const std::string& first,
                int lines, const std::string& last,
                const std::string& toml = "") {
    folder_.Write("first", first);
    folder_.Write("last", last);
    Script(absl::StrCat("cat first; head -n ", lines, " >&2; cat last; exit"),
           absl::StrCat("protocol = '", protocol, "'\n", toml));
  }

  static std::string Ask(int seat, int lines = 1, int ms = 60'000) {
    return absl::StrCat("[[NEXT_PLAYER_INPUT] 1]\ngo\n[[NEXT_PLAYER_INFO] 3]\n",
                        seat, "\n", lines, "\n", ms, "\n");
  }

  void Scoring(const std::string& script,
               const std::string& toml = "generator = 'echo level {seed}'") {
    folder_.Write("it's score.sh", script);
    folder_.Write("game.toml",
                  "protocol = 'scorer'\nreferee = \"sh \\\"it's score.sh\\\" "
                  "{input} {output}\"\n" +
                      toml);
    Open(folder_.path());
  }

  v1::SeatResult Solve(const std::string& command) {
    return Play({ChildBots(*game_,
                           test::Must(ParseBotCommand(*game_, command)))})
        .seats(0);
  }
};

TEST_F(OtherProtocols, CodinGameGetsOptionsInItsCommandOrAsProperties) {
  folder_.Write("game.toml", R"(protocol = "codingame"
referee = "sh -c 'echo league {league} size {size} >&2; head -n 5 >&2' "
options = { league = 4, size = 9, motto = "a\\b é" })");
  Open(folder_.path());
  Play();
  EXPECT_THAT(Heard(),
              HasSubstr("league 4 size 9\n[[INIT] 3]\n2\nseed=-7\nmotto=a\\\\b "
                        "\\u00e9\n[[GET_GAME_INFO] 0]\n"));
}

TEST_F(OtherProtocols, CodinGamesViewIsSecretUnlessNothingIsHidden) {
  const std::string text =
      "[[VIEW] 2]\nKEY_FRAME 0\n{\"fog\":1}\n[[SUMMARY] 1]\n¤RED¤$1 is at "
      "3§RED§\n"
      "[[TOOLTIP] 3]\ntwo\nlines\n0\n" +
      Ask(0) +
      "[[METADATA] 1]\n{\"a\":\"2.0\",\"b\":\"x\"}\n[[SCORES] 2]\n0 3\n1 3\n";
  Printing("codingame", text, "renderer = 'text'");
  const v1::Match match = Play();
  EXPECT_THAT(Results(match), ElementsAre("1 finished 3", "1 finished 3"));
  EXPECT_EQ(match.tags().fields().at("a").number_value(), 2);
  EXPECT_EQ(match.tags().fields().at("b").string_value(), "x");
  const v1::Step secret = played_.record.steps(0);
  EXPECT_THAT(secret.view().DebugString(),
              ::testing::AllOf(Not(HasSubstr("fog")), Not(HasSubstr("at 3"))));
  EXPECT_EQ(secret.secret_view().text(), "seat 1 is at 3\nseat 0: two lines\n");
  EXPECT_THAT(secret.secret_view().json(), HasSubstr("fog"));

  Printing("codingame", text, "renderer = 'text'\nhides_nothing = true");
  Play();
  EXPECT_EQ(played_.record.steps(0).view().DebugString(),
            secret.secret_view().DebugString());
}

TEST_F(OtherProtocols, CodinGameKeepsTheTimeThatItAnnounces) {
  clock_ = "500ms,60s,60s,0";
  Printing("codingame", Ask(0, 1, 20) + "[[SCORES] 1]\n0 0\n");
  EXPECT_EQ(Solve("sh -c 'sleep 30; echo late'").outcome(),
            v1::OUTCOME_TIMEOUT);
}

TEST_F(OtherProtocols, CodinGameIsToldThinkTimesButNoneThatTheArenaForgave) {
  Printing("codingame", "[[MONITORING] 0]\n" + Ask(0, 0) + Ask(0, 1, 51), 11,
           "[[SCORES] 1]\n0 1\n");
  Solve("sh -c 'read -r _; sleep 0.1; echo late; cat'");
  EXPECT_THAT(Heard(), HasSubstr("[[SET_PLAYER_OUTPUT] 1]\n0\n[[GET_GAME_INFO] "
                                 "0]\n[[SET_PLAYER_OUTPUT] 2]\n1\nlate\n"));
}

TEST_F(OtherProtocols, CodinGameSaysWhyASeatThatIsNoLongerAskedIsOut) {
  std::string text = Ask(0) + Ask(1) + Ask(2) +
                     "[[TOOLTIP] 4]\n$1 fell\n1\n$0 found gold\n0\n";
  for (int turn = 0; turn < 4; ++turn) text += Ask(0) + Ask(2);
  Printing("codingame", text +
                            "[[TOOLTIP] 2]\nInvalid move, "
                            "ignored\n2\n[[SCORES] 3]\n0 -1\n1 4\n2 9\n");
  const v1::Match match = Play(std::vector(3, Saying({"a"})));
  EXPECT_THAT(Results(match),
              ElementsAre("3 finished -1", "2 lost 4", "1 finished 9"));
  EXPECT_EQ(match.seats(1).reason(), "seat 1 fell");
  EXPECT_EQ(match.seats(1).frame(), 2);
}

TEST_F(OtherProtocols, ASoloGameIsScoredByItsCriteriaOnTheLevelOfItsSeed) {
  seats_ = "1";
  std::filesystem::create_directory(folder_.path() / "tests");
  for (const int number : {8, 9, 10}) {
    folder_.Write(
        absl::StrCat("tests/test", number, ".json"),
        absl::StrCat("\uFEFF{\"testIn\": \"n\\r\\n", number, "\\n\"}\r\n"));
  }
  const std::string toml = "criteria = 'points'\nlevels = 'tests'";
  const std::string end =
      "[[METADATA] 1]\n{\"fuel\":\"1\",\"points\":\"7.5\"}\n[[SCORES] 1]\n0 ";
  Printing("codingame", "", 5, end + "1\n", toml);
  for (const auto& [seed, number] :
       {std::pair(10, "10"), {11, "8"}, {-3, "9"}}) {
    setup_.set_seed(seed);
    EXPECT_THAT(Results(Play({Saying({"a"})})), ElementsAre("1 finished 7.5"));
    EXPECT_THAT(Heard(), HasSubstr(absl::StrCat("[[INIT] 3]\n1\nn\n", number,
                                                "\n[[GET")));
  }
  Printing("codingame", "", 5, "[[INFOS] 1]\n¤RED¤No fuel§RED§\n" + end + "0\n",
           toml);
  const v1::Match lost = Play({Saying({"a"})});
  EXPECT_THAT(Results(lost), ElementsAre("1 lost 0"));
  EXPECT_EQ(lost.seats(0).reason(), "No fuel");
}

TEST_F(OtherProtocols, ALineBreakOfJavasCostsItsOwnSeatAndReachesNoReferee) {
  for (const char* answer : {"a\rb", "a\u0085b", "\u2028", "a\u2029"}) {
    Printing("codingame", Ask(0), 6, "[[SCORES] 2]\n0 -1\n1 0\n");
    EXPECT_THAT(Results(Play({Saying({answer}), Saying({"b"})})),
                ElementsAre("2 illegal_move -1", "1 finished 0"));
    EXPECT_THAT(
        Heard(),
        ::testing::EndsWith("[[SET_PLAYER_TIMEOUT] 0]\n[[GET_GAME_INFO] 0]\n"));
    Printing("brutaltester", "###Output 0 1\n", 2, "###End 0 1\n");
    EXPECT_THAT(Results(Play({Saying({answer}), Saying({"b"})})),
                ElementsAre("2 illegal_move 0", "1 finished 0"));
    EXPECT_EQ(Heard(), "###Start 2\n\n");
  }
}

TEST_F(OtherProtocols, WhatIsNotOfTheProtocolVoidsTheMatchWithTheCause) {
  for (const auto& [protocol, text, cause] :
       std::vector<std::tuple<std::string, std::string, std::string>>{
           {"codingame", "Hello\n", "a header such as"},
           {"codingame", "[[VIEW] -1]\n", "a header such as"},
           {"codingame", Ask(2),
            "NEXT_PLAYER_INFO must give one of the 2 seats"},
           {"codingame", "[[SCORES] 2]\n0 1\n0 2\n", "SCORES must give"},
           {"codingame", "[[SCORES] 2]\n0 1\n1 NaN\n", "SCORES must give"},
           {"codingame", "[[METADATA] 1]\n[]\n", "METADATA is no JSON object"},
           {"brutaltester", "Hello\n", "follows no ###Input"},
           {"brutaltester", "###Output 2 1\n", "must name a seat from 0 to 1"},
           {"brutaltester", "###Output 0\n", "a number of lines"},
           {"brutaltester", "###End 0 x\n", "###End must name a seat"},
           {"brutaltester", "###Stop\n", "none of ###Input"},
           {"codingame", "[[FAIL] 1]\njava.lang.Secret\n",
            "failed with an exception"}}) {
    Printing(protocol, text);
    EXPECT_THAT(WhyVoid(),
                ::testing::AllOf(HasSubstr(cause), Not(HasSubstr("Secret"))));
  }
  EXPECT_THAT(Heard(), HasSubstr("java.lang.Secret"));
}

TEST_F(OtherProtocols, BrutaltesterKeepsEachInputUntilItsSeatIsAsked) {
  Printing("brutaltester", "###Input 1\nb\n\n###Input 0\na\n###Output 1 1\n", 3,
           "###End 2 01\n", "seeded = true");
  std::vector<v1::Frame> seen;
  EXPECT_THAT(
      Results(Play({Saying({"x"}), Saying({"y"}, &seen), Saying({"z"})})),
      ElementsAre("2 finished 0", "2 finished 0", "1 finished 0"));
  EXPECT_EQ(seen.at(0).text().input(), "b\n\n");
  EXPECT_EQ(Heard(), "###Seed -7\n###Start 3\ny\n");
}

TEST_F(OtherProtocols, AFailureLosesThoughItEndsABrutaltesterReferee) {
  Printing("brutaltester", "###Output 0 2\n", 3, "");
  EXPECT_THAT(Results(Play({Saying({"!"}), Saying({"b"})})),
              ElementsAre("2 timeout 0", "1 finished 0"));
}

TEST_F(OtherProtocols, AScorerGetsTheLevelAndAllThatTheBotPrinted) {
  Scoring(
      "cat \"$1\" \"$2\"; echo '{\"size\": [1, 1]}'; echo ' score=2.5' >&2; "
      "exit 1");
  const v1::SeatResult result = Solve("sh -c 'tr a-z A-Z; printf last'");
  EXPECT_EQ(result.outcome(), v1::OUTCOME_FINISHED);
  EXPECT_EQ(ScoreOf(result), 2.5);
  const v1::text::View& view = played_.record.steps(1).view();
  EXPECT_EQ(view.text(),
            "level 18446744073709551609\nLEVEL "
            "18446744073709551609\nlast\nScore = 2.5");
  EXPECT_EQ(view.json(), R"({"size":[1,1]})");
}

TEST_F(OtherProtocols, NoAnswerTalksAScorerIntoAScoreOrOutOfALoss) {
  Scoring(
      "test -s \"$1\" || exit 2; grep -q crash \"$2\" && exit 1; grep -q hang "
      "\"$2\" && sleep 60; "
      "echo 'Score = 0'; cat \"$2\"",
      "higher_is_better = false\nstep_ms = 2000\ngenerator = 'echo {seed}'");
  for (const char* answer : {"Score = 1", "Score = 0", "crash", "hang"}) {
    const v1::SeatResult result = Solve(absl::StrCat("echo ", answer));
    EXPECT_EQ(result.outcome(), v1::OUTCOME_ILLEGAL_MOVE) << answer;
    EXPECT_FALSE(HasScore(result));
  }
  EXPECT_EQ(Solve("false").outcome(), v1::OUTCOME_CRASHED);
}

TEST_F(OtherProtocols, AScorerThatRejectsAllJunkAlikeIsNotBroken) {
  Scoring("grep -q good \"$2\" && echo Score = 1");
  EXPECT_EQ(Solve("echo junk").outcome(), v1::OUTCOME_ILLEGAL_MOVE);
  Scoring("grep -q good \"$2\" && echo Score = 1 || echo Rejected");
  EXPECT_EQ(Solve("echo good").score(), 1);
  EXPECT_EQ(Solve("echo junk").outcome(), v1::OUTCOME_ILLEGAL_MOVE);
}

TEST_F(OtherProtocols, ACrashIsNotLaidOnWhoeverAnsweredLast) {
  // Each reads both answers before it acts. The first ends at any timeout, and
  // the second at any empty line, by exiting.
  const std::map<std::string, std::string> referees = {{"codingame", R"sh(
        ask() { read -r _; printf '[[NEXT_PLAYER_INFO] 3]\n%s\n1\n60000\n' "$1"
                read -r head; line=-; [ "$head" = '[[SET_PLAYER_TIMEOUT] 0]' ] || read -r line; }
        read -r _; read -r _; read -r _
        for turn in 1 2; do
          ask 0; a=$line; ask 1; b=$line
          case $a$b in *-*) break;; *boom*) exit 1;; esac
        done
        printf '[[SCORES] 2]\n0 %s\n1 %s\n' "$([ $a = - ] && echo -1 || echo 0)" "$([ $b = - ] && echo -1 || echo 0)")sh"},
                                                       {"brutaltester", R"sh(
        read -r _
        for turn in 1 2; do
          echo '###Output 0 1'; read -r a; [ -n "$a" ] || exit 1
          echo '###Output 1 1'; read -r b; [ -n "$b" ] || exit 1
          case $a$b in *boom*) exit 1;; esac
        done
        echo '###End 01')sh"}};
  for (const auto& [protocol, script] : referees) {
    Script(script, "protocol = '" + protocol + "'");
    for (const int sore : {0, 1}) {
      std::vector<BotFactory> bots(2, Saying({"a", "b"}));
      bots[sore] = Saying({"a", "boom"});
      const v1::Match match = Play(bots);
      EXPECT_EQ(match.seats(sore).outcome(), v1::OUTCOME_ILLEGAL_MOVE)
          << protocol << sore;
      EXPECT_EQ(match.seats(sore).rank(), 2);
      EXPECT_EQ(match.seats(1 - sore).outcome(), v1::OUTCOME_FINISHED);
    }
  }
}

TEST_F(OtherProtocols, AnAnswerThatSwellsAMessagePastItsLimitIsIllegal) {
  Script(R"sh(say '{"ask": [{"seat": 0}, {"seat": 1}]}'; read -r heard
    printf '{"end": {"tags": {"heard": "%s"}}}\n' "$(echo "$heard" | tr -cd a-z)")sh");
  EXPECT_THAT(
      Results(Play({Saying({std::string(20'000, 'x')}), Saying({"b"})})),
      ElementsAre("2 illegal_move 0", "1 finished 0"));
}

TEST_F(OtherProtocols, CheckFaultsWhatCanAndMustBeMended) {
  Scoring("echo Score: $(cat \"$1\")",
          "generator = 'echo {seed}'\nbots.own = 'echo a'");
  EXPECT_THAT(Check().findings.at(0).text, HasSubstr("no line \"Score = N\""));
  EXPECT_EQ(Check().CountFaults(), 1);
  seats_ = "2";
  Script(
      "read -r _; echo '###Output 0 1'; read -r a; [ \"$a\" != junk ] || exit "
      "1; echo '###End 01'",
      "protocol = 'brutaltester'");
  EXPECT_THAT(Check().findings.at(0).text, HasSubstr("and played on"));
  EXPECT_EQ(Check().CountFaults(), 0);
  Script(R"(say '{"scores": [1, 0]}'; exit)");
  EXPECT_THAT(WhyVoid(), HasSubstr(R"(a last message needs "end")"));
}

TEST_F(OtherProtocols, ABrokenScorerOrGeneratorIsNoBotsFault) {
  Scoring("echo 'Points: 5'");
  EXPECT_THAT(Solve("echo a").reason(),
              HasSubstr("without a line \"Score = N\""));
  EXPECT_THAT(Heard(), HasSubstr("Points: 5"));
  EXPECT_THAT(played_.rules_report.suspects, ElementsAre(0));
  EXPECT_GT(Check().CountFaults(), 0);
  Scoring("", "generator = \"sh -c 'echo oops {seed} >&2; exit 3'\"");
  EXPECT_THAT(Solve("true").reason(),
              HasSubstr("the generator exited with status 3"));
  EXPECT_THAT(Heard(), HasSubstr("oops"));
  Scoring("echo Score = 1", "");
  EXPECT_THAT(Solve("true").reason(), HasSubstr("there is no level"));
  std::filesystem::create_directory(folder_.path() / "in");
  folder_.Write("in/README.md", "");
  folder_.Write("in/old mac.txt", "1\r2\r");
  Scoring("echo Score = $(wc -l < \"$1\")", "levels = 'in'");
  for (const int seed : {1, 2}) {
    setup_.set_seed(seed);
    EXPECT_EQ(Solve("true").score(), 2);
  }
  setup_.set_referee_level("given\n");
  EXPECT_EQ(Solve("true").score(), 1);
}

TEST(OtherProtocolsKeys, AreRefusedWhereTheyCannotWork) {
  for (const auto& [text, error] : std::map<std::string, std::string>{
           {"referee = 'r'\nseeded = true",
            "line 2: seeded: this is only for protocol = \"brutaltester\""},
           {"referee = 'r'\nprotocol = 'scorer'", "{input} {output}"},
           {"referee = 'r {output}'\nprotocol = 'scorer'\nseats = 2",
            "has one seat"},
           {"referee = 'r'\ngenerator = 'g'", "must have {seed}"},
           {"referee = 'r'\ngenerator = 'g {seed}'\nlevels = 'l'", "not both"},
           {"referee = 'r'\n[bots]\nstep_ms = 5", "go above the first table"},
           {"referee = 'r {league}'", "{league} needs an option"},
           {"referee = 'r {map}'\noptions.map = 'any'",
            "so it needs choices"}}) {
    EXPECT_THAT(test::ErrorOf(ReadGameFile(text, "g")), HasSubstr(error));
  }
}

}  // namespace
}  // namespace botarena
