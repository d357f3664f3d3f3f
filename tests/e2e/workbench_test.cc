// `arena league`, `arena tune`, and finding a lost match.
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/e2e/installation.h"

namespace botarena::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

// Each seat says a number, which is its score. All are told the seed.
constexpr char kReferee[] = R"sh(read -r start
seats=$(echo "$start" | sed 's/.*"seats": *\([0-9]\).*/\1/')
seed=$(echo "$start" | sed 's/.*"seed": *"\?\([0-9]*\).*/\1/')
asks=$(seq -s, -f '{"seat":%g,"input":"'"$seed"'\n"}' 0 $((seats - 1)))
printf '{"ask":[%s]}\n' "$asks"
read -r answers
scores=$(echo "$answers" | grep -o '\["[0-9.]*"\]\|failed' | tr -d '[]"' | sed s/failed/0/ | paste -sd,)
echo "{\"scores\":[$scores],\"end\":{\"tags\":{\"size\":$((seed % 40))}}}"
)sh";

class PlaysLocallyOnTheWorkbench : public ::testing::Test {
 protected:
  PlaysLocallyOnTheWorkbench() {
    fs::create_directories(folder_.path() / "duel");
    folder_.Write(
        "duel/game.toml",
        "referee = 'sh referee.sh'\nseats = [1, 3]\nclock = '20s,20s,20s,20s'");
    folder_.Write("duel/referee.sh", kReferee);
  }

  // `arguments` are as for a shell in the folder.
  Invocation Invoke(const std::string& arguments) const {
    return {{"sh", "-c", "cd \"$1\" && exec \"$0\" " + arguments,
             ProgramPath("arena"), folder_.path()}};
  }
  Exit Arena(const std::string& arguments) const {
    return RunToEnd(Invoke(arguments));
  }
  std::vector<json> Lines(const std::string& arguments) const {
    const Exit exit = Arena(arguments + " --json");
    if (exit.status != 0) throw std::runtime_error(exit.err);
    return ParseLines(exit.out);
  }
  json League(const std::string& arguments) const {
    return Lines("league ./duel --dir L " + arguments).at(0);
  }
  std::vector<json> Stored() const {
    return ParseLines(Slurp(folder_.path() / "L/results.jsonl"));
  }

  // The flag for a bot that says `number`, in which s is the seed.
  std::string Bot(const std::string& name, const std::string& number) const {
    folder_.Write(
        name + ".sh",
        "read -r s; echo \"[TDATA] parity = $((s % 2))\" >&2; echo $((" +
            number + ")); read -r s");
    return " --bot '" + name + "=sh " + name + ".sh'";
  }

  static std::vector<std::string> Order(const json& league) {
    std::vector<std::string> names;
    for (const json& entry : league["entries"]) names.push_back(entry["bot"]);
    return names;
  }

  TemporaryFolder folder_;
};

TEST_F(PlaysLocallyOnTheWorkbench, ALeagueRemembersItsBotsAsTheyWereAdded) {
  folder_.Write("strength.txt", "3");
  const std::string bots =
      Bot("low", "1") + Bot("top", "$(cat strength.txt)") + Bot("mid", "2");
  EXPECT_THAT(Order(League(bots + " --matches 12")),
              ElementsAre("top", "mid", "low"));
  folder_.Write("strength.txt", "0");
  Bot("low", "9");
  fs::remove(folder_.path() / "mid.sh");
  const json later = League("--matches 12");
  EXPECT_THAT(Order(later), ElementsAre("top", "mid", "low"));
  EXPECT_EQ(later["matches"], 24);
  EXPECT_EQ(League("--no-play"), later);

  EXPECT_THAT(Arena("league ./duel --dir L --no-play" + Bot("low", "9")).err,
              HasSubstr("plays as it was"));
  EXPECT_THAT(Arena("league ./duel --dir L --bot 'low=sh top.sh'").err,
              HasSubstr("has a low already"));
  EXPECT_THAT(Arena("league ./duel --dir L --seats 3").err,
              HasSubstr("need another --dir"));
  EXPECT_EQ(Order(League("--remove low --matches 4" + Bot("low", "9")))[0],
            "low");
}

