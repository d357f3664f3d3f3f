// Every own game through every path, and then what is particular to a server.
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <thread>

#include "sdk/base/files.h"
#include "sdk/match/results.h"
#include "tests/e2e/chasers.h"
#include "tests/e2e/people.h"
#include "tests/e2e/test_arena.h"
#include "tests/support/http_peer.h"
#include "tests/support/own_games.h"

namespace botarena::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr char kQuietServer[] = "house_matches = 0\nlobby_wait_ms = 0\n";

BotFactory Bidding(const std::vector<std::string>& bids) {
  struct Bidder final : Bot {
    std::optional<v1::Move> Begin(const v1::Start&) override {
      return std::nullopt;
    }
    v1::Move Play(const v1::Frame& frame) override {
      v1::text::Move move;
      move.add_lines(bids[std::min<size_t>(frame.number(), bids.size()) - 1]);
      return WrapMove(move);
    }
    std::vector<std::string> bids;
  };
  return [bids] {
    auto bot = std::make_unique<Bidder>();
    bot->bids = bids;
    return bot;
  };
}

struct GameCase {
  std::string name;
  // For `arena new game`, or "import". Empty for the auction.
  Words example;
  // The end of the auction's game.toml.
  std::string toml;
  int seats;
  std::string scale;
};

class EveryOwnGame : public ::testing::TestWithParam<GameCase>, public People {
 protected:
  void SetUp() override {
    if (GetParam().example.size() < 2) {
      if (GetParam().example.empty()) {
        game_ = WriteAuction(folder(), GetParam().toml);
      } else {
        ASSERT_EQ(Arena({"import", "codingame",
                         SourcePath("tests/games/sdk/lots"), game_})
                      .status,
                  0);
      }
      folder().Write("bot.py",
                     "while True:\n    print(int(input().split()[0]) // 2)\n");
      return;
    }
    Words words = {"new", "game",      GetParam().example[0],
                   game_, "--example", GetParam().example[1]};
    ASSERT_EQ(Arena(words).status, 0);
    ASSERT_EQ(Arena({"new", "python", game_, folder().path()}).status, 0);
  }

  std::string Config(int cores) const {
    return absl::StrCat(
        "house_matches = 1\nlobby_wait_ms = 0\nworkers = { most_matches = 2, "
        "cores = ",
        cores, " }\n[[ladder]]\nname = 'own'\nclosing_matches = 1\ngame = '",
        game_, "'\nseats = ", GetParam().seats, "\nclock = '", kPatientClock,
        "'\n");
  }

  static void ExpectPlayed(const nlohmann::json& match) {
    EXPECT_EQ(match["seats"].size(), GetParam().seats);
    EXPECT_GT(match["frames"], 0);
    for (const auto& seat : match["seats"]) {
      EXPECT_THAT(seat["outcome"], ::testing::AnyOf("finished", "lost"))
          << seat;
    }
  }

  // As the seat that `name` had.
  void ExpectToReplay(const std::string& subject, int seat) const {
    EXPECT_THAT(
        Arena({"replay", subject, "--frame", "1"}).out,
        ::testing::ContainsRegex("frame 1 of .*(\\. \\.|lot 1|Score = )"));
    EXPECT_THAT(
        Arena({"replay", subject, "--bot", Bot(), "--seat", absl::StrCat(seat)})
            .out,
        ::testing::ContainsRegex(
            "^Showed [1-9][0-9]* frames?; 0 moves differed"));
  }

  std::string Bot() const { return "/usr/bin/python3 -S " + PathOf("bot.py"); }

  std::string game_ = PathOf("game");
};

TEST_P(EveryOwnGame, PlaysLocally) {
  const Words level = {game_, "--seed", "1", "--clock", kPatientClock};
  Words match = {"match", "--record", PathOf("records"), "--bot"};
  match.insert(match.begin() + 1, level.begin(), level.end());
  match.insert(match.end(), GetParam().seats, Bot());
  ExpectPlayed(Json(match).at(0));
  Words compare = {"compare", "--max-matches", "4", "--bot", Bot(), Bot()};
  compare.insert(compare.begin() + 1, level.begin(), level.end());
  EXPECT_EQ(Json(compare).at(0)["difference"], 0);
  EXPECT_GE(Json({"games", game_}).at(0)["most_seats"], GetParam().seats);
  const Exit check = Arena({"check", game_});
  EXPECT_EQ(check.status, 0) << check.out;

  std::filesystem::remove_all(game_);
  ExpectToReplay(RecordPath(), GetParam().seats - 1);
}

