// A contest on two servers and three workers, each kind of which fails.
#include <gmock/gmock.h>

#include <csignal>
#include <map>
#include <set>

#include "sdk/match/results.h"
#include "sdk/stats/bradley_terry.h"
#include "tests/e2e/chasers.h"
#include "tests/e2e/test_arena.h"

namespace botarena::test {
namespace {

constexpr int kEntrants = 10;
constexpr int kMatches = 500;
constexpr int kSeats = 3;

constexpr char kFaultsConfig[] = R"(
house_matches = 0
workers = { cores = 0, lease_ms = 2000 }

[[ladder]]
name = "meanmax"
closing_matches = 150
)";

class Faults : public ::testing::Test {
 protected:
  struct Server {
    std::unique_ptr<Spawned> process;
    std::string address;
  };

  Server StartServer() const {
    auto process = std::make_unique<Spawned>(
        Invocation{{ProgramPath("arena-server"), "--config", config_,
                    "--listen", "127.0.0.1:0", "--db", database_}});
    const std::string address = process->AwaitErr("listening on ");
    return {std::move(process), address};
  }

  std::string FileOf(const std::string& token) const {
    return folder_.path() / ("arena.db." + token);
  }

  // While the database is away, none seem to have been played.
  static v1::ClosingRound Progress(const Client& client) {
    const auto list = client.ListLadders();
    return list.ok() ? list->ladders(0).closing_round() : v1::ClosingRound();
  }

  // In steps, so that only a standstill uses up the patience of Await.
  static void AwaitPlayed(const Client& client, int count) {
    for (int step = 10; step <= count; step += 10) {
      Await(std::to_string(step) + " matches",
            [&] { return Progress(client).played() >= step; });
    }
  }

  Postgres postgres_;
  const std::string database_ = postgres_.NewDatabase();
  TemporaryFolder folder_;
  const std::string config_ = folder_.Write("arena.toml", kFaultsConfig);
};

// The bots are named "bot0" and so on.
int IndexOf(const std::string& bot) { return std::stoi(bot.substr(3)); }

std::vector<Strength> RateFromTheLog(const std::vector<v1::Match>& matches) {
  std::vector<PairTotal> pairs;
  for (const v1::Match& match : matches) {
    for (const v1::SeatResult& one : match.seats()) {
      for (const v1::SeatResult& other : match.seats()) {
        if (one.bot() >= other.bot()) continue;
        pairs.push_back({IndexOf(one.bot()), IndexOf(other.bot()),
                         one.rank() < other.rank(), one.rank() == other.rank(),
                         one.rank() > other.rank()});
      }
    }
  }
  return FitStrengths(kEntrants, pairs, kSeats);
}

void ExpectEachToCountOnce(const Client& client) {
  std::vector<v1::Match> matches = AllMatches(client);
  std::erase_if(matches, IsVoid);
  ASSERT_EQ(matches.size(), kMatches);
  std::set<int64_t> seeds;
  for (const v1::Match& match : matches) {
    EXPECT_TRUE(seeds.insert(match.seed()).second);
    for (const v1::SeatResult& seat : match.seats()) {
      EXPECT_EQ(seat.outcome(), v1::OUTCOME_FINISHED) << seat.reason();
    }
  }
  const std::vector<Strength> expected = RateFromTheLog(matches);
  const v1::Leaderboard board = LeaderboardOf(client, "meanmax");
  ASSERT_EQ(board.entries_size(), kEntrants);
  for (const v1::Standing& entry : board.entries()) {
    EXPECT_EQ(entry.matches(), kMatches * kSeats / kEntrants);
    EXPECT_NEAR(entry.rating(), expected[IndexOf(entry.bot())].rating, 0.01);
    EXPECT_NEAR(entry.low(), expected[IndexOf(entry.bot())].low, 0.01);
  }
}

// It may be caught between two matches, and is then frozen again.
void FreezeInAMatch(const Spawned& worker, const Spawned& server,
                    const Client& client) {
  const auto has_lapsed = [](const v1::Match& match) {
    return match.seats(0).reason() == "its worker's lease ran out";
  };
  while (std::ranges::none_of(AllMatches(client), has_lapsed)) {
    const size_t server_log = server.Err().size();
    const size_t worker_log = worker.Err().size();
    worker.Signal(SIGSTOP);
    Await("the end of its lease", [&] {
      return server.Err().find("lost frozen", server_log) != std::string::npos;
    });
    worker.Signal(SIGCONT);
    Await("its return", [&] {
      return worker.Err().find("working for", worker_log) != std::string::npos;
    });
  }
}

TEST_F(Faults, EveryMatchCountsOnceAndNoBotIsBlamed) {
  const Server lasting = StartServer();
  const Server doomed = StartServer();
  Client client = ConnectTo(lasting.address);
  for (int i = 0; i < kEntrants; ++i) {
    UploadChaser(client, "bot" + std::to_string(i),
                 "#define THROTTLE " + std::to_string(300 - 15 * i));
  }
  ASSERT_EQ(
      RunToEnd({{ProgramPath("arena"), "admin", "close", "meanmax", "--server",
                 doomed.address, "--admin-token-file", FileOf("admin-token")}})
          .status,
      0);
  const std::string token = FileOf("worker-token");
  const auto killed = StartWorker("killed", lasting.address, token);
  const auto frozen = StartWorker("frozen", lasting.address, token);
  const auto orphaned = StartWorker("orphaned", doomed.address, token);

  AwaitPlayed(client, 50);
  killed->Signal(SIGKILL);
  AwaitPlayed(client, 100);
  FreezeInAMatch(*frozen, *lasting.process, client);
  AwaitPlayed(client, 250);
  postgres_.Restart();
  AwaitPlayed(client, 400);
  doomed.process->Signal(SIGKILL);
  AwaitPlayed(client, kMatches);
  Await("the frozen standings", [&] { return Progress(client).frozen(); });

  ExpectEachToCountOnce(client);
  const Server fresh = StartServer();
  ExpectEachToCountOnce(ConnectTo(fresh.address));
}

}  // namespace
}  // namespace botarena::test