TEST_F(PlaysLocallyOnTheWorkbench,
       AKeptBotIgnoresChangesHoweverItFindsItsFiles) {
  const std::string top = folder_.path();
  for (const char* name : {"work", "common", "bin"})
    fs::create_directories(folder_.path() / name);
  const auto program = [this](const std::string& name,
                              const std::string& says) {
    folder_.Write(name, "#!/bin/sh\nread -r s; " + says + "; read -r s");
    fs::permissions(folder_.path() / name, fs::perms::owner_all);
  };
  const auto write_all = [&](const std::string& number) {
    program("bin/onpath", "echo " + number.substr(0, 1));
    for (const char* name : {"work/net.txt", "common/up.txt", "common/far.txt"})
      folder_.Write(name, number);
  };
  write_all("5\n");
  folder_.Write("work/settings.ini", "net.txt");
  program("work/a.out", "cat $(cat settings.ini)");
  program("work/up", "cat ../common/up.txt");
  program("work/whole", "cat " + top + "/common/far.txt");
  const auto league = [&](const std::string& arguments) {
    return RunToEnd(
        {{"sh", "-c",
          "cd \"$1\"/work && PATH=\"$1\"/bin:$PATH exec \"$0\" league "
          "../duel --seats 1 --dir . --json " +
              arguments,
          ProgramPath("arena"), top}});
  };
  EXPECT_THAT(league("--no-play --bot a=./a.out b=./up c=./whole d=onpath").err,
              HasSubstr("kept for a: a.out, net.txt, settings.ini"));
  write_all("9\n");
  ASSERT_EQ(league("--matches 4").status, 0);
  for (const json& result : ParseLines(Slurp(top + "/work/results.jsonl")))
    EXPECT_EQ(result["match"]["seats"][0]["score"], 5) << result;
}

TEST_F(PlaysLocallyOnTheWorkbench, ATypingMistakeChangesNoLeague) {
  const json before = League(Bot("a", "2") + Bot("b", "1") + " --matches 2");
  for (const char* slip :
       {"--remove a --bot a=./bto", "--remove a x", "--bot c=true --against x"})
    EXPECT_EQ(Arena(absl::StrCat("league ./duel --dir L ", slip)).status, 2);
  EXPECT_EQ(League("--no-play"), before);

  const std::string lines = Slurp(folder_.path() / "L/results.jsonl");
  for (const std::string& edited :
       {lines.substr(0, lines.size() - 1),
        absl::StrReplaceAll(lines, {{"\n", "\r"}})}) {
    folder_.Write("L/results.jsonl", edited);
    EXPECT_EQ(League("--no-play"), before);
    EXPECT_EQ(League("--matches 1")["matches"], 3);
  }
}

TEST_F(PlaysLocallyOnTheWorkbench, ALeagueCountsEachLevelOnceAndAsItWas) {
  EXPECT_EQ(
      League(Bot("a", "2") + " --seats 1 --seed 1,2 --matches 6")["matches"],
      2);

  fs::create_directories(folder_.path() / "levels");
  folder_.Write("levels/b.txt", ">>_<<");
  Lines(
      "league leapfrog --dir F --level levels --bot builtin:solver --matches "
      "1");
  folder_.Write("levels/a.txt", ">_<");
  EXPECT_THAT(Arena("league leapfrog --dir F").err, HasSubstr("have changed"));
}

TEST_F(PlaysLocallyOnTheWorkbench, TuningChecksOnSeedsThatItHasNotSeen) {
  Bot("x", "$1");
  const std::string tune =
      "tune ./duel --seats 1 --jobs 1 --max-matches 40 --bot 'sh x.sh {a}' "
      "--param a=0..9,int --seed ";
  EXPECT_EQ(Arena(tune + "1,2").status, 2);
  Lines(tune + "1..5 --record R");
  int held_back = 0;
  for (const fs::path& file : fs::directory_iterator(folder_.path() / "R"))
    held_back += absl::StrContains(file.filename().native(), "seed5-");
  EXPECT_EQ(held_back, 2);
  EXPECT_THAT(Arena("tune ./duel --bot 'echo {a} {b}' --param a=0..1").err,
              HasSubstr("{b} has no --param"));
}

TEST_F(PlaysLocallyOnTheWorkbench, ALeagueSurvivesCtrlCAndBeingKilled) {
  League(Bot("a", "s % 3") + Bot("b", "1") + " --no-play");
  for (const int signal : {SIGINT, SIGKILL}) {
    const size_t before = Stored().size();
    Spawned league(Invoke("league ./duel --dir L --matches 1000000 --json"));
    Await("results", [&] { return Stored().size() > before + 2; });
    EXPECT_THAT(Arena("league ./duel --dir L").err,
                HasSubstr("another `arena league`"));
    league.Signal(signal);
    const Exit exit = league.Wait();
    if (signal == SIGINT) {
      EXPECT_EQ(ParseLines(exit.out).at(0)["matches"], Stored().size());
    }
  }
  const size_t kept = Stored().size();
  std::ofstream(folder_.path() / "L/results.jsonl", std::ios::app)
      << R"({"level":7,"bo)";
  EXPECT_EQ(League("--matches 2")["matches"], kept + 2);
  EXPECT_EQ(Stored().size(), kept + 2);
}

