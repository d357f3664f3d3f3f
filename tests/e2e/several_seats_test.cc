// Mean Max through a server and through child processes.
#include <gmock/gmock.h>

#include <future>
#include <list>

#include "absl/strings/str_join.h"
#include "tests/e2e/installation.h"
#include "tests/e2e/relay.h"
#include "tests/e2e/test_arena.h"
#include "tests/support/meanmax_trace.h"
#include "tests/support/programs.h"

namespace botarena::test {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

constexpr char kMeanMax[] = "[[ladder]]\nname = 'meanmax'\n";

v1::Move Wait(const std::string& message = "") {
  v1::Move move;
  move.mutable_meanmax()->mutable_reaper()->set_action(v1::meanmax::WAIT);
  move.mutable_meanmax()->mutable_reaper()->set_message(message);
  return move;
}

std::vector<std::string> BotsIn(const v1::Match& match) {
  std::vector<std::string> names;
  for (const v1::SeatResult& seat : match.seats()) names.push_back(seat.bot());
  return names;
}

TEST(SeveralSeats, NobodyLearnsOfAMoveUntilAllHaveMoved) {
  TestArena arena(kMeanMax);
  const Client client = arena.NewAccount();
  RawBot first(client, JoinAs("first", "meanmax"));
  RawBot second(client, JoinAs("second", "meanmax"));
  RawBot last(client, JoinAs("last", "meanmax"));
  v1::Start start;
  for (RawBot* bot : {&first, &second, &last}) start = bot->GetReady();
  const v1::Frame frame = first.NextFrame();
  first.Answer(frame, Wait("my secret"));
  first.Answer(frame, Wait());
  first.NextDropped();  // So the server has the first move.
  second.Answer(second.NextFrame(), Wait());

  // The last seat looks again, as a spectator and by resuming.
  const v1::Frame before = last.NextFrame();
  v1::WatchRequest watch;
  watch.set_match_id(start.match_id());
  v1::WatchResponse seen;
  Must(client.Watch(watch, [&](const v1::WatchResponse& news) {
    seen.MergeFrom(news);
    return seen.views().empty();
  }));
  EXPECT_EQ(seen.views(0).frame(), 0);
  EXPECT_THAT(seen.DebugString(), ::testing::Not(HasSubstr("my secret")));
  RawBot resumed(client, last);
  EXPECT_EQ(resumed.NextFrame().DebugString(), before.DebugString());
  EXPECT_THAT(start.DebugString() + before.DebugString(),
              ::testing::Not(HasSubstr("second")));

  resumed.Answer(before, Wait());
  EXPECT_EQ(first.NextFrame().number(), 2);
}

TEST(SeveralSeats, ADroppedSeatIsOutWhenItsTimeIsUpAndTheOthersPlayOn) {
  TestArena arena(kMeanMax);
  const Client client = arena.NewAccount();
  RawBot one(client, JoinAs("one", "meanmax"));
  RawBot two(client, JoinAs("two", "meanmax"));
  RawBot gone(client, JoinAs("gone", "meanmax"));
  int gone_seat = 0;
  for (RawBot* bot : {&one, &two, &gone}) gone_seat = bot->GetReady().seat();
  gone.NextFrame();
  gone.HangUp();
  for (RawBot* bot : {&one, &two}) {
    const v1::Frame frame = bot->NextFrame();
    bot->Answer(frame, Wait());
    bot->Answer(frame, Wait());
    bot->NextDropped();  // So the server has its move.
  }
  arena.Pass(2101ms);
  for (RawBot* bot : {&one, &two}) {
    const v1::Frame frame = bot->NextFrame();
    EXPECT_EQ(frame.number(), 2);
    bot->Answer(frame, Resign("enough"));
  }
  const v1::SeatResult result = one.NextResult().seats(gone_seat);
  EXPECT_EQ(result.outcome(), v1::OUTCOME_DISCONNECTED);
  EXPECT_EQ(result.frame(), 1);
}

TEST(SeveralSeats, ARoomWaitsForItsFriendsAndRotatesTheirSeats) {
  TestArena arena(kMeanMax);
  const auto enter = [&](const std::string& name, const std::string& room) {
    v1::Join join = JoinAs(name, "meanmax");
    join.set_matches(3);
    join.mutable_practice()->set_room(room);
    return std::async(std::launch::async, [&arena, join] {
      return PlayAll(arena.NewAccount(), join, Builtin("meanmax", "greedy"));
    });
  };
  auto ann = enter("ann", "den");
  auto bob = enter("bob", "Den");
  arena.Pass(10min);
  auto cat = enter("cat", "den");
  std::vector<std::string> in_first_seat;
  for (const v1::Match& match : ann.get()) {
    EXPECT_THAT(BotsIn(match), UnorderedElementsAre("ann", "bob", "cat"));
    in_first_seat.push_back(match.seats(0).bot());
  }
  EXPECT_THAT(in_first_seat, UnorderedElementsAre("ann", "bob", "cat"));
}

class SeveralPrograms : public ::testing::Test, public Installation {
 protected:
  // One that reads a turn's input and answers, for ever.
  const std::string waiter_ = "codingame:" + BotProgram("meanmax_waiter");
};

TEST_F(SeveralPrograms, ThreeSdkProgramsPlayARankedMatchWhileAFourthWatches) {
  StartServer(std::string("house_matches = 0\nlobby_wait_ms = 600000\n") +
              kMeanMax);
  Spawned watcher(Invoke(
      "arena", {"watch", "--ladder", "meanmax", "--matches", "1", "--json"}));
  std::list<Spawned> bots;
  for (const char* name : {"a", "b", "c"}) {
    bots.emplace_back(
        Invoke("bots/reaper", {"--name", name, "--matches", "0"}));
  }
  const auto news = ParseLines(watcher.Wait().out);
  EXPECT_EQ(news.front()["began"]["seats"].size(), 3);
  EXPECT_EQ(news.back()["ended"]["seats"][0]["outcome"], "OUTCOME_FINISHED");
  Await("twelve matches", [&] { return Json({"matches"}).size() >= 12; });
  for (Spawned& bot : bots) bot.Signal(SIGINT);
  for (Spawned& bot : bots) EXPECT_EQ(bot.Wait().status, 0);

  const int played =
      static_cast<int>(Json({"matches", "--limit", "100000"}).size());
  const auto entries = Json({"leaderboard", "meanmax"})[0]["entries"];
  ASSERT_EQ(entries.size(), 3);
  EXPECT_EQ(entries[0]["matches"], played);
  const auto report = Json({"leaderboard", "meanmax", "--bot", "a"})[0];
  const auto& rival = report["rivals"][1];
  EXPECT_EQ(rival["wins"].get<int>() + rival["ties"].get<int>() +
                rival["losses"].get<int>(),
            played);
  EXPECT_NEAR(report["seats"][0]["matches"].get<int>(), played / 3.0, 1);
  EXPECT_FALSE(report["history"].empty());
}

TEST_F(SeveralPrograms, ABotThatThinksFor48MsFinishesThroughASlowRelay) {
  StartServer(std::string("house_matches = 0\nlobby_wait_ms = 0\n") + kMeanMax);
  ASSERT_EQ(Arena({"token"}).status, 0);
  Relay relay(Must(Endpoint::Parse(address())).address.port, 20ms);
  const auto match =
      Json({"play", "meanmax", "--name", "far", "--bot", waiter_ + " 48",
            "--server", "127.0.0.1:" + std::to_string(relay.port())})[0];
  EXPECT_EQ(match["round"], 1);
  EXPECT_EQ(match["seats"][match["seat"].get<int>()]["outcome"], "finished")
      << match;
  // Without the network's allowance, the bank would be gone by then.
  EXPECT_GT(match["frames"], 30);
}

TEST_F(SeveralPrograms, AFailingChildIsOutWithItsReasonAndTheMatchGoesOn) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"sleep 600", "timeout", "has not read its input"},
      {"sh -c 'exit 7'", "crashed", "before it read any input"},
      {"sh -c 'read line; exit 7'", "crashed", "league=0"},
      {"sh -c 'yes | tr -d \"\\n\"'", "illegal_move", "line"},
      {"yes hello", "illegal_move", "hello"}};
  for (const auto& [command, outcome, cause] : cases) {
    const auto match = Json({"match", "meanmax", "--seed", "1", "--clock",
                             "1s,1s,1s,1s", "--bot", waiter_ + " 0 100000",
                             "--bot", "codingame:" + command})[0];
    EXPECT_EQ(match["seats"][1]["outcome"], outcome);
    EXPECT_THAT(match["seats"][1]["reason"].get<std::string>(),
                HasSubstr(cause));
    EXPECT_EQ(match["seats"][0]["outcome"], "finished");
    EXPECT_EQ(match["seats"][2]["bot"], "builtin:greedy");
    EXPECT_GT(match["frames"], 10);
  }
}

