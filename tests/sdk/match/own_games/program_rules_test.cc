// The arena's own protocol, and all that holds for any referee.
#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "sdk/base/text.h"
#include "sdk/match/record_file.h"
#include "sdk/match/replay.h"
#include "tests/sdk/match/own_games/own_rules.h"
#include "tests/support/programs.h"

namespace botarena {
namespace {

using test::Must;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr char kAskBoth[] = R"({"ask": [{"seat": 0}, {"seat": 1}]})";

TEST_F(OwnRules, TheRefereeHearsWhatTheManualSays) {
  Messages({kAskBoth, R"({"end": {}})"}, "options.size = 20");
  setup_.set_referee_level("a \"map\"\n");
  Play({Saying({"é\""}), Saying({"!"})});
  EXPECT_THAT(
      Heard(),
      HasSubstr(
          R"({"start": {"protocol": 1, "seats": 2, "seed": "-7", "options": {"size": "20"}, "level": "a \"map\"\n"}})"));
  EXPECT_THAT(
      Heard(),
      HasSubstr(
          R"({"answers": [{"seat": 0, "lines": ["\u00e9\""], "think_ms": )"));
  EXPECT_THAT(Heard(), HasSubstr(R"(}, {"seat": 1, "failed": "timeout"}]})"));
}

TEST_F(OwnRules, ASeatThatIsOutFailsAgainAtOnceAndRanksLast) {
  Messages({kAskBoth, R"({"ask": [{"seat": 0}]})",
            R"({"scores": [9, 0.5], "end": {}})"});
  std::vector<v1::Frame> seen;
  EXPECT_THAT(Results(Play({Saying({"!"}, &seen), Saying({"b"})})),
              ElementsAre("2 timeout 9", "1 finished 0.5"));
  EXPECT_EQ(seen.size(), 1);
  EXPECT_THAT(Heard(),
              HasSubstr(R"({"answers": [{"seat": 0, "failed": "timeout"}]})"));
}

TEST_F(OwnRules, RanksFollowTheScoresUnlessTheRefereeGivesThem) {
  const std::string scores =
      R"("scores": [9007199254740992, 1, 2], "out": [{"seat": 1, "outcome": "lost"}, {"seat": 2, "outcome": "illegal_move"}])";
  const std::vector<BotFactory> three(3, Saying({"a"}));
  Messages({"{" + scores + R"(, "end": {}})"}, "higher_is_better = false");
  EXPECT_THAT(Results(Play(three)),
              ElementsAre("2 finished 9007199254740992", "1 lost 1",
                          "3 illegal_move 2"));
  Messages({"{" + scores + R"(, "end": {"ranks": [2, 2, 1]}})"});
  EXPECT_THAT(Results(Play(three)),
              ElementsAre("2 finished 9007199254740992", "2 lost 1",
                          "1 illegal_move 2"));
}

TEST_F(OwnRules, GivingUpIsAFailureEvenIfTheRefereeCallsItALoss) {
  Messages(
      {kAskBoth,
       R"({"scores": [9, 0], "out": [{"seat": 0, "outcome": "lost"}], "end": {}})"});
  const BotFactory quitter =
      BotsOf(+[](const v1::text::Start&, const v1::text::Frame&) {
        return Resign("enough");
      });
  EXPECT_THAT(Results(Play({quitter, Saying({"b"})})),
              ElementsAre("2 lost 9", "1 finished 0"));
}

TEST_F(OwnRules, AloneARunKeepsItsScoreOnlyWhereStoppingEarlyCannotPay) {
  const Texts lost = {R"({"ask": [{"seat": 0}]})",
                      R"({"scores": [3], "out": [{"seat": 0}], "end": {}})"};
  Messages(lost);
  EXPECT_THAT(Results(Play({Saying({"a"})})), ElementsAre("1 lost 3"));
  EXPECT_THAT(Results(Play({Saying({"!"})})), ElementsAre("1 timeout 0"));
  Messages(lost, "higher_is_better = false");
  EXPECT_FALSE(HasScore(Play({Saying({"a"})}).seats(0)));
}

TEST_F(OwnRules, AProgramIsToldInOrderAndAnswersWithSeveralLines) {
  Messages({R"({"ask": [{"seat": 0, "input": "one\n", "lines": 0}]})",
            R"({"ask": []})",
            R"({"ask": [{"seat": 0, "input": "two", "lines": 2}]})",
            R"({"end": {}})"});
  const v1::Match match = Play({ChildBots(
      *game_,
      test::Shell(R"(read a; read b; printf '%s\r\n\n' "$a+$b"; read _)",
                  "text"))});
  EXPECT_EQ(match.frames(), 3);
  EXPECT_THAT(Heard(), HasSubstr(R"([{"seat": 0, "lines": [], "think_ms": 0}]})"
                                 "\n"
                                 R"({"answers": []})"));
  EXPECT_THAT(Heard(), HasSubstr(R"("lines": ["one+two", ""])"));
}

TEST_F(OwnRules, AMoveWithTheWrongLinesNeverReachesTheReferee) {
  Messages(
      {R"({"ask": [{"seat": 0, "lines": 2}, {"seat": 1}]})", R"({"end": {}})"});
  EXPECT_THAT(Results(Play({Saying({"a"}), Saying({"b\nc"})})),
              ElementsAre("1 illegal_move 0", "1 illegal_move 0"));
  EXPECT_THAT(Heard(), Not(HasSubstr("lines")));
}

TEST_F(OwnRules, AnAskMayReplaceTheFramesTime) {
  Messages({kAskBoth, R"({"ask": [{"seat": 0, "ms": 7000}]})", kAskBoth,
            R"({"end": {}})"});
  std::vector<v1::Frame> seen;
  clock_ = "9s,8s,6s,5s";
  Play({Saying({"a"}, &seen), Saying({"b"})});
  std::vector<double> times;
  for (const v1::Frame& frame : seen) times.push_back(frame.time_left_ms());
  EXPECT_THAT(times, ElementsAre(8000, 7000, 6000));
}

TEST_F(OwnRules, ARecordReplaysTurnsAndSecretViewsByItself) {
  Messages(
      {R"({"ask": [{"seat": 1, "input": "x\n"}], "view": {"text": "open"}, "secret_view": {"text": "all"}})",
       R"({"ask": [{"seat": 0, "input": "y\n"}], "scores": [0, 0.25]})",
       R"({"ask": [{"seat": 1, "input": "z\n"}], "view": {"size": [1, 2]}})",
       R"({"end": {}})"});
  Play({Saying({"a"}), Saying({"b1", "b2"})});
  game_.reset();
  Replay replay =
      Must(Replay::Open(Must(DecodeRecord(EncodeRecord(played_.record)))));
  Texts seen;
  do {
    const v1::View view = replay.View();
    const std::optional<v1::Frame> frame = replay.NextFrameOf(1);
    seen.push_back(absl::StrCat(
        view.text().text(), view.text().json(), " ", ScoreIn(view, 1), " ",
        frame ? frame->text().input() + replay.NextMoveOf(1)->text().lines(0)
              : "-"));
  } while (replay.Step());
  EXPECT_THAT(seen, ElementsAre("all 0 x\nb1", "all 0.25 -",
                                "{\"size\":[1,2]} 0.25 z\nb2",
                                "{\"size\":[1,2]} 0.25 -"));
}

TEST_F(OwnRules, ARefereeIsReusedOnlyIfItMayBe) {
  const std::string script =
      R"(n=0; while n=$((n + 1)); do say "{\"scores\": [$n, 0], \"end\": {}}"; done)";
  for (const bool reuse : {false, true}) {
    Script(script, reuse ? "reuse = true" : "");
    Play();
    EXPECT_EQ(Play().seats(0).score(), reuse ? 2 : 1);
  }
}

TEST_F(OwnRules, AWrongMessageVoidsTheMatchAndNamesItsField) {
  for (const auto& [message, cause] :
       std::vector<std::pair<std::string, std::string>>{
           {"secret junk", "is not a JSON object"},
           {R"({"secret": 1})", "neither ask nor end"},
           {R"({"ask": [{"seat": 2}]})",
            "ask[0].seat is 2, but must be a whole number from 0 to 1"},
           {R"({"ask": [{"seat": 0}, {"seat": 0}]})", "ask[1].seat"},
           {R"({"ask": [{"seat": 0, "input": 5}]})",
            "ask[0].input is 5, but must be a string"},
           {R"({"ask": [{"seat": 0, "lines": -1}]})", "ask[0].lines"},
           {R"({"ask": {"seat": 0}})", "ask is an object, but must be a list"},
           {R"({"scores": [1, "secret"]})", "scores[1] is a string"},
           {R"({"scores": [1, NaN]})", "NaN"},
           {R"({"scores": [1, 9007199254740993]})", "scores[1]"},
           {R"({"scores": [1]})", "scores is a list of 1 item"},
           {R"({"out": [{"seat": 0, "outcome": "timeout"}]})",
            "out[0].outcome"},
           {R"({"view": "secret"})", "view is a string"},
           {R"({"end": {"ranks": [0, 1]}})", "end.ranks[0] is 0"},
           {R"({"view": {"data": )" + std::string(99, '['), "nested"}}) {
    Messages({R"({"ask": []})", message});
    EXPECT_THAT(WhyVoid(),
                ::testing::AllOf(HasSubstr("message 2: "), HasSubstr(cause),
                                 Not(HasSubstr("secret"))));
    EXPECT_THAT(Heard(), HasSubstr("it last printed " + message));
  }
}

TEST_F(OwnRules, ARefereeThatEndsHangsOrFloodsVoidsTheMatch) {
  Script("echo oops >&2; exit 3");
  EXPECT_THAT(WhyVoid(), HasSubstr("the referee exited with status 3"));
  EXPECT_THAT(Heard(), HasSubstr("oops"));
  Script("read -r _", "step_ms = 50");
  EXPECT_THAT(WhyVoid(), HasSubstr("did not answer within 50ms"));
  Script("cat /dev/zero");
  EXPECT_THAT(WhyVoid(), HasSubstr("a line of more than 16 MiB"));
  Script(R"(yes '{"ask": []}')");
  EXPECT_THAT(WhyVoid(), HasSubstr("out of turn"));
}

TEST_F(OwnRules, ItsLimitsAreAboveALongGameWithLargeViews) {
  const auto run = [this](int steps, const std::string& message) {
    Script(absl::StrCat(
        "exec /usr/bin/python3 -S -c '\nimport json\nline = json.dumps(",
        message, ")\nfor _ in range(", steps,
        "): input(); print(line)\ninput(); print(json.dumps(dict(end={})))'"));
    return WhyVoid();
  };
  EXPECT_EQ(
      run(2000,
          R"(dict(view=dict(text="v" * 20000), secret_view=dict(text="s" * 20000)))"),
      "it is not void");
  EXPECT_EQ(Must(Replay::Open(Must(DecodeRecord(EncodeRecord(played_.record)))))
                .record()
                .frames(),
            2000);
  EXPECT_THAT(run(1, R"(dict(view=dict(text="v" * 2**20 + "v")))"),
              HasSubstr("view has"));
  EXPECT_THAT(run(3, R"(dict(ask=[dict(seat=0, lines=0, input="i" * 2**20)]))"),
              HasSubstr("the input of seat 0 has"));
  EXPECT_THAT(run(200, R"(dict(view=dict(text="v" * 10**6)))"),
              HasSubstr("with all its inputs and views"));
  Script(R"(while read -r _; do echo '{"ask": []}'; done)");
  EXPECT_THAT(WhyVoid(), HasSubstr("limit of 200000 steps"));
}

TEST_F(OwnRules, ABotThatCrashesTheRefereeHasMadeAnIllegalMove) {
  Open(test::WriteAuction(folder_));
  const v1::Match match =
      Play({Saying({"1"}), Saying({"9", "BOOM"}), Saying({"2"})});
  EXPECT_EQ(match.seats(1).outcome(), v1::OUTCOME_ILLEGAL_MOVE);
  EXPECT_EQ(match.seats(1).frame(), 2);
  EXPECT_EQ(match.seats(1).rank(), 3);
  EXPECT_EQ(match.seats(2).outcome(), v1::OUTCOME_FINISHED);
  EXPECT_EQ(match.frames(), 3) << "the others play on";
  EXPECT_THAT(Heard(), HasSubstr("AssertionError"));
}

// Any failure ends its match, so failing the innocent seat also saves it.
constexpr char kHastyReferee[] = R"(
  say '{"ask": [{"seat": 0}, {"seat": 1}]}'
  while read -r line; do
    case $line in *failed*) echo '{"end": {}}' ;; *BOOM*) %s ;; *) echo '{"ask": [{"seat": 0}, {"seat": 1}]}' ;; esac
  done)";