TEST_F(PlaysLocallyOnTheWorkbench, TagsChooseTheMatchesThatAreRated) {
  League(Bot("even", "1 - s % 2") + Bot("odd", "s % 2") +
         " --seed 10 --matches 20");
  EXPECT_THAT(Order(League("--no-play --where parity=0")),
              ElementsAre("even", "odd"));
  const json large =
      League("--no-play --where 'size>20' --where ' Parity != 0'");
  EXPECT_THAT(Order(large), ElementsAre("odd", "even"));
  EXPECT_EQ(large["matches"], 5);
  EXPECT_THAT(Arena("league ./duel --dir L --no-play --where sizes=1").err,
              HasSubstr("choose from frames, parity, seed, size"));
  EXPECT_EQ(Arena("league ./duel --dir L --where size").status, 2);

  const json match =
      Lines(
          R"(match ./duel --bot "sh -c 'echo [PDATA] depth = 4 >&2; echo 1; cat'")")
          .at(0);
  EXPECT_EQ(match["seats"][0]["details"]["depth"], 4);
}

TEST_F(PlaysLocallyOnTheWorkbench, AGauntletSharesItsSeedsAndSeats) {
  League(Bot("old", "1") + Bot("idle", "0") + " --no-play");
  League(Bot("a", "2") + " --against old --matches 4");
  League(Bot("b", "3") + " --against old --matches 4");
  std::map<std::string, std::set<std::pair<std::string, int>>> played;
  for (const json& result : Stored()) {
    for (int seat = 0; seat < 2; ++seat)
      played[result["match"]["seats"][seat]["bot"]].emplace(
          result["match"]["seed"], seat);
  }
  EXPECT_EQ(played["a"].size(), 4);
  EXPECT_EQ(played["a"], played["b"]);
  EXPECT_TRUE(played["idle"].empty());
}

TEST_F(PlaysLocallyOnTheWorkbench,
       AloneAllPlayTheSameLevelsForAShareOfTheBest) {
  League(Bot("half", "s") + " --seats 1 --seed 5 --matches 3");
  const json league = League(Bot("full", "2 * s") + " --matches 5");
  EXPECT_THAT(Order(league), ElementsAre("full", "half"));
  EXPECT_EQ(league["entries"][0]["rating"], 100);
  EXPECT_EQ(league["entries"][1]["rating"], 50);
  EXPECT_EQ(league["entries"][1]["matches"], 4);
}

TEST_F(PlaysLocallyOnTheWorkbench, TheHouseFillsOnlyTheSeatsThatMustBeFilled) {
  const std::string league = "league meanmax --dir M --matches 3 --bot ";
  EXPECT_THAT(Order(Lines(league + "a=builtin:steady builtin:random").at(0)),
              ::testing::Contains("builtin:greedy"));
  const json full = Lines(league + "b=builtin:steady").at(0);
  for (const json& entry : full["entries"])
    EXPECT_EQ(entry["matches"],
              entry["bot"] == "a" || entry["bot"] == "random" ? 6 : 3)
        << entry;
}

TEST_F(PlaysLocallyOnTheWorkbench, ABotThatCannotStartLeavesTheLeagueAgain) {
  const Exit exit = Arena("league ./duel --dir L --bot broken=false" +
                          Bot("a", "1") + Bot("b", "2"));
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(Order(League("--matches 4")), ElementsAre("b", "a"));
}

