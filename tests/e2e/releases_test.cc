// What each release stored must open whole in this one. A release's folder in
// tests/data/releases is written once, with ARENA_WRITE_GOLDEN=1, and is never
// changed. The records of every game are in tests/data/records.
#include <gmock/gmock.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "sdk/base/files.h"
#include "sdk/base/version.h"
#include "tests/e2e/installation.h"
#include "tests/support/own_games.h"

namespace botarena::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using Command = std::vector<std::string>;

constexpr char kWaiter[] = R"(
while read -r _; do
  for _ in 1 2 3 4 5; do read -r _; done
  read -r things
  for _ in $(seq "$things"); do read -r _; done
  printf 'WAIT\nWAIT\nWAIT\n'
done
)";

class Releases : public ::testing::Test, public Installation {
 protected:
  std::string Run(const Command& command, const std::string& input = "") const {
    const Exit exit = Arena(command, input);
    if (exit.status != 0) throw std::runtime_error(exit.err);
    return exit.out;
  }

  void Upload(const std::string& ladder) const {
    Run({"submit", ladder, "--name", "waiter", "--protocol", "codingame",
         folder().Write("waiter.sh", kWaiter)});
  }

  // Every way to enter, on every kind of ladder.
  void HoldASmallContest() const {
    Run({"play", "frogger", "--name", "frog", "--matches", "2"});
    const std::string level =
        folder().Write("level", Run({"level", "--ladder", "weekly"}));
    Run({"submit", "weekly", "--name", "mover", "--moves",
         folder().Write("moves", Json({"solve", "leapfrog", "--level",
                                       level})[0]["moves"])});
    Run({"play", "meanmax", "--name", "racer", "--bot", "builtin:steady"});
    Upload("meanmax");
    Upload("final");
    Admin({"close", "final"});
    Await("the frozen standings", [&] {
      return Json({"ladders"}).back()["closing_round"]["frozen"] == true;
    });
  }

  std::string Admin(Command command) const {
    command.insert(command.begin(), "admin");
    command.insert(command.end(),
                   {"--admin-token-file", PathOf("admin-token")});
    return Run(command);
  }

  // An own game, and all that an organiser can add to it.
  void HoldACourse() const {
    Admin({"accounts",
           folder().Write("roster", "label,Name\n007,Zoë\n008,Bill\n")});
    for (const std::string bid : {"7", "8"}) {
      Admin({"submit", "own", "00" + bid, "--name", "bid" + bid,
             folder().Write("bid.sh",
                            "while read -r _; do echo " + bid + "; done\n")});
    }
    Await("the uploads' matches", [&] {
      return Json({"leaderboard", "own"})[0]["entries"].size() == 2 &&
             Admin({"status"}).ends_with("Nothing is waiting.\n");
    });
    Admin({"extend", "own", "007", "--by", "1d"});
    Admin({"tournament", "own", "--name", "gala", "--format", "knockout",
           "--staged", "--wait"});
    Admin({"show", "own", "--name", "gala"});
    const std::string id = Json({"matches", "--ladder", "own"})[0]["id"];
    Run({"replay", id, "--record", PathOf("records")});
    Admin({"rerun", id, "--reason", "an appeal"});
    Await("the match", [&] {
      return Json({"matches", "--ladder", "own"})[0]["id"] != id;
    });
    Admin({"reload"});
  }

  void Keep(const fs::path& kept) {
    const std::string config = Slurp(DataPath("releases/arena.toml"));
    WriteAuction(folder(), "[bots]\nlow = './bidder.sh 1'\n");
    StartServer(config);
    HoldASmallContest();
    HoldACourse();
    json answers;
    for (const Command& question :
         std::vector<Command>{{"ladders"},
                              {"matches", "--limit", "100"},
                              {"status"},
                              {"leaderboard", "frogger"},
                              {"leaderboard", "weekly"},
                              {"leaderboard", "meanmax"},
                              {"leaderboard", "own"},
                              {"tournament", "own", "gala"},
                              {"leaderboard", "final"},
                              {"leaderboard", "final", "--round", "1"}}) {
      answers.push_back({{"question", question}, {"answer", Json(question)}});
    }
    server().Signal(SIGTERM);
    server().Wait();
    fs::remove(PathOf("config/botarena/v1/keys"));
    Must(WriteFile(kept / "answers.json", answers.dump(1) + "\n"));
    for (const char* name : {"arena.toml", "arena.db", "admin-token", "config",
                             "auction", "records"}) {
      fs::copy(PathOf(name), kept / name, fs::copy_options::recursive);
    }
  }