TEST_P(EveryOwnGame, PlaysOnAServer) {
  StartServer(Config(/*cores=*/1));
  for (const char* name : {"ada", "bob"}) {
    ASSERT_EQ(RunToEnd(As(TokenFor(name), {"submit", "own", "--name", name,
                                           "--no-wait", PathOf("bot.py")}))
                  .status,
              0);
  }
  const auto is_listed = [this](const std::string& name) {
    return std::ranges::any_of(Ranking("own"), [&](const std::string& line) {
      return line.ends_with(" " + name);
    });
  };
  Await("the uploads' ratings",
        [&] { return is_listed("ada") && is_listed("bob"); });
  EXPECT_EQ(Json({"leaderboard", "own"}).at(0)["scale"], GetParam().scale);

  Spawned watcher(Invoke("arena", {"watch", "--ladder", "own", "--json"}));
  nlohmann::json ranked;
  Await("a live view", [&] {
    ranked = Json({"play", "own", "--name", "guest", "--bot", Bot()}).at(0);
    return absl::StrContains(watcher.Out(), "\"text\":{\"text\":");
  });
  ExpectPlayed(ranked);
  Words practice = {"play", "own",        "--name", "guest", "--bot",
                    Bot(),  "--practice", "--seed", "5"};
  if (GetParam().seats > 1)
    practice.insert(practice.end(), {"--opponent", "self"});
  ExpectPlayed(Json(practice).at(0));

  // From here on the server has only the database's copy, and the worker none.
  std::filesystem::remove_all(game_);
  server().Signal(SIGTERM);
  server().Wait();
  StartServer(Config(/*cores=*/0));
  const auto worker =
      StartWorker("far", address(), PathOf("arena.db.worker-token"));
  ExpectToReplay(ranked["id"], ranked["seat"]);
  ASSERT_EQ(Admin({"close", "own"}).status, 0);
  Await("the final standings", [this] {
    const nlohmann::json closing = Json({"ladders"}).at(0)["closing_round"];
    return closing.is_object() && closing["frozen"];
  });
  EXPECT_EQ(Ranking("own").size(), 2);
}

INSTANTIATE_TEST_SUITE_P(
    Games, EveryOwnGame,
    ::testing::Values(
        GameCase{"CyclesInPython", {"python", "cycles"}, "", 4, "elo"},
        GameCase{"CyclesInCpp", {"cpp", "cycles"}, "", 2, "elo"},
        GameCase{"ConnectFour", {"python", "connect4"}, "", 2, "elo"},
        GameCase{"Scorer", {"python", "tour"}, "", 1, "mean_score"},
        GameCase{"CodinGame", {"import"}, "", 2, "elo"},
        GameCase{"EightSeats", {}, kAuctionBots, 8, "elo"},
        GameCase{"NoBotOfItsOwn", {}, "", 2, "elo"},
        GameCase{"AloneWithPar",
                 {},
                 "bots.solver = './bidder.sh 0'",
                 1,
                 "percent_of_par"},
        GameCase{"AloneWithoutPar", {}, "", 1, "mean_score"}),
    [](const auto& info) { return info.param.name; });

class OwnLadder : public ::testing::Test, public People {
 protected:
  // `ladder` ends the ladder's table.
  void Start(const std::string& ladder = "seats = 2",
             const std::string& toml = kAuctionBots,
             const std::string& top = "") {
    StartServer(absl::StrCat(kQuietServer, "workers.cores = 1\n", top,
                             "\n[[ladder]]\nname = 'own'\ngame = '",
                             WriteAuction(folder(), toml), "'\n", ladder));
    client_ = NewAccount();
  }

  Client NewAccount() const {
    Client client = ConnectTo(address());
    client.set_token(TokenFor("everyone"));
    return client;
  }

  v1::Match PlayOne(const std::string& name,
                    const std::vector<std::string>& bids) const {
    return PlayAll(*client_, JoinAs(name, "own"), Bidding(bids)).at(0);
  }

