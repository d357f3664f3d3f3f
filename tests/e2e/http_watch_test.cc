// What the pages are shown of matches, and what they are not.
#include <poll.h>
#include <sys/resource.h>

#include <list>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "server/store/fixtures.h"
#include "server/store/store.h"
#include "tests/e2e/site.h"
#include "tests/e2e/test_arena.h"

namespace botarena::test {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr char kWatchedLadders[] = R"(
[[ladder]]
name = "maze"
clock = "600s,600s,600s,600s"

[[ladder]]
name = "frogger"

[[ladder]]
name = "sealed"
game = "frogger"
options = { length = 50 }
clock = "600s,600s,600s,600s"
seed = 7
)";

class Spectating : public Site {
 protected:
  Spectating() { Open(kWatchedLadders); }

  Client NewAccount() const {
    Client client = Must(Client::Connect(Must(Endpoint::Parse(address()))));
    client.set_token(NewToken());
    return client;
  }

  static void Watch(HttpPeer& peer, const std::string& subject) {
    peer.Send(RequestText("GET /ui/" + subject + "/live"));
    ASSERT_EQ(peer.ReadHead().status, 200);
  }

  static json NextEvent(HttpPeer& peer) {
    return json::parse(peer.ReadEvent().value());
  }

  // What every route that could tell of the match says.
  std::string Everything(const std::string& id, const std::string& ladder,
                         const Headers& headers = {}) const {
    std::string all;
    for (const std::string& path : std::vector<std::string>{
             "/api/v1/ladders", "/api/v1/ladders/" + ladder + "/leaderboard",
             "/api/v1/ladders/" + ladder + "/bots/star", "/api/v1/matches",
             "/api/v1/matches/" + id, "/api/v1/matches/" + id + "/logs",
             "/ui/matches/" + id + "/replay"}) {
      all += json::parse(Ask("GET " + path, headers).body).dump();
    }
    return all;
  }

  // Returns the last answer.
  json GiveUp(const json& begun) const {
    json move = {{"key", begun["key"]}};
    move["move"]["resign"]["reason"] = "enough";
    return AskJson("POST /ui/practice/move", {}, move.dump());
  }

  void AwaitMetric(const std::string& line) const {
    Await(line, [&] {
      return Ask("GET /metrics", Bearing(AdminToken()))
                 .body.find(line + "\n") != std::string::npos;
    });
  }
};

TEST_F(Spectating, TwoMazesLookAlikeForAsLongAsTheirBotsFramesDo) {
  const Client client = NewAccount();
  RawBot bots[] = {{client, JoinAs("star", "maze")},
                   {client, JoinAs("star", "maze")}};
  std::vector<std::string> shown;
  for (RawBot& bot : bots) {
    const std::string id = bot.GetReady().match_id();
    HttpPeer peer(port());
    Watch(peer, "matches/" + id);
    std::string all = NextEvent(peer).dump();
    all += NextEvent(peer).dump() +
           Everything(id, "maze", Bearing(client.token()));
    all += Ask("GET /api/v1/matches/" + id + "/record").body;
    shown.push_back(absl::StrReplaceAll(all, {{id, "ID"}}));
  }
  EXPECT_THAT(shown[0], HasSubstr("\"sides\""));
  EXPECT_EQ(shown[0], shown[1]);
  EXPECT_THAT(Ask("GET /api/v1/matches?live=true").body,
              AllOf(HasSubstr("star"), Not(HasSubstr("\"seed\"")),
                    Not(HasSubstr("\"par\""))));

  // They do differ.
  std::vector<std::string> boards;
  for (RawBot& bot : bots) {
    bot.Answer(bot.NextFrame(), Resign("enough"));
    const json replay =
        AskJson("GET /ui/matches/" + bot.NextResult().id() + "/replay");
    boards.push_back(replay["views"].back()["maze"]["board"]["sides"]);
  }
  EXPECT_NE(boards[0], boards[1]);
}