  // A later release may add fields, and round a rating otherwise. In a round
  // that is still open it may also measure the intervals otherwise.
  void ExpectTheSameAnswer(const Command& question, const json& before) const {
    const json now = json(Json(question)).flatten();
    const json fields = before.flatten();
    for (const auto& [path, value] : fields.items()) {
      ASSERT_TRUE(now.contains(path)) << question[0] << path;
      if (std::ranges::count(question, "final") == 0 &&
          (path.ends_with("/low") || path.ends_with("/high"))) {
        continue;
      }
      if (value.is_number_float()) {
        EXPECT_NEAR(now[path], value, 0.1) << question[0] << path;
      } else {
        EXPECT_EQ(now[path], value) << question[0] << path;
      }
    }
  }

  // The folder is still the same game, and what was secret still is.
  void ExpectTheCourse() const {
    Run({"replay", RecordPath()});
    EXPECT_EQ(Json({"match", PathOf("auction")})[0]["seats"][0]["outcome"],
              "finished");
    EXPECT_THAT(Admin({"grades", "--ladder", "own"}),
                ::testing::HasSubstr("008,Bill,1,"));
    EXPECT_THAT(Admin({"show", "own", "--name", "gala", "--all"}),
                ::testing::HasSubstr("bid8 has won"));
  }

  void ExpectToOpen(const fs::path& kept) {
    fs::copy(kept, folder().path(), fs::copy_options::recursive);
    if (database() != PathOf("arena.db")) {
      ASSERT_EQ(RunToEnd({{ProgramPath("arena-server"), "migrate", "--db",
                           PathOf("arena.db"), "--to", database()}})
                    .status,
                0);
    }
    StartServer(Slurp(kept / "arena.toml"));
    for (const json& asked : json::parse(Slurp(kept / "answers.json"))) {
      ExpectTheSameAnswer(asked["question"], asked["answer"]);
    }
    for (const json& match : Json({"matches", "--limit", "100"})) {
      Run({"replay", match["id"]});
    }
    Admin({"token", "new"});
    if (fs::exists(kept / "auction")) ExpectTheCourse();
    // The saved token still owns the name, and the old build still plays.
    const json seats = Json({"play", "meanmax", "--name", "racer", "--bot",
                             "builtin:steady"})[0]["seats"];
    const auto waiter = std::ranges::find(
        seats, "waiter", [](const json& seat) { return seat["bot"]; });
    ASSERT_NE(waiter, seats.end());
    EXPECT_EQ((*waiter)["outcome"], "finished");
  }
};

TEST_F(Releases, ThisOneHasLeftItsFiles) {
  const fs::path kept = DataPath("releases") / Version();
  if (std::getenv("ARENA_WRITE_GOLDEN") && !fs::exists(kept)) Keep(kept);
  EXPECT_TRUE(fs::exists(kept / "arena.db"));
}

std::vector<std::string> KeptReleases() {
  std::vector<std::string> versions;
  for (const auto& entry : fs::directory_iterator(DataPath("releases"))) {
    if (entry.is_directory()) versions.push_back(entry.path().filename());
  }
  return versions;
}

class Release : public Releases,
                public ::testing::WithParamInterface<std::string> {};

TEST_P(Release, OpensWhole) {
  ExpectToOpen(DataPath("releases/" + GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Kept, Release, ::testing::ValuesIn(KeptReleases()));

}  // namespace
}  // namespace botarena::test