TEST_F(PlaysLocallyOnTheWorkbench, TuningFindsThePeakAndChecksIt) {
  folder_.Write("peak.sh",
                "read -r s; echo $((20000 - ($1 - 70) * ($1 - 70) - ($2 + 25) "
                "* ($2 + 25))); read -r s");
  for (const char* seats : {"1", "2"}) {
    const json tuned =
        Lines(absl::StrCat(
                  "tune ./duel --seed 1 --jobs 1 --max-matches 120 --seats ",
                  seats,
                  " --bot 'sh peak.sh {a} {b}' --param a=0..100,20,int --param "
                  "b=-50..50,int"))
            .at(0);
    EXPECT_NEAR(tuned["params"]["a"].get<double>(), 70, 10) << tuned;
    EXPECT_NEAR(tuned["params"]["b"].get<double>(), -25, 10) << tuned;
    EXPECT_NE(tuned["verdict"], "worse");
    EXPECT_GT(tuned["difference"], 0);
    EXPECT_LE(tuned["matches"], 120);
  }
  for (const char* bad :
       {"a=1", "a=2..1", "a=0..1,5", "c=0..1", "a=0..1 a=0..2", "a=0..nan",
        "a=0...1", "a=0.2..0.4,int"})
    EXPECT_EQ(Arena(absl::StrCat("tune ./duel --bot 'echo {a}' --param ", bad))
                  .status,
              2)
        << bad;
}

TEST_F(PlaysLocallyOnTheWorkbench,
       TheWorstMatchesComeWithCommandsThatPlayThemAgain) {
  const std::string series =
      "match meanmax-full --seed 4,9..11 --bot builtin:random --bot "
      "builtin:random --bot builtin:steady";
  const std::vector<json> matches = Lines(series);
  ASSERT_EQ(matches.size(), 4);
  EXPECT_EQ(matches[1]["seed"], "9");
  const std::string text = Arena(series + " --record R").out;
  EXPECT_THAT(text, AllOf(HasSubstr("builtin:random#2"), Not(HasSubstr("(-"))));
  int listed = 0;
  for (const json& match : matches) {
    const std::string command = match["command"];
    listed += absl::StrContains(text, command);
    const json again = Lines(command.substr(command.find(' '))).at(0);
    for (int seat = 0; seat < 3; ++seat)
      EXPECT_EQ(again["seats"][seat]["score"], match["seats"][seat]["score"]);
  }
  EXPECT_EQ(listed, 3);
  EXPECT_THAT(
      fs::directory_iterator(folder_.path() / "R")->path().filename().string(),
      ContainsRegex("^meanmax-seed[0-9]+-builtin_random-rank[123]-"));

  Bot("new", "s == 7 ? 0 : 5");
  Bot("old", "3");
  const json worst =
      Lines("compare ./duel --seed 1..9 --bot 'sh new.sh' --bot 'sh old.sh'")
          .at(0)["worst"];
  EXPECT_EQ(
      worst,
      json::parse(
          R"([{"seed": "7", "command": "arena match ./duel --seed 7 --bot 'sh new.sh'"}])"));
}

TEST_F(PlaysLocallyOnTheWorkbench, AFolderOfLevelsIsPlayedInOrder) {
  fs::create_directories(folder_.path() / "levels");
  folder_.Write("levels/b.txt", ">>_<<");
  folder_.Write("levels/a.txt", ">_<");
  const std::vector<json> matches = Lines("match leapfrog --level levels");
  ASSERT_EQ(matches.size(), 2);
  EXPECT_EQ(matches[0]["level"], "levels/a.txt");
  EXPECT_EQ(matches[1]["frames"], 8);
  folder_.Write("levels/c.txt", "frogs");
  EXPECT_THAT(Arena("match leapfrog --level levels").err,
              HasSubstr("levels/c.txt: line 1"));
}

TEST_F(PlaysLocallyOnTheWorkbench, ARecordKeepsTheLogAndAnOverrunIsTold) {
  folder_.Write("slow.sh", R"sh(read -r _; echo {}
for stone in 1 3 2; do
  read -r _; echo "thinking of $stone" >&2; echo '[DRAW] {"circle":[1,1,1]}' >&2
  [ $stone != 3 ] || sleep 0.15
  echo "{\"leapfrog\":{\"stone\":$stone}}"
done; read -r _)sh");
  const Exit played = Arena(
      "match leapfrog --set left=1 --set right=1 --seed 3 --bot 'sh slow.sh' "
      "--record R --logs --json");
  const json seat = ParseLines(played.out).at(0)["seats"][0];
  EXPECT_GE(seat["overruns"], 1);
  EXPECT_GE(seat["think_ms"]["longest"], 150);
  EXPECT_THAT(
      played.err,
      AllOf(
          HasSubstr("overran the game's own time limit"),
          HasSubstr("log of sh slow.sh on seed 3, where it finished with 3")));
  EXPECT_THAT(Arena("replay R/*.rec --frame 1").out,
              AllOf(HasSubstr("frame 2 | thinking of 3"),
                    Not(HasSubstr("thinking of 1")), Not(HasSubstr("DRAW"))));
}

}  // namespace
}  // namespace botarena::test
