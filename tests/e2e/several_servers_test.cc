// Two server programs on one PostgreSQL.
#include <gmock/gmock.h>

#include <csignal>
#include <future>
#include <mutex>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "tests/e2e/test_arena.h"
#include "tests/support/own_games.h"

namespace botarena::test {
namespace {

using ::testing::HasSubstr;

using Words = std::vector<std::string>;

constexpr char kSharedConfig[] = R"(
house_matches = 0
lobby_wait_ms = 0
workers = { cores = 0, lease_ms = 3000 }
ladder = [
  { name = "short", game = "frogger", options = { length = 50 }, clock = "off" },
  { name = "fixed", game = "frogger", options = { length = 50 }, clock = "off", seed = 1 },
  { name = "meanmax", clock = "off" }]
)";

struct Host {
  Host(const std::string& config, const std::string& url)
      : process({{ProgramPath("arena-server"), "--config", config, "--db", url,
                  "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"},
                 {"ARENA_ADMIN_TOKEN=admin", "ARENA_WORKER_TOKEN=worker"}}) {}

  Client As(const std::string& token) const {
    Client client = Must(Client::Connect(Must(Endpoint::Parse(address))));
    client.set_token(token);
    return client;
  }

  std::string Arena(Words words, const std::string& token = "") const {
    words.insert(words.begin(), ProgramPath("arena"));
    const Exit exit =
        RunToEnd({words,
                  {"ARENA_SERVER=" + address, "ARENA_TOKEN=" + token,
                   "ARENA_ADMIN_TOKEN=admin"}});
    if (exit.status != 0) throw std::runtime_error(exit.err);
    return std::string(absl::StripAsciiWhitespace(exit.out));
  }

  Spawned process;
  const std::string address = process.AwaitErr("listening on ");
  const std::string site = process.AwaitErr("serving ");
};

// Watches one match, on a thread of its own.
class Viewer {
 public:
  // Returns once it has seen a view.
  Viewer(Client client, const v1::WatchRequest& request)
      : watching_([this, client = std::move(client),
                   request](const std::stop_token& stop) {
          const auto note = [this](const v1::WatchResponse& news) {
            const std::lock_guard lock(mutex_);
            seen_.MergeFrom(news);
            return !news.has_ended();
          };
          client.Watch(request, note, stop).IgnoreError();
        }) {
    Await("a view", [this] { return !Seen().views().empty(); });
  }

  v1::WatchResponse SeenAtTheEnd() {
    Await("the end", [this] { return Seen().has_ended(); });
    return Seen();
  }

 private:
  v1::WatchResponse Seen() {
    const std::lock_guard lock(mutex_);
    return seen_;
  }

