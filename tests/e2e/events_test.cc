// Challenges and tournaments, from the command line.
#include <csignal>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "tests/e2e/course.h"

namespace botarena::test {
namespace {

using nlohmann::json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

class Events : public AuctionCourse {
 protected:
  // The account "3" has the bot "bot-3", which bids 3.
  void Enter(int seats, int entrants, const std::string& more = "") {
    StartServer(ConfigWith(LadderText("cup", seats, more)));
    for (int bid = 1; bid <= entrants; ++bid)
      Submit(absl::StrCat(bid), "cup", bid);
    AwaitUploads();
  }

  json Hold(const std::string& name, const std::string& format,
            const Words& more = {}) const {
    Words words = {"tournament", "cup",       "--name", name,     "--format",
                   format,       "--best-of", "1",      "--wait", "--json"};
    words.insert(words.end(), more.begin(), more.end());
    return ParseLines(Do(words)).at(0);
  }

  static Words Places(const json& tournament) {
    Words places;
    for (const json& entry : tournament["entries"])
      places.push_back(entry["rank"].dump() + " " +
                       entry["bot"].get<std::string>());
    return places;
  }
};

TEST_F(Events, AChallengeSwapsSeatsOnSharedSeedsAndChangesNoRating) {
  Enter(2, 3);
  Do({"close", "cup", "--wait"});
  const json board = Board("cup");
  const auto challenge = [this](Words words) {
    words.insert(words.begin(), {"challenge", "cup", "--json"});
    return RunToEnd(As(Token("2"), words));
  };
  std::set<std::string> seeds;
  std::set<std::string> tables;
  for (const json& match : ParseLines(challenge({"BOT-1", "bot-3"}).out)) {
    seeds.insert(match["seed"].get<std::string>());
    tables.insert(match["seats"][0]["bot"].get<std::string>() + " " +
                  match["seats"][1]["bot"].get<std::string>());
  }
  EXPECT_THAT(seeds, SizeIs(2));
  EXPECT_THAT(tables, ElementsAre("bot-1 bot-2", "bot-2 bot-1", "bot-2 bot-3",
                                  "bot-3 bot-2"));
  EXPECT_EQ(Board("cup"), board);
  EXPECT_THAT(challenge({"nobody"}).err, HasSubstr("no upload called"));
  EXPECT_THAT(challenge({"bot-2"}).err, HasSubstr("named twice"));
  EXPECT_THAT(challenge({"bot-1", "--name", "bot-3"}).err,
              HasSubstr("another account"));

  folder().Write("arena.toml",
                 ConfigWith(LadderText("cup", 2, "challenges = false")));
  Do({"reload"});
  EXPECT_THAT(challenge({"bot-1"}).err, HasSubstr("allows no challenges"));
}

TEST_F(Events, EachFormatFindsTheBestInHeatsOfThree) {
  Enter(3, 4);
  for (const char* format :
       {"knockout", "double-knockout", "round-robin", "swiss"})
    EXPECT_EQ(Places(Hold(format, format))[0], "1 bot-4") << format;
  EXPECT_THAT(Json({"tournament", "cup"}), SizeIs(4));
  EXPECT_EQ(Hold("SWISS", "swiss"), Json({"tournament", "cup", "swiss"})[0]);
  EXPECT_THAT(
      Admin({"tournament", "cup", "--name", "swiss", "--format", "knockout"})
          .err,
      HasSubstr("other terms"));
}

TEST_F(Events, WithOneSeatRivalsPlayTheSameLevelsAndAWithdrawnBotForfeits) {
  Enter(1, 4);
  Do({"close", "cup", "--wait"});
  EXPECT_THAT(Places(Hold("top", "round-robin", {"--top", "3"})),
              ElementsAre("1 bot-1", "2 bot-2", "3 bot-3"));

  // It begins while no worker runs.
  Words words = {"tournament", "cup",      "--name", "late",
                 "--format",   "knockout", "--json"};
  folder().Write("arena.toml",
                 absl::StrReplaceAll(Slurp(PathOf("arena.toml")),
                                     {{"cores = 2", "cores = 0"}}));
  RestartServer(SIGTERM);
  Do(words);
  Await("the cause",
        [&] { return absl::StrContains(Do({"status"}), "no worker"); });
  Do({"withdraw", "cup", "bot-1"});
  folder().Write("arena.toml", ConfigWith(LadderText("cup", 1)));
  RestartServer(SIGKILL);
  words.emplace_back("--wait");
  EXPECT_THAT(Places(ParseLines(Do(words)).at(0)),
              ElementsAre("1 bot-2", "2 bot-4", "3 bot-1", "3 bot-3"));
}

TEST_F(Events, AStagedTournamentIsPublicOnlyAsFarAsItIsShown) {
  Enter(2, 3);
  const json whole = Hold("final", "knockout", {"--staged"});
  EXPECT_THAT(Places(whole), SizeIs(3));
  const auto seen = [this] { return Json({"tournament", "cup", "final"})[0]; };
  EXPECT_THAT(seen()["stages"], SizeIs(1));
  EXPECT_THAT(seen()["stages"][0]["heats"][1]["match_ids"], IsEmpty());

  Do({"show", "cup", "--name", "final"});
  EXPECT_EQ(seen()["showing"][0],
            whole["stages"][0]["heats"][1]["match_ids"][0]);
  EXPECT_EQ(seen()["stages"][0]["heats"][1]["decided"], false);
  Do({"show", "cup", "--name", "final", "--heat"});
  EXPECT_THAT(seen()["stages"], SizeIs(2));
  EXPECT_EQ(seen()["finished"], false);
  EXPECT_THAT(Do({"show", "cup", "--name", "final", "--all"}),
              HasSubstr("bot-3 has won"));
  EXPECT_EQ(seen()["entries"], whole["entries"]);
  // A tournament's records outlast pruning.
  Do({"prune", "--older-than", "0"});
  EXPECT_EQ(Arena({"replay", seen()["showing"][0]}).status, 0);
}

}  // namespace
}  // namespace botarena::test
