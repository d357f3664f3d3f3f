// Uploads that play by themselves, on a server's own cores and on a worker's.
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <set>

#include "sdk/match/record_file.h"
#include "sdk/match/results.h"
#include "tests/e2e/chasers.h"
#include "tests/e2e/installation.h"
#include "tests/e2e/relay.h"
#include "tests/e2e/test_arena.h"

namespace botarena::test {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;

constexpr char kUnhurried[] = "#define THINK_US 5000";

std::string Settings(const std::string& workers) {
  return "house_matches = 0\nlobby_wait_ms = 0\nworkers = { " + workers +
         " }\n[[ladder]]\nname = 'meanmax'\n";
}

class Workers : public ::testing::Test, public Installation {
 protected:
  void Start(const std::string& settings) {
    StartServer(settings);
    client_ = ConnectTo(address());
  }

  std::string TokenFile() const { return PathOf("arena.db.worker-token"); }

  void AwaitState(const std::string& id, v1::Submission::State state) const {
    Await("the submission's state",
          [&] { return Must(client_->GetSubmission(id)).state() == state; });
  }

  void AwaitLiveMatch() const {
    v1::ListMatchesRequest live;
    live.set_live(true);
    Await("a live match",
          [&] { return Must(client_->ListMatches(live)).matches_size() > 0; });
  }

  // 0 while it is not listed.
  int RatedMatches(const std::string& bot) const {
    const v1::Leaderboard board = LeaderboardOf(*client_, "meanmax");
    const auto found =
        std::ranges::find(board.entries(), bot, &v1::Standing::bot);
    return found == board.entries().end() ? 0 : found->matches();
  }

  void AwaitMatches(const std::string& bot, int count) const {
    Await(bot + "'s matches", [&] { return RatedMatches(bot) >= count; });
  }

  v1::Match ExpectAConnectedBotToMeet(const std::string& upload) const {
    const v1::Match match = PlayAll(*client_, JoinAs("guest", "meanmax"),
                                    Builtin("meanmax", "greedy"))[0];
    std::set<std::string> names;
    for (const v1::SeatResult& seat : match.seats()) {
      names.insert(seat.bot());
      EXPECT_EQ(seat.outcome(), v1::OUTCOME_FINISHED) << seat.reason();
    }
    EXPECT_THAT(names, IsSupersetOf({std::string("guest"), upload}));
    return match;
  }