  std::mutex mutex_;
  v1::WatchResponse seen_;
  std::jthread watching_;
};

int CountRunning(const Host& host) {
  v1::ListMatchesRequest request;
  request.set_live(true);
  return Must(host.As("").ListMatches(request)).matches_size();
}

class SeveralServers : public ::testing::Test {
 protected:
  Postgres postgres_;
  const std::string url_ = postgres_.NewDatabase();
  const TemporaryFolder folder_;
  const std::string config_ = folder_.Write("arena.toml", kSharedConfig);
  Host one_{config_, url_};
  Host other_{config_, url_};
  const std::string token_ = one_.Arena({"admin", "token", "ann"});
};

TEST_F(SeveralServers, TakeUpOneAnothersReloadWithoutItsFiles) {
  const TemporaryFolder elsewhere;
  const std::string added =
      absl::StrCat("{ name = 'own', game = '", WriteAuction(elsewhere),
                   "', closes = 2999-01-01T00:00:00Z },\n{ name = \"meanmax\"");
  const std::string file = elsewhere.Write("arena.toml", kSharedConfig);
  const Host leader(file, url_);
  elsewhere.Write(
      "arena.toml",
      absl::StrReplaceAll(kSharedConfig, {{"{ name = \"meanmax\"", added}}));
  EXPECT_EQ(leader.Arena({"admin", "reload"}), "own is added.");
  std::filesystem::remove_all(elsewhere.path() / "auction");
  const std::string ladders = leader.Arena({"ladders", "--json"});
  Await("the other server", [&] {
    return other_.Arena({"ladders", "--json"}) == ladders;
  });
  EXPECT_THAT(other_.Arena({"play", "own", "--name", "a", "--practice", "--bot",
                            SourcePath("tests/games/auction/bidder.sh")},
                           token_),
              HasSubstr("finished"));
  // One that starts on the old file does not undo it.
  EXPECT_EQ(Host(config_, url_).Arena({"ladders", "--json"}), ladders);
}

TEST_F(SeveralServers, ShowTheSameResultsLeaderboardsUploadsAndRounds) {
  const auto expect_same = [&](Words words, const std::string& part) {
    words.emplace_back("--json");
    const std::string shown = one_.Arena(words, token_);
    EXPECT_THAT(shown, HasSubstr(part));
    EXPECT_EQ(other_.Arena(words, token_), shown);
  };
  for (const Host* host : {&one_, &other_, &other_}) {
    PlayAll(host->As(token_), JoinAs("max", "meanmax"),
            Builtin("meanmax", "random"));
    PlayAll(host->As(token_), JoinAs("frog", "fixed"));
    // Each keeps its own fit of the ratings, and each began from another.
    Await("the same ratings", [&] {
      return LeaderboardOf(one_.As(""), "meanmax").DebugString() ==
             LeaderboardOf(other_.As(""), "meanmax").DebugString();
    });
  }
  expect_same({"leaderboard", "fixed"}, R"("matches":3)");
  expect_same({"matches"}, R"("bot":"max")");
  one_.Arena({"submit", "short", "--name", "up", "--no-wait",
              folder_.Write("bot.py", "print()")},
             token_);
  expect_same({"status"}, R"("bot":"up")");

  RawBot waiting(other_.As(token_), JoinAs("late", "fixed"));
  waiting.GetReady();
  one_.Arena({"admin", "close", "fixed"});
  Await("the closing", [&] {
    return other_.Arena({"ladders", "--json"}) ==
           one_.Arena({"ladders", "--json"});
  });
  EXPECT_EQ(waiting.StayToTheEnd(waiting.NextFrame()).seats(0).outcome(),
            v1::OUTCOME_VOID);
}

TEST_F(SeveralServers, TheOrganiserSendsBotsAwayFromEach) {
  const auto farewell_after = [&](const char* bot, const Words& order) {
    Spawned endless(
        {{ProgramPath("arena"), "play", "short", "--name", bot, "--matches",
          "0", "--json"},
         {"ARENA_SERVER=" + other_.address, "ARENA_TOKEN=" + token_}});
    Await("a result", [&] { return !endless.Out().empty(); });
    one_.Arena(order);
    return endless.Wait().err;
  };
  EXPECT_THAT(farewell_after("Rude", {"admin", "withdraw", "short", "rude"}),
              HasSubstr("has withdrawn it"));
  EXPECT_THAT(farewell_after("next", {"admin", "token", "ann", "--revoke"}),
              HasSubstr("revoked its token"));
  EXPECT_TRUE(absl::IsUnauthenticated(other_.As(token_).GetAccount().status()));
}

TEST_F(SeveralServers, ALiveMatchIsWatchedThroughAny) {
  RawBot bot(one_.As(token_), JoinAs("star"));
  const std::string id = bot.GetReady().match_id();
  const v1::Frame first = bot.NextFrame();
  Viewer by_id(other_.As(""), MatchCalled(id));
  EXPECT_EQ(CountRunning(other_), 1);
  Spawned page({{"curl", "-sfN", "--noproxy", "*",
                 other_.site + "ui/matches/" + id + "/live"}});
  Await("the site's feed",
        [&] { return page.Out().find(R"("frame":0)") != std::string::npos; });
  const Host latecomer(config_, url_);
  v1::WatchRequest ladder;
  ladder.set_ladder("short");
  Viewer by_ladder(latecomer.As(""), ladder);

  const v1::Match result = bot.StayToTheEnd(first);
  const v1::WatchResponse replayed =
      Viewer(one_.As(""), MatchCalled(id)).SeenAtTheEnd();
  for (Viewer* viewer : {&by_id, &by_ladder}) {
    const v1::WatchResponse live = viewer->SeenAtTheEnd();
    EXPECT_FALSE(live.began().has_seed());
    EXPECT_EQ(live.ended().seed(), result.seed());
    ASSERT_EQ(live.views_size(), 51);
    for (int i = 0; i <= 50; ++i) {
      EXPECT_EQ(live.views(i).DebugString(), replayed.views(i).DebugString());
    }
  }
  EXPECT_THAT(page.Wait().out, HasSubstr(R"("ended":{"id":")" + id));
  EXPECT_EQ(CountRunning(other_), 0);
}

TEST_F(SeveralServers, ASealedMatchIsShownToItsOwnerAlone) {
  RawBot bot(one_.As(token_), JoinAs("star", "fixed"));
  const v1::WatchRequest request = MatchCalled(bot.GetReady().match_id());
  Viewer owner(other_.As(token_), request);
  for (const std::string& token :
       {std::string(), other_.Arena({"admin", "token", "bob"})}) {
    EXPECT_THAT(
        ErrorOf(other_.As(token).Watch(request, [](auto&) { return false; })),
        HasSubstr("owner alone"));
  }
  bot.StayToTheEnd(bot.NextFrame());
  EXPECT_FALSE(owner.SeenAtTheEnd().ended().has_par());
}

TEST_F(SeveralServers, WatchingOutlastsTheDatabaseButNotTheMatchsServer) {
  RawBot lucky(one_.As(token_), JoinAs("lucky"));
  RawBot doomed(one_.As(token_), JoinAs("doomed"));
  Viewer of_lucky(other_.As(""), MatchCalled(lucky.GetReady().match_id()));
  Viewer of_doomed(other_.As(""), MatchCalled(doomed.GetReady().match_id()));

  postgres_.Crash();
  auto playing = std::async(std::launch::async, [&] {
    return lucky.StayToTheEnd(lucky.NextFrame());
  });
  one_.process.AwaitErr("cannot reach the database");
  postgres_.Start();
  EXPECT_EQ(playing.get().seats(0).outcome(), v1::OUTCOME_FINISHED);
  EXPECT_EQ(of_lucky.SeenAtTheEnd().ended().seats(0).outcome(),
            v1::OUTCOME_FINISHED);

  one_.process.Signal(SIGKILL);
  EXPECT_THAT(of_doomed.SeenAtTheEnd().ended().seats(0).reason(),
              HasSubstr("server that ran the match was lost"));
  EXPECT_EQ(CountRunning(other_), 0);
  EXPECT_EQ(Must(other_.As("").ListMatches({})).matches_size(), 1);
}

TEST_F(SeveralServers, OneBehindAPoolerDoesNotMirrorItsOwnMatches) {
  const PgBouncer pooler(postgres_);
  const Host pooled(config_, pooler.Pooled(url_));
  RawBot bot(pooled.As(token_), JoinAs("star"));
  Viewer elsewhere(other_.As(""), MatchCalled(bot.GetReady().match_id()));
  // The bulletin that told the other has reached its sender too.
  RawBot rival(other_.As(token_), JoinAs("rival"));
  Viewer here(pooled.As(""), MatchCalled(rival.GetReady().match_id()));
  EXPECT_EQ(CountRunning(pooled), 2);
  bot.StayToTheEnd(bot.NextFrame());
  rival.StayToTheEnd(rival.NextFrame());
  Await("the ends", [&] { return CountRunning(pooled) == 0; });
}

TEST_F(SeveralServers, GrpcsHealthFollowsTheDatabase) {
  // A gRPC message is a flag, a length and its bytes.
  const auto call = [&](const std::string& method) {
    return Invocation{
        {"curl", "-sN", "--noproxy", "*", "--http2-prior-knowledge", "-H",
         "te: trailers", "-H", "content-type: application/grpc",
         "--data-binary", "@-",
         "http://" + one_.address + "/grpc.health.v1.Health/" + method},
        {},
        std::string(5, '\0')};
  };
  const Spawned watcher(call("Watch"));
  const auto await_health = [&](bool is_serving) {
    const std::string state = is_serving ? "\x08\x01" : "\x08\x02";
    Await("Check",
          [&] { return RunToEnd(call("Check")).out.ends_with(state); });
    Await("Watch", [&] { return watcher.Out().ends_with(state); });
  };
  await_health(true);
  postgres_.Stop();
  await_health(false);
  postgres_.Start();
  await_health(true);
  SetReadOnly(url_, true);
  await_health(false);
  SetReadOnly(url_, false);
  await_health(true);
}

TEST(SeveralServersOfAnOwnGame, NeedOnlyOneFolderBetweenThem) {
  Postgres postgres;
  const std::string url = postgres.NewDatabase();
  const TemporaryFolder with;
  const TemporaryFolder without;
  const std::string config =
      "house_matches = 0\nworkers.cores = 0\nlobby_wait_ms = 0\n"
      "ladder = [{ name = 'own', game = './auction', seats = 2 }]";
  WriteAuction(with);
  const Host first(with.Write("arena.toml", config), url);
  const Host second(without.Write("arena.toml", config), url);

  RawBot bot(second.As(first.Arena({"admin", "token", "ann"})),
             JoinAs("ann", "own"));
  const std::string id = bot.GetReady().match_id();
  Await("word of the match", [&] { return CountRunning(first) == 1; });
  Viewer viewer(first.As(""), MatchCalled(id));
  v1::Move bid;
  bid.mutable_text()->add_lines("2");
  for (int lot = 0; lot < 3; ++lot) bot.Answer(bot.NextFrame(), bid);
  const v1::WatchResponse seen = viewer.SeenAtTheEnd();
  EXPECT_EQ(seen.views(0).text().text(), "lot 0");
  EXPECT_EQ(seen.ended().frames(), 3);
  EXPECT_EQ(seen.ended().game_version(),
            Must(first.As("").ListLadders({})).ladders(0).own_game().version());
}

}  // namespace
}  // namespace botarena::test