TEST_F(Spectating, ALaddersFeedShowsOneMatchAfterAnotherFrameByFrame) {
  HttpPeer peer(port());
  Watch(peer, "ladders/maze");
  for (int match = 0; match < 2; ++match) {
    RawBot bot(NewAccount(), JoinAs(absl::StrCat("star", match), "maze"));
    const std::string id = bot.GetReady().match_id();
    EXPECT_EQ(NextEvent(peer)["began"]["id"], id);
    json views = NextEvent(peer)["views"];
    v1::Move move;
    for (const auto action : {v1::maze::FORWARD, v1::maze::LEFT}) {
      move.mutable_maze()->set_action(action);
      bot.Answer(bot.NextFrame(), move);
      views.push_back(NextEvent(peer)["views"][0]);
    }
    bot.Answer(bot.NextFrame(), Resign("enough"));
    EXPECT_EQ(NextEvent(peer)["views"][0]["maze"]["board"]["revealed"], true);
    EXPECT_EQ(NextEvent(peer)["ended"]["id"], id);
    const json replay = AskJson("GET /ui/matches/" + id + "/replay");
    for (const int frame : {0, 1, 2}) {
      EXPECT_EQ(views[frame]["maze"]["board"]["revealed"], false);
      EXPECT_EQ(views[frame]["maze"]["robot"],
                replay["views"][frame]["maze"]["robot"]);
    }
    EXPECT_GT(replay["par_views"].size(), 49);
  }
}

TEST_F(Spectating, AStalledSpectatorIsSparedMostViewsAndSeesTheEnd) {
  HttpPeer stalled(port(), /*stalls=*/true);
  v1::Join join = JoinAs("star", "frogger");
  (*join.mutable_practice()->mutable_options())["length"] = "4000";
  join.mutable_practice()->mutable_clock();
  Must(Play(NewAccount(), Builtin("frogger", "solver"),
            {.join = join, .on_start = [&](const v1::Start& start) {
               Watch(stalled, "matches/" + start.match_id());
               NextEvent(stalled);
             }}));
  AwaitMetric("arena_http_spectators 0");
  std::vector<int> frames;
  for (json news; !news.contains("ended");) {
    news = NextEvent(stalled);
    for (const json& view : news["views"]) frames.push_back(view["frame"]);
  }
  EXPECT_LT(frames.size(), 3000);
  EXPECT_EQ(frames.back(), 4000);
}

TEST_F(Spectating, AnOpenFixedLevelShowsItsMovesToTheirOwnerAndItsParToNobody) {
  const Client owner = NewAccount();
  RawBot bot(owner, JoinAs("star", "sealed"));
  HttpPeer follower(port());
  Watch(follower, "ladders/sealed");
  const std::string id = bot.GetReady().match_id();
  const std::string replay = "GET /ui/matches/" + id + "/replay";
  EXPECT_THAT(Ask("GET /ui/matches/" + id + "/live"),
              IsRefusal(403, "owner alone"));
  EXPECT_TRUE(AskJson(replay).contains("withheld"));
  bot.StayToTheEnd(bot.NextFrame());

  // The same level, as a visitor's practice under another ladder's name.
  const json ended = GiveUp(AskJson(
      "POST /ui/practice", {},
      R"({"ladder": "frogger", "seed": "7", "options": {"length": 50}})"));
  AwaitMetric("arena_matches_awaiting_par 0");
  const json own = AskJson(replay, Bearing(owner.token()));
  EXPECT_EQ(own["views"].size(), 51);
  EXPECT_TRUE(own["par_views"].empty() && own["mistakes"].empty());
  EXPECT_THAT(own.dump() + ended.dump(), Not(HasSubstr("\"par\"")));
  for (const std::string& match :
       {id, ended["ended"]["id"].get<std::string>()}) {
    EXPECT_THAT(Everything(match, "sealed", Bearing(NewToken())),
                AllOf(Not(HasSubstr("views")), Not(HasSubstr("\"par\""))));
    EXPECT_EQ(Ask("GET /api/v1/matches/" + match + "/record").status, 403);
  }
  EXPECT_EQ(Ask("GET /api/v1/ladders/sealed/level").body,
            Arena({"level", "frogger", "--ladder", "sealed"}).out);
  Open(kWatchedLadders);
  EXPECT_EQ(follower.ReadEvent(), std::nullopt);
}