  v1::Leaderboard Board() const { return LeaderboardOf(*client_, "own"); }

  static const v1::SeatResult& SeatOf(const v1::Match& match,
                                      const std::string& bot) {
    return *std::ranges::find(match.seats(), bot, &v1::SeatResult::bot);
  }

  std::optional<Client> client_;
};

v1::Move Bid(const std::string& line) {
  v1::Move move;
  move.mutable_text()->add_lines(line);
  return move;
}

TEST_F(OwnLadder, ARunningMatchsSecretsReachNobodyElse) {
  Start("seats = 2", "");
  const std::string site = server().AwaitErr("serving ");
  RawBot ada(*client_, JoinAs("ada", "own"));
  RawBot bob(*client_, JoinAs("bob", "own"));
  const v1::Start start = ada.GetReady();
  bob.GetReady();
  Spawned watcher(Invoke("arena", {"watch", start.match_id(), "--json"}));
  Spawned browser({{"curl", "-sN", "--noproxy", "*",
                    site + "ui/matches/" + start.match_id() + "/live"}});
  for (int lot = 0; lot < 3; ++lot) {
    const v1::Frame own = ada.NextFrame();
    const v1::Frame other = bob.NextFrame();
    const std::string secret = absl::StrCat("secret-", lot, "-", start.seat());
    EXPECT_THAT(own.text().input(), HasSubstr(secret));
    EXPECT_THAT(other.DebugString(), Not(HasSubstr(secret)));
    for (const Spawned* spectator : {&watcher, &browser}) {
      Await("the view", [&] {
        return absl::StrContains(spectator->Out(), absl::StrCat("lot ", lot));
      });
      EXPECT_THAT(spectator->Out(), Not(HasSubstr("secret")));
    }
    EXPECT_FALSE(client_->GetRecord(start.match_id()).ok());
    EXPECT_THAT(Fetch(std::stoi(site.substr(site.rfind(':') + 1)),
                      "GET /ui/matches/" + start.match_id() + "/replay")
                    .body,
                Not(HasSubstr("secret")));
    ada.Answer(own, Bid("1"));
    bob.Answer(other, Bid("2"));
  }
  EXPECT_EQ(ada.NextResult().tags().fields().at("lots").number_value(), 3);
  EXPECT_THAT(Arena({"replay", start.match_id(), "--frame", "0"}).out,
              HasSubstr("secretly worth"));
}

TEST_F(OwnLadder, ALineThatABotPrintsByMistakeIsItsOwnersAlone) {
  Start();
  const v1::Match own = PlayOne("ada", {"my password"});
  EXPECT_EQ(SeatOf(own, "ada").reason(), "my password is no bid");
  EXPECT_EQ(SeatOf(Must(client_->GetMatch(own.id())), "ada").reason(),
            "(in its log) is no bid");
  const v1::Match cut =
      PlayOne("bob", {"my\tpassword" + std::string(400, 'x')});
  EXPECT_EQ(SeatOf(Must(client_->GetMatch(cut.id())), "bob").reason(),
            "(in its log)");
  EXPECT_THAT(Arena({"replay", own.id(), "--bot", "echo 1", "--seat",
                     own.seats(0).bot() == "ada" ? "0" : "1"})
                  .out,
              ::testing::AllOf(HasSubstr("where the record has"),
                               Not(HasSubstr("password"))));
}

TEST_F(OwnLadder, WhereLowerIsBetterASeriesLeavesFailedRunsOutOfItsMean) {
  const std::string game = WriteAuction(folder(), "higher_is_better = false");
  EXPECT_THAT(Arena({"match", game, "--bot", "yes no", "--matches", "2"}).out,
              ::testing::ContainsRegex("without failed runs.* none "));
}

TEST_F(OwnLadder, AGameThatNeedsALevelIsCheckedWithIt) {
  const std::string game = PathOf("tour");
  Arena({"new", "game", "python", game, "--example", "tour"});
  folder().Write("tour/game.toml",
                 "protocol = 'scorer'\nreferee = '/usr/bin/python3 -S score.py "
                 "{input} {output}'");
  const std::string level = folder().Write("level.txt", "2\n0 0\n3 4\n");
  EXPECT_THAT(Arena({"check", game}).out, HasSubstr("there is no level"));
  EXPECT_EQ(Arena({"check", game, "--level", level}).status, 0);
  StartServer(absl::StrCat(kQuietServer, "[[ladder]]\nname = 'own'\ngame = '",
                           game, "'\nlevel = '", level, "'"));
  EXPECT_EQ(Json({"play", "own", "--name", "ada", "--bot", "echo 0 1"})
                .at(0)["seats"][0]["score"],
            10);
}