TEST_F(OwnRules, TheCulpritIsFoundWhereAnyFailureEndsTheMatch) {
  for (const char* crash : {"exit 1", "echo junk"}) {
    Script(absl::StrFormat(kHastyReferee, crash));
    EXPECT_THAT(Results(Play({Saying({"BOOM"}), Saying({"b"})})),
                ElementsAre("2 illegal_move 0", "1 finished 0"));
    EXPECT_THAT(Results(Play({Saying({"a", "c"}), Saying({"b", "BOOM"})})),
                ElementsAre("1 finished 0", "2 illegal_move 0"));
  }
}

TEST_F(OwnRules, NobodyIsBlamedForAFailureThatIsTheRefereesOwn) {
  Script(R"(say '{"ask": [{"seat": 0}, {"seat": 1}]}'; read -r line
            case $line in *failed*) echo '{"end": {}}' ;; *) exit 1 ;; esac)");
  EXPECT_THAT(WhyVoid(), HasSubstr("exited with status 1"));
  Script(
      R"(say '{"ask": [{"seat": 0}]}'; mkdir only_once && exit 1; say '{"end": {}}')");
  EXPECT_THAT(WhyVoid(), HasSubstr("exited with status 1"));
  EXPECT_THAT(played_.rules_report.suspects, ElementsAre());
}