TEST_F(Spectating, ALevelThatAClosingRoundStillNeedsIsShownToNobody) {
  const Client owner = NewAccount();
  RawBot bot(owner, JoinAs("star", "maze"));
  bot.GetReady();
  v1::Move guess;
  guess.mutable_maze()->set_action(v1::maze::GUESS);
  bot.Answer(bot.NextFrame(), guess);
  const v1::Match match = bot.NextResult();
  const auto shown = [&] {
    HttpPeer peer(port());
    Watch(peer, "matches/" + match.id());
    return NextEvent(peer).dump() +
           Everything(match.id(), "maze", Bearing(owner.token()));
  };
  const std::string secrets[] = {
      absl::StrCat(match.seed()), "\"sides\"",
      match.seats(0).details().fields().at("true_map").string_value()};
  for (const auto& secret : secrets) EXPECT_THAT(shown(), HasSubstr(secret));

  // As if it were a closing round's match, and another entrant's were to come.
  Must(Must(server::Store::Open(database()))
           ->WriteAndWait([&](server::Sql& sql) {
             Must(sql.Run("UPDATE matches SET fixture_seed = ?1",
                          {match.seed()}));
             return server::AddFixtures(
                 sql, Must(sql.Number("SELECT round_id FROM matches")),
                 {{.seed = match.seed(), .version_ids = {1}}});
           }));
  for (const auto& secret : secrets) {
    EXPECT_THAT(shown(), Not(HasSubstr(secret)));
  }
  EXPECT_THAT(Ask("GET /api/v1/matches/" + match.id() + "/record"),
              IsRefusal(403, "closing round"));
}

TEST_F(Spectating, AVisitorsMoveIsCheckedAndPlayedOnce) {
  EXPECT_THAT(
      Ask("POST /ui/practice", {}, R"({"ladder": "maze", "seed": "x"})"),
      IsRefusal(400, "a seed is"));
  const json begun = AskJson("POST /ui/practice", {}, R"({"ladder": "maze"})");
  const auto play = [&](const char* move, const json& key) {
    const json body = {{"key", key}, {"move", json::parse(move)}};
    return Ask("POST /ui/practice/move", {}, body.dump());
  };
  constexpr char kFirst[] = R"({"frame": 1, "maze": {"action": "FORWARD"}})";
  EXPECT_EQ(play(kFirst, begun["match_id"]).status, 404);
  EXPECT_THAT(play(R"({"chess": {}})", begun["key"]), IsRefusal(400, "chess"));
  const json next = json::parse(play(kFirst, begun["key"]).body);
  EXPECT_EQ(next["views"][0]["maze"]["robot"]["y"], 5);
  EXPECT_THAT(play(kFirst, begun["key"]), IsRefusal(409, "frame 1 is not"));
  EXPECT_EQ(GiveUp(begun)["ended"]["seats"][0]["outcome"], "OUTCOME_LOST");
  EXPECT_THAT(play(kFirst, begun["key"]), IsRefusal(404, "is over"));
}

TEST_F(Spectating, AVisitorIsToldItsLastTurnAgain) {
  const json begun = AskJson("POST /ui/practice", {}, R"({"ladder": "maze"})");
  json body = {{"key", begun["key"]}};
  const auto resume = [&] {
    return AskJson("POST /ui/practice/resume", {}, body.dump());
  };
  EXPECT_EQ(resume(), begun);
  body["move"]["maze"]["action"] = "LEFT";
  const json moved = AskJson("POST /ui/practice/move", {}, body.dump());
  EXPECT_EQ(resume()["frame"], moved["frame"]);
  EXPECT_EQ(resume()["views"], moved["views"]);
  const json ended = GiveUp(begun)["ended"];
  EXPECT_EQ(resume()["ended"], ended);

  body["key"] = begun["match_id"];
  EXPECT_EQ(Ask("POST /ui/practice/resume", {}, body.dump()).status, 404);
}