TEST_F(SeveralPrograms, ALocalSeriesGivesEachBotEverySeatAlike) {
  std::map<std::string, int> in_first_seat;
  for (const auto& match :
       Json({"match", "meanmax", "--seed", "1", "--matches", "9", "--bot",
             "builtin:random", "--bot", "builtin:steady"})) {
    ++in_first_seat[match["seats"][0]["bot"]];
  }
  EXPECT_EQ(in_first_seat["builtin:random"], 3);
  EXPECT_EQ(in_first_seat["builtin:steady"], 3);
  const auto compared =
      Json({"compare", "meanmax", "--seed", "1", "--bot", "builtin:steady",
            "--bot", "builtin:random", "--opponent", "builtin:greedy"})[0];
  EXPECT_EQ(compared["verdict"], "better");
  EXPECT_EQ(compared["matches"], 6 * compared["seeds"].get<int>());
}

class OfficialTrace : public ::testing::TestWithParam<std::string>,
                      public Installation {};

TEST_P(OfficialTrace, ReplaysByteForByteThroughThreeChildProcesses) {
  const MeanMaxTrace trace = ReadMeanMaxTrace(GetParam());
  std::vector<std::string> arguments = {
      "match",   "meanmax",
      "--seed",  std::to_string(trace.seed),
      "--clock", "1s,1s,1s,2s",
      "--set",   "league=" + std::to_string(trace.league)};
  std::array<std::string, 3> inputs;
  for (int seat = 0; seat < 3; ++seat) {
    std::string answers;
    for (const auto& turn : trace.turns) {
      inputs[seat] += turn[seat].input.value_or("");
      if (turn[seat].output)
        answers += absl::StrJoin(*turn[seat].output, "\n") + "\n";
    }
    const std::string name = std::to_string(seat);
    arguments.insert(
        arguments.end(),
        {"--bot", "codingame:" + BotProgram("meanmax_reciter") + " " +
                      folder().Write("answers" + name, answers) + " " +
                      PathOf("seen" + name)});
  }
  const auto match = Json(arguments)[0];
  EXPECT_EQ(match["frames"], trace.turns.size());
  for (int seat = 0; seat < 3; ++seat) {
    EXPECT_TRUE(Slurp(PathOf("seen" + std::to_string(seat))) == inputs[seat])
        << "seat " << seat;
    EXPECT_EQ(match["seats"][seat]["score"], trace.scores[seat]);
    EXPECT_EQ(match["seats"][seat]["rank"], trace.ranks[seat]);
    EXPECT_EQ(match["seats"][seat]["outcome"] != "finished",
              trace.eliminated[seat]);
  }
}

INSTANTIATE_TEST_SUITE_P(MeanMax, OfficialTrace,
                         ::testing::ValuesIn(MeanMaxTraceNames()));

}  // namespace
}  // namespace botarena::test