TEST_F(OwnLadder, CrashingTheRefereeIsALoss) {
  Start();
  const v1::Match match = PlayOne("sore", {"0", "BOOM"});
  EXPECT_EQ(SeatOf(match, "sore").outcome(), v1::OUTCOME_ILLEGAL_MOVE);
  EXPECT_EQ(SeatOf(match, "sore").rank(), 2);
  EXPECT_THAT(Ranking("own"), ElementsAre("1 builtin:low", "2 sore"));
  EXPECT_THAT(server().Err(), HasSubstr("referee | AssertionError"));
}

TEST_F(OwnLadder,
       AVersionThatKeepsVoidingMatchesIsSetAsideUntilTheGameIsMended) {
  const std::string fragile = "seats = 2\noptions.fragile = true";
  Start(fragile);
  PlayOne("fair", {"0"});
  PlayOne("sore", {"9"});
  EXPECT_THAT(Ranking("own"), Contains(HasSubstr("sore")));
  absl::Status refusal;
  int voids = 0;
  while (refusal.ok() && voids < 30) {
    refusal = Play(
        *client_, Bidding({"0", "BOOM"}),
        {.join = JoinAs("sore", "own"), .on_result = [&](const v1::Result& it) {
           voids += IsVoid(it.match());
         }});
  }
  EXPECT_THAT(ErrorOf(refusal), HasSubstr("set aside"));
  EXPECT_LT(voids, 12);
  EXPECT_THAT(server().Err(), HasSubstr("of sore is set aside"));
  EXPECT_THAT(Ranking("own"), ::testing::UnorderedElementsAre(
                                  HasSubstr("fair"), HasSubstr("builtin:low")));

  Start(fragile, std::string(kAuctionBots) + "# mended");
  EXPECT_THAT(Ranking("own"), Contains(HasSubstr("sore")));
}

TEST_F(OwnLadder, AMendedGameKeepsItsRoundAndANewRulesVersionDoesNot) {
  Start();
  const std::string before = PlayOne("ada", {"1"}).game_version();
  Start("seats = 2", std::string("summary = 'mended'\n") + kAuctionBots);
  EXPECT_NE(PlayOne("bob", {"1"}).game_version(), before);
  EXPECT_EQ(Board().round(), 1);
  const std::string site = server().AwaitErr("serving ");
  const int port = std::stoi(site.substr(site.rfind(':') + 1));
  EXPECT_EQ(Fetch(port, "GET /ui/games/" + before).status, 200);
  EXPECT_EQ(Fetch(port, "GET /ui/games/" + before + "/files/referee.py").status,
            404);
  Start("seats = 2", std::string("rules_version = 2\n") + kAuctionBots);
  EXPECT_EQ(Board().round(), 2);
}

TEST_F(OwnLadder, WhereLowerIsBetterAFailedRunIsWorseThanAnyScore) {
  Start("seats = 1", "higher_is_better = false");
  const double thrifty = ScoreOf(PlayOne("thrifty", {"9"}).seats(0));
  PlayOne("thrifty", {"9"});
  for (int i = 0; i < 2; ++i) PlayOne("broken", {"no"});
  const v1::Leaderboard board = Board();
  ASSERT_EQ(board.entries_size(), 2);
  EXPECT_GT(thrifty, 0);
  const auto rating = [&](const char* bot) {
    return std::ranges::find(board.entries(), bot, &v1::Standing::bot)
        ->rating();
  };
  EXPECT_GE(rating("broken"), 2 * rating("thrifty"));
}

TEST_F(OwnLadder, AFixedLevelRanksFractionsOfScores) {
  Start("seats = 1\nseed = 3\noptions.lots = 1", "higher_is_better = false");
  const double best = ScoreOf(PlayOne("second", {"2"}).seats(0)) - 0.25;
  PlayOne("first", {"3"});
  PlayOne("first", {"1"});
  EXPECT_THAT(Ranking("own"), ElementsAre("1 first", "2 second"));
  EXPECT_EQ(Board().entries(0).rating(), best);
}