TEST_F(Spectating, EachRoundHasItsOwnOptionsAndMatches) {
  for (const char* frogs : {"1", "2", "3"}) {
    Open(absl::StrCat("[[ladder]]\nname = 'leapfrog'\noptions.left = ", frogs));
    Json({"play", "leapfrog", "--name", "ann", "--bot-version", frogs,
          "--matches", "3"});
  }
  const std::string ladder = "GET /ui/ladders/leapfrog/";
  for (const int round : {1, 2, 3}) {
    EXPECT_EQ(
        AskJson(absl::StrCat(ladder, "rounds/", round))["options"]["left"],
        absl::StrCat(round));
    for (const char* filter : {"round=", "bot=ann&version="}) {
      const std::string list =
          absl::StrCat(ladder, "matches?limit=2&", filter, round);
      const json first = AskJson(list);
      const json last = AskJson(
          list + "&page_token=" + first["next_page_token"].get<std::string>());
      EXPECT_EQ(first["matches"][0]["round"], round) << list;
      ASSERT_EQ(last["matches"].size(), 1) << list;
      EXPECT_EQ(last["matches"][0]["round"], round) << list;
      EXPECT_EQ(last["next_page_token"], "") << list;
    }
  }
  EXPECT_THAT(Ask(ladder + "rounds/4"), IsRefusal(404, "rounds 1 to 3"));
  EXPECT_THAT(Ask(ladder + "matches?round=x"), IsRefusal(400, "a round is"));
}

TEST_F(Spectating, AnAddressThatTookEveryStreamMakesWayForAClass) {
  rlimit descriptors = {};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
  std::list<HttpPeer> greedy;
  for (int i = 0; i < 4096; ++i)
    Watch(greedy.emplace_back(port()), "ladders/maze");
  EXPECT_THAT(Ask("GET /ui/ladders/maze/live"),
              IsRefusal(429, "limit of 4096"));
  std::list<HttpPeer> pupils;
  for (int i = 0; i < 300 && !HasFailure(); ++i) {
    Watch(pupils.emplace_back(port(), /*stalls=*/false, /*host=*/2),
          "ladders/maze");
  }
  ASSERT_FALSE(HasFailure());
  EXPECT_EQ(greedy.front().ReadEvent(), std::nullopt);
  AwaitMetric("arena_http_spectators 4096");
  RawBot bot(NewAccount(), JoinAs("star", "maze"));
  const std::string id = bot.GetReady().match_id();
  for (HttpPeer& pupil : pupils) EXPECT_EQ(NextEvent(pupil)["began"]["id"], id);
}

TEST_F(Spectating, AClassPlaysByKeyboardThoughAnotherAddressTakesAllItCan) {
  Open(absl::StrCat("limits.seats_per_account = 256\n", kWatchedLadders));
  const std::string begin =
      RequestText("POST /ui/practice", {},
                  R"({"ladder": "frogger", "options": {"length": 50}})");
  HttpPeer greedy(port());
  for (int i = 0; i < 1024; ++i) {
    greedy.Send(begin);
    if (greedy.ReadReply().status != 200) break;
  }
  HttpPeer school(port(), /*stalls=*/false, /*host=*/2);
  std::vector<json> pupils;
  for (int i = 0; i < 300; ++i) {
    school.Send(begin);
    const HttpReply reply = school.ReadReply();
    ASSERT_EQ(reply.status, 200) << i << reply.body;
    pupils.push_back(json::parse(reply.body));
  }
  AwaitMetric("arena_http_practice_matches 1024");
  for (const json& pupil : pupils) {
    json move = {{"key", pupil["key"]}};
    move["move"]["frogger"]["hop"] = "STAY";
    EXPECT_EQ(
        AskJson("POST /ui/practice/move", {}, move.dump())["frame"]["number"],
        2);
  }
}

TEST_F(Spectating, AShortReplayPassesLongOnesAndAnAbandonedOneIsNotKept) {
  const auto replay_of = [&](const char* length) {
    v1::Join join = JoinAs("star", "frogger");
    (*join.mutable_practice()->mutable_options())["length"] = length;
    join.mutable_practice()->mutable_clock();
    return "GET /ui/matches/" + PlayAll(NewAccount(), join)[0].id() + "/replay";
  };
  const std::string long_one = replay_of("30000");
  const std::string short_one = replay_of("50");
  std::list<HttpPeer> waiting;
  for (int i = 0; i < 16; ++i)
    waiting.emplace_back(port()).Send(RequestText(long_one));
  EXPECT_EQ(AskJson(short_one)["views"].size(), 51);
  int answered = 0;
  for (const HttpPeer& peer : waiting) {
    pollfd socket = {.fd = peer.socket(), .events = POLLIN};
    answered += poll(&socket, 1, 0);
  }
  EXPECT_EQ(answered, 0);
  waiting.clear();
  EXPECT_THAT(Ask(long_one).body.substr(0, 100), Not(HasSubstr("withheld")));
}

}  // namespace
}  // namespace botarena::test
