// arena-server as a process: its ports, its disk and its death.
#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <set>

#include "absl/strings/ascii.h"
#include "tests/e2e/installation.h"
#include "tests/e2e/test_arena.h"
#include "tests/support/programs.h"

namespace botarena::test {
namespace {

using ::testing::HasSubstr;

const std::string kShort = std::string("house_matches = 0\n") + kShortLadder;

class ServerProgram : public ::testing::Test, public Installation {
 protected:
  std::set<std::string> StoredIds() const {
    std::set<std::string> ids;
    for (const auto& match : Json({"matches", "--limit", "1000000"}))
      ids.insert(match["id"]);
    return ids;
  }

  int CountedMatches() const {
    const auto entries = Json({"leaderboard", "short"})[0]["entries"];
    return entries.empty() ? 0 : entries[0]["matches"].get<int>();
  }
};

TEST_F(ServerProgram, TheSolverReachesTheOptimumOfBothLongFilesOverASocket) {
  StartServer();
  for (const auto& [file, score] :
       {std::pair("gap2", 268), std::pair("gap7", 366)}) {
    const std::string level =
        DataPath(std::string("frogger/traffic-3000-") + file + ".txt");
    const auto match = Json({"play", "frogger", "--name", "solver",
                             "--practice", "--level", level})[0];
    EXPECT_EQ(match["seats"][0]["outcome"], "finished");
    EXPECT_EQ(match["seats"][0]["score"], score);
  }
}

TEST_F(ServerProgram, TheReadmesBotPlaysOnAServerAndAsAChild) {
  EXPECT_LT(std::ranges::count(Slurp(BotProgram("hopper.cc")), '\n'), 20);
  StartServer();
  const Exit connected = RunToEnd(Invoke("bots/hopper", {}));
  EXPECT_EQ(connected.status, 0) << connected.err;
  const auto ranked = Json({"matches", "--bot", "hopper"}).at(0);
  EXPECT_EQ(ranked["seats"][0]["outcome"], "finished");
  EXPECT_GT(ranked["seats"][0]["score"], 0);
  const auto local = Json({"match", "frogger", "--seed", ranked["seed"],
                           "--bot", ProgramPath("bots/hopper")})[0];
  EXPECT_EQ(local["seats"][0]["score"], ranked["seats"][0]["score"]);
}

TEST_F(ServerProgram, ABotDoesNotEnterALadderOfAnotherGame) {
  StartServer();
  const Exit exit = RunToEnd(Invoke("bots/hopper", {"--ladder", "leapfrog"}));
  EXPECT_NE(exit.status, 0);
  EXPECT_THAT(exit.err,
              HasSubstr("only frogger, and leapfrog is for leapfrog"));
  EXPECT_TRUE(Json({"matches", "--bot", "hopper"}).empty());
}

TEST_F(ServerProgram, TheHousePlaysItsBaselinesOnce) {
  for (int start = 0; start < 2; ++start) {
    StartServer(std::string("house_matches = 2\n") + kShortLadder);
    Await("the baselines", [&] { return StoredIds().size() >= 6; });
    Json({"play", "short", "--name", "bot", "--practice"});
    server().Signal(SIGTERM);
    EXPECT_EQ(server().Wait().status, 0);
  }
  StartServer(kShort);
  EXPECT_EQ(StoredIds().size(), 6);
  EXPECT_EQ(Json({"leaderboard", "short"})[0]["entries"][0]["entry"], "house");
}

TEST_F(ServerProgram, AnswersHealthChecksAndRefusesToShareItsPort) {
  StartServer();
  const std::string url = server().AwaitErr("serving ") + "healthz";
  EXPECT_EQ(RunToEnd({{"curl", "-sf", "--noproxy", "*", url}}).out, "ok\n");
  EXPECT_NE(RunToEnd({{"curl", "-sf", "--noproxy", "*", url + "x"}}).status, 0);

  // A gRPC message is a flag, a length and its bytes.
  const auto call = [&](const std::string& method, const std::string& message) {
    const std::string framed =
        std::string(4, '\0') + static_cast<char>(message.size()) + message;
    return RunToEnd(
               {{"curl", "-s", "--noproxy", "*", "--http2-prior-knowledge",
                 "-H", "te: trailers", "-H", "content-type: application/grpc",
                 "--data-binary", "@-", "http://" + address() + "/" + method},
                {},
                framed})
        .out;
  };
  EXPECT_THAT(call("grpc.health.v1.Health/Check", ""),
              ::testing::EndsWith("\x08\x01"));
  // Field 4 asks for the file that describes a symbol.
  EXPECT_THAT(
      call("grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
           "\x22\x11"
           "botarena.v1.Arena"),
      HasSubstr("GetLeaderboardRequest"));

  const Exit second = RunToEnd({{ProgramPath("arena-server"), "--listen",
                                 address(), "--db", PathOf("second.db")}});
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.err, HasSubstr("the port is in use"));
  EXPECT_EQ(std::ranges::count(second.err, '\n'), 1);
  EXPECT_FALSE(std::filesystem::exists(PathOf("second.db")));
}

// These are not repeated on PostgreSQL.
using SqliteFile = ServerProgram;

TEST_F(SqliteFile, ASecondServerLeavesTheFirstOnesFileAlone) {
  StartServer(kShort);
  // Its other clock would begin a new round.
  const Exit second =
      RunToEnd({{ProgramPath("arena-server"), "--listen", "127.0.0.1:0", "--db",
                 database(), "--config",
                 folder().Write("second.toml", kShort + "clock = 'off'")}});
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.err, HasSubstr("another server is using"));
  EXPECT_EQ(Json({"leaderboard", "short"})[0]["round"], 1);
}