TEST_F(OwnRules, WhereNoCulpritCanBeShownThereAreSuspects) {
  Open(test::WriteAuction(folder_));
  (*setup_.mutable_options())["fragile"] = "true";
  for (const char* way_out : {"BOOM", "!"}) {
    EXPECT_TRUE(IsVoid(Play({Saying({"9"}), Saying({"1", way_out})})));
    EXPECT_THAT(played_.rules_report.suspects, ElementsAre(1));
  }
}

MATCHER_P(IsFault, text, "") {
  return arg.is_fault && absl::StrContains(arg.text, text);
}

TEST_F(OwnRules, CheckNamesTheMessageTheFieldAndTheMend) {
  using ::testing::Contains;
  Messages(
      {R"({"ask": [], "score": [1], "view": {"size": [1, 1], "shapes": [{"circle": [1]}]}})",
       R"({"end": {}})"});
  EXPECT_THAT(
      Check().findings,
      ::testing::AllOf(
          Contains(IsFault("message 1: it has the unknown field \"score\"")),
          Contains(IsFault(
              "message 1: view.shapes[0] has too few numbers; write it as"))));
  Script(
      R"(say '{"ask": [{"seat": 0}]}'; read -r line; case $line in *failed*) exit 1 ;; esac; echo '{"end": {}}')");
  const CheckReport report = Check();
  EXPECT_THAT(report.findings,
              Contains(IsFault("message 2: the referee exited with status 1; "
                               "an answer may have \"failed\"")));
  EXPECT_EQ(report.CountFaults(), 1);
  EXPECT_TRUE(report.is_playable);
  Script(
      R"(say '{"ask": [{"seat": 0}]}'; read -r line; case $line in *junk*) exit 1 ;; esac; echo '{"end": {}}')");
  EXPECT_THAT(Check().findings, Contains(IsFault("\"illegal_move\"")))
      << "though the match went on";
  Script("exit 1");
  EXPECT_FALSE(Check().is_playable);
}

}  // namespace
}  // namespace botarena