  std::optional<Client> client_;
};

TEST_F(Workers, TwoUploadsAreRankedInOrderWithNoFurtherCommand) {
  Start(Settings(""));
  for (const auto& [name, throttle] : {std::pair("weak", 0), {"strong", 300}}) {
    const std::string file = folder().Write(
        "bot.c", ChaserSource("#define THROTTLE " + std::to_string(throttle)));
    ASSERT_EQ(Arena({"submit", "meanmax", "--name", name, file, "--protocol",
                     "codingame", "--no-wait"})
                  .status,
              0);
  }
  AwaitMatches("weak", 12);
  AwaitMatches("strong", 12);
  const nlohmann::json entries = Json({"leaderboard", "meanmax"})[0]["entries"];
  EXPECT_EQ(entries.front()["bot"], "strong");
  EXPECT_EQ(entries.back()["bot"], "weak");
}

TEST_F(Workers, AnUploadMeetsAConnectedBot) {
  Start(Settings("most_matches = 1"));
  UploadChaser(*client_, "upload");
  AwaitMatches("upload", 1);
  ExpectAConnectedBotToMeet("upload");
}

TEST_F(Workers, AKillDuringABuildOrAMatchLosesNothingAndCountsNothingTwice) {
  const std::string settings = Settings("cores = 1, most_matches = 3");
  const auto kill_and_start = [&](const std::string& next) {
    const std::string token = client_->token();
    server().Signal(SIGKILL);
    server().Wait();
    Start(next);
    client_->set_token(token);
  };
  // A submission keeps the build command that it was given.
  Start(settings +
        "[[language]]\nname = 'c'\nbuild = 'sleep 1; cc -o bot *.c'\n");
  const std::string id = UploadChaser(*client_, "bot", kUnhurried);
  AwaitState(id, v1::Submission::STATE_BUILDING);
  kill_and_start(settings);
  AwaitState(id, v1::Submission::STATE_ACTIVE);

  AwaitMatches("bot", 1);
  AwaitLiveMatch();
  kill_and_start(settings);
  AwaitMatches("bot", 3);
  EXPECT_EQ(RatedMatches("bot"), 3);
  EXPECT_EQ(std::ranges::count(AllMatches(*client_), false, IsVoid), 3);
}

TEST_F(Workers, ARemoteUploadMeetsAConnectedBotOverASlowLink) {
  Start(Settings("cores = 0, most_matches = 1"));
  const Relay network(Must(Endpoint::Parse(address())).address.port, 15ms);
  const auto worker = StartWorker(
      "far", "127.0.0.1:" + std::to_string(network.port()), TokenFile());
  UploadChaser(*client_, "upload");
  AwaitMatches("upload", 1);
  ExpectAConnectedBotToMeet("upload");
}

TEST_F(Workers, ARemoteUploadIsNotChargedForTheNetwork) {
  constexpr auto kOneWay = 200ms;
  Start(
      "house_matches = 0\nworkers = { cores = 0, most_matches = 1 "
      "}\n[[ladder]]\nname = 'leapfrog'\n");
  const Relay network(Must(Endpoint::Parse(address())).address.port, kOneWay);
  const auto worker = StartWorker(
      "far", "127.0.0.1:" + std::to_string(network.port()), TokenFile());
  const std::string bot = folder().Write("bot.py", R"(
input(); print('{"ready": true}')
input(); print('{"leapfrog": {"stone": 5}}')
input(); print('{"resign": {}}')
)");
  Json({"submit", "leapfrog", bot, "--name", "far", "--no-wait"});
  Await("its match", [&] { return !AllMatches(*client_).empty(); });
  const v1::Record record = Must(DecodeRecord(
      Must(client_->GetRecord(AllMatches(*client_)[0].id())).record()));
  // Timed on the server, the move would have taken a round trip.
  ASSERT_EQ(record.seats(0).think_us_size(), 1);
  EXPECT_LT(Duration(record.seats(0).think_us(0)), 2 * kOneWay);
}

TEST_F(Workers, AWorkerNeedsItsOwnToken) {
  Start(Settings("cores = 0"));
  const Exit exit =
      RunToEnd({{ProgramPath("arena-server"), "worker", "--server", address(),
                 "--token-file", PathOf("arena.db.admin-token")}});
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.err, HasSubstr("the workers' token"));
}

TEST_F(Workers, AWorkerOverTlsFinishesItsMatchBeforeItLeaves) {
  const std::string certificate = PathOf("cert.pem");
  RunToEnd({{"openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes",
             "-subj", "/CN=arena", "-addext", "subjectAltName=IP:127.0.0.1",
             "-keyout", PathOf("key.pem"), "-out", certificate}});
  StartServer("tls = { certificate = 'cert.pem', key = 'key.pem' }\n" +
              Settings("cores = 0"));
  Endpoint endpoint = Must(Endpoint::Parse(address()));
  Must(endpoint.Trust(certificate));
  client_ = Must(Client::Connect(endpoint));
  const auto worker =
      StartWorker("far", address(), TokenFile(),
                  {"--ca", certificate, "--health-file", PathOf("healthy")});
  UploadChaser(*client_, "upload", kUnhurried);
  AwaitLiveMatch();
  EXPECT_TRUE(std::filesystem::exists(PathOf("healthy")));

  worker->Signal(SIGTERM);
  EXPECT_EQ(worker->Wait().status, 0);
  EXPECT_FALSE(std::filesystem::exists(PathOf("healthy")));
  AwaitMatches("upload", 1);
  EXPECT_EQ(std::ranges::count(AllMatches(*client_), true, IsVoid), 0);
}

}  // namespace
}  // namespace botarena::test