TEST_F(ServerProgram, WithRegistrationClosedAnIssuedTokenPlaysOverTls) {
  const std::string certificate = PathOf("cert.pem");
  ASSERT_EQ(
      RunToEnd({{"openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes",
                 "-subj", "/CN=arena", "-addext", "subjectAltName=IP:127.0.0.1",
                 "-keyout", PathOf("key.pem"), "-out", certificate}})
          .status,
      0);
  StartServer(
      "registration = 'closed'\ntls = { certificate = 'cert.pem', key = "
      "'key.pem' }\n" +
      kShort);
  EXPECT_THAT(Arena({"ladders"}).err,
              HasSubstr("a certificate that you trust"));
  EXPECT_EQ(RunToEnd({{"curl", "-sf", "--noproxy", "*", "--cacert", certificate,
                       server().AwaitErr("serving ") + "healthz"}})
                .out,
            "ok\n");

  const std::vector<std::string> issue = {
      "admin", "token", "team blue", "--ca", certificate, "--admin-token-file"};
  const auto issue_with = [&](const std::string& file) {
    std::vector<std::string> arguments = issue;
    arguments.push_back(file);
    return Arena(arguments);
  };
  const std::string token = issue_with(PathOf("arena.db.admin-token")).out;
  EXPECT_THAT(issue_with(folder().Write("own", token)).err,
              HasSubstr("administrator's token"));

  EXPECT_EQ(Arena({"login", address(), "--ca", certificate}, "wrong\n").status,
            1);
  EXPECT_THAT(Arena({"login", address(), "--ca", certificate}, " " + token).out,
              HasSubstr("as team blue"));
  EXPECT_EQ(Arena({"token"}).out, token);
  EXPECT_EQ(Json({"play", "short", "--name", "blue"})[0]["seats"][0]["outcome"],
            "finished");

  std::filesystem::remove_all(PathOf("config/botarena/v1/tokens"));
  const Exit stranger = Arena({"play", "short", "--name", "red"});
  EXPECT_EQ(stranger.status, 1);
  EXPECT_THAT(stranger.err, HasSubstr("registration is closed"));
  Arena({"admin", "backup", PathOf("copy.db"), "--ca", certificate,
         "--admin-token-file", PathOf("arena.db.admin-token")});
  EXPECT_THAT(Slurp(PathOf("copy.db")),
              ::testing::Not(
                  HasSubstr(std::string(absl::StripAsciiWhitespace(token)))));
}

TEST_F(ServerProgram, EveryAnnouncedResultSurvivesKillNine) {
  std::set<std::string> announced;
  for (int life = 0; life < 3; ++life) {
    StartServer(kShort);
    Spawned load(
        Invoke("arena", {"play", "short", "--name", "load", "--matches",
                         "20000", "--parallel", "64", "--json"}));
    Await("some results",
          [&] { return std::ranges::count(load.Out(), '\n') >= 200; });
    server().Signal(SIGKILL);
    load.AwaitErr("the stream dropped");
    for (const auto& match : ParseLines(load.Out()))
      announced.insert(match["id"]);
  }
  StartServer(kShort);
  const std::set<std::string> stored = StoredIds();
  EXPECT_TRUE(std::ranges::includes(stored, announced));
  // Those whose par was cut short are taken up, and none counts twice.
  Await("the missing pars",
        [&] { return CountedMatches() >= std::ssize(stored); });
  EXPECT_EQ(CountedMatches(), stored.size());
}

TEST_F(SqliteFile, AFullDiskGivesAClearErrorAndNoFalseResult) {
  StartServer(kShort, {"prlimit", "--fsize=1000000"});
  const Exit played =
      Arena({"play", "short", "--name", "bot", "--matches", "1000", "--json"});
  EXPECT_EQ(played.status, 1);
  EXPECT_THAT(played.err, HasSubstr("disk is full"));
  std::set<std::string> finished;
  const auto matches = ParseLines(played.out);
  for (const auto& match : matches) {
    if (match["seats"][0]["outcome"] == "finished")
      finished.insert(match["id"]);
  }
  ASSERT_FALSE(finished.empty());
  EXPECT_EQ(matches.back()["seats"][0]["outcome"], "void");
  StartServer(kShort);
  EXPECT_EQ(StoredIds(), finished);
}

TEST_F(SqliteFile, ADamagedDatabaseIsRefusedAndLeftAsItIs) {
  StartServer(kShort);
  Json({"play", "short", "--name", "bot", "--matches", "5"});
  server().Signal(SIGINT);
  ASSERT_EQ(server().Wait().status, 0);
  const std::string sound = Slurp(PathOf("arena.db"));
  ASSERT_GT(sound.size(), 60'000);
  for (const std::string& damaged :
       {sound.substr(0, sound.size() / 2), "not a database" + sound,
        std::string(sound).replace(20'000, 20'000, 20'000, 'x')}) {
    folder().Write("arena.db", damaged);
    const Exit exit = RunToEnd(ServerInvocation(kShort));
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.err, HasSubstr("arena.db: the database is damaged"));
    EXPECT_TRUE(Slurp(PathOf("arena.db")) == damaged);
  }
}

}  // namespace
}  // namespace botarena::test