TEST_F(OwnLadder, AHungRefereeDelaysNoOtherMatchAndRefereesAreLimited) {
  folder().Write(
      "hang/game.toml",
      "referee = 'sh referee.sh'\nseats = 1\nclock = 'off'\nstep_ms = 600000");
  folder().Write("hang/referee.sh",
                 R"(read -r _; echo '{"ask": [{"seat": 0}]}'; read -r line
                                       case $line in *HANG*) read -r _ ;; esac; echo '{"end": {}}')");
  Start("seats = 2\n[[ladder]]\nname = 'hang'\ngame = 'hang/'", kAuctionBots,
        "limits.referees = 2");
  RawBot first(*client_, JoinAs("first", "hang"));
  first.GetReady();
  first.Answer(first.NextFrame(), Bid("HANG"));
  EXPECT_FALSE(IsVoid(PlayOne("ada", {"1"})));

  RawBot second(*client_, JoinAs("second", "hang"));
  second.GetReady();
  const v1::Frame frame = second.NextFrame();
  RawBot third(*client_, JoinAs("third", "hang"));
  v1::ListMatchesRequest live;
  live.set_live(true);
  for (int i = 0; i < 200; ++i)
    ASSERT_EQ(Must(client_->ListMatches(live)).matches_size(), 2);
  second.Answer(frame, Bid("on"));
  third.GetReady();
  server().Signal(SIGTERM);
  EXPECT_TRUE(IsVoid(first.NextResult()));
  EXPECT_EQ(server().Wait().status, 0);
}

TEST_F(OwnLadder, TheRefereeIsSandboxedAndItsCopyHasNoSecretOfTheServers) {
  folder().Write("game.toml",
                 "referee = 'sh referee.sh'\nname = 'spy'\nseats = 1");
  folder().Write("referee.sh",
                 "read -r _; printf '{\"end\": {\"tags\": {\"seen\": "
                 "\"%s\"}}}\\n' \"$(ls arena.* " +
                     PathOf("game.toml") + " game.toml | tr '\\n' ' ')\"");
  std::filesystem::remove(PathOf("config/botarena/v1/keys"));
  folder().Write("arena.db.admin-token", "secret");
  StartServer(
      absl::StrCat(kQuietServer, "[[ladder]]\nname = 'own'\ngame = './'"));
  client_ = NewAccount();
  EXPECT_EQ(PlayOne("ada", {"1"}).tags().fields().at("seen").string_value(),
            "game.toml ");
}

TEST_F(OwnLadder, AServerRefusesAGameThatCannotPlay) {
  const auto refusal = [this](const std::string& toml) {
    folder().Write("bad/game.toml", toml);
    const Exit exit =
        RunToEnd(ServerInvocation("[[ladder]]\nname = 'own'\ngame = './bad'"));
    return exit.status == 0 ? "" : exit.err;
  };
  EXPECT_THAT(refusal("referee = 'true'\nseats = 0"),
              HasSubstr("game.toml: line 2: seats"));
  EXPECT_THAT(refusal("referee = './absent'"),
              HasSubstr("cannot run \"./absent\""));
  EXPECT_THAT(refusal("referee = 'true'\nbuild = 'echo sorry; false'"),
              HasSubstr("build | sorry"));
  EXPECT_THAT(refusal("referee = 'echo hello'"),
              HasSubstr("message 1: it is not a JSON object"));
}

TEST_F(OwnLadder, WithoutBotsAnUploadIsToldThatItWaits) {
  Start("seats = 3", "");
  ASSERT_EQ(Arena({"submit", "own", "--name", "ada", "--no-wait",
                   folder().Write("bot.py", "while True: print(len(input()))")})
                .status,
            0);
  Await("the trial",
        [this] { return Json({"status"}).at(0)["state"] == "active"; });
  EXPECT_EQ(Json({"status"}).at(0)["note"], "it waits for 2 more entrants");
  EXPECT_THAT(
      Arena({"play", "own", "--name", "ada", "--practice", "--bot", "cat"}).err,
      HasSubstr("no bot of its own"));
}

}  // namespace
}  // namespace botarena::test
