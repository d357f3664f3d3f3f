// Every game through a server, and what the mazes must keep to themselves.
#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "tests/e2e/installation.h"
#include "tests/e2e/test_arena.h"
#include "tests/support/mazes.h"
#include "tests/support/programs.h"

namespace botarena::test {
namespace {

using ::testing::HasSubstr;

class Games : public ::testing::Test, public Installation {};

TEST_F(Games, TheReferenceBotFinishesOnEveryDefaultLadderAndItsMatchReplays) {
  StartServer("house_matches = 0\nlobby_wait_ms = 0");
  for (const auto& ladder : Json({"ladders"})) {
    SCOPED_TRACE(ladder.dump());
    const auto match = Json({"play", ladder["name"], "--name", "reference",
                             "--practice", "--seed", "1", "--clock", "off"})
                           .at(0);
    EXPECT_EQ(match["seats"][0]["outcome"], "finished");
    const Exit replay = Arena({"replay", match["id"]});
    EXPECT_EQ(replay.status, 0) << replay.err;
    EXPECT_THAT(replay.out,
                HasSubstr(ladder["seats"] == 1 ? "% of par" : "#1 reference"));
  }
}

TEST_F(Games, RunsThatEndBeforeTheirParsAreRankedWhenPlayReturns) {
  StartServer(
      "house_matches = 0\n[[ladder]]\nname = 'frogger'\noptions.length = "
      "50000");
  Json({"play", "frogger", "--name", "hasty", "--bot", "false"});
  EXPECT_EQ(Json({"leaderboard", "frogger"})[0]["entries"].size(), 1);
}

TEST_F(Games, ASolverThatSpeaksOnlyMmsRacesLocallyAndThroughAServer) {
  std::vector<std::string> levels = {DataPath("maze/spiral.txt")};
  if (const auto contests = OutsideCases("maze"))
    levels.push_back(*contests / "apec2013.txt");
  const std::string bot = "mms:" + BotProgram("mms_flood_fill");
  StartServer();
  for (const std::string& level : levels) {
    const auto local = Json({"match", "maze", "--set", "task=race", "--level",
                             level, "--bot", bot})[0]["seats"][0];
    const auto served =
        Json({"play", "maze-race", "--name", "flood", "--practice", "--level",
              level, "--bot", bot})[0]["seats"][0];
    EXPECT_EQ(local["outcome"], "finished") << local;
    EXPECT_EQ(served["outcome"], "finished") << served;
    EXPECT_EQ(served["score"], local["score"]);
  }
  EXPECT_THAT(Arena({"match", "maze", "--set", "task=map", "--bot", bot}).out,
              HasSubstr("task=race"));
}

// All that a server sends, to the bot and to an onlooker who asks everything,
// while a ranked match on `seed` is played as far as `tour` goes.
std::string EverythingServed(const std::string& task, int64_t seed,
                             const std::string& tour) {
  TestArena arena("[[ladder]]\nname = 'maze'\noptions.task = '" + task + "'",
                  seed);
  const Client client = arena.NewAccount();
  RawBot bot(client, JoinAs("robot", "maze"));
  v1::Start start = bot.GetReady();
  start.clear_random_seed();
  std::string sent = start.DebugString();
  const auto note = [&sent](const auto& reply) {
    sent += reply.ok() ? reply->DebugString() : reply.status().ToString();
  };
  v1::ListMatchesRequest running;
  running.set_live(true);
  v1::WatchRequest watch;
  watch.set_match_id(start.match_id());
  v1::WatchRequest watch_par = watch;
  watch_par.set_par_run(true);

  v1::Frame frame = bot.NextFrame();
  for (const v1::Move& move : Must(Must(FindGame("maze"))->ReadMoves(tour))) {
    sent += frame.DebugString();
    bot.Answer(frame, move);
    bot.Answer(frame, move);
    frame = bot.NextFrame();
    sent += frame.DebugString() + bot.NextDropped().DebugString();
    for (const v1::WatchRequest& request : {watch, watch_par}) {
      v1::WatchResponse seen;
      sent += client
                  .Watch(request,
                         [&seen](const v1::WatchResponse& news) {
                           seen.MergeFrom(news);
                           return seen.views().empty();
                         })
                  .ToString();
      sent += seen.DebugString();
    }
    note(client.ListMatches(running));
    note(client.ListMatches({}));
    note(client.ListLadders());
    note(client.GetLevel("maze"));
    note(client.GetMatch(start.match_id()));
    note(client.GetRecord(start.match_id()));
    note(client.GetLogs(start.match_id()));
    sent += LeaderboardOf(client, "maze").DebugString();
  }
  return absl::StrReplaceAll(sent, {{start.match_id(), "ID"}});
}

TEST(Secrecy, TwoRankedMazesThatDifferOnlyOutOfSightAreServedAlike) {
  const std::string tour = "left forward right forward right forward";
  for (const char* task : {"map", "race"}) {
    const auto level = [&](int64_t seed) {
      return SeededLevel("maze", seed,
                         {{"task", task}, {"generator", "secure"}});
    };
    const auto first_seed_that_looks = [&](bool alike) {
      int64_t seed = 1;
      while ((EverythingSent(level(seed), tour) ==
              EverythingSent(level(0), tour)) != alike)
        ++seed;
      return seed;
    };
    const int64_t twin = first_seed_that_looks(true);
    ASSERT_NE(HashOf(*level(twin).start), HashOf(*level(0).start));
    const std::string served = EverythingServed(task, 0, tour);
    EXPECT_EQ(EverythingServed(task, twin, tour), served);
    EXPECT_NE(EverythingServed(task, first_seed_that_looks(false), tour),
              served);
  }
}

}  // namespace
}  // namespace botarena::test
