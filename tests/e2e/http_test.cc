// The HTTP port's public routes, and what guards them.
#include <csignal>

#include "absl/strings/str_split.h"
#include "tests/e2e/site.h"

namespace botarena::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::Not;
using ::testing::StartsWith;

constexpr char kUpload[] =
    "POST /api/v1/submissions?ladder=leapfrog&bot=mine&file_name=bot.py";

TEST_F(Site, PublicQueriesGiveAsJsonWhatTheCommandsGive) {
  Open();
  const auto played = Json({"play", "maze", "--name", "Ann", "--matches", "3"});
  const std::string newest = played[2]["id"];
  Await("the pars", [&] {
    const auto board = AskJson("GET /api/v1/ladders/MAZE/leaderboard");
    return board["total"] == 1 && board["entries"][0]["matches"] == 3;
  });
  EXPECT_EQ(AskJson("GET /api/v1/info")["open_registration"], false);
  EXPECT_EQ(AskJson("GET /api/v1/ladders")["ladders"][0]["name"], "frogger");

  const auto report = AskJson("GET /api/v1/ladders/maze/bots/ann");
  EXPECT_EQ(report["versions"][0]["matches"], 3);
  EXPECT_EQ(report["history"].back()["matches"], 3);
  EXPECT_EQ(report["worst"].size(), 3);

  const std::string list =
      "GET /api/v1/matches?bot=ann&outcome=finished&limit=2";
  const auto page = AskJson(list);
  EXPECT_EQ(page["matches"][0], AskJson("GET /api/v1/matches/" + newest));
  EXPECT_EQ(page["matches"][0]["seed"], played[2]["seed"]);
  const std::string next = page["next_page_token"];
  EXPECT_EQ(AskJson(list + "&page_token=" + next)["matches"][0]["id"],
            played[0]["id"]);

  const HttpReply record = Ask("GET /api/v1/matches/" + newest + "/record");
  EXPECT_EQ(Arena({"replay", folder().Write("it.rec", record.body)}).status, 0);
}

TEST_F(Site, ABadQueryIsRefusedWithItsCause) {
  Open();
  EXPECT_THAT(Ask("GET /api/v1/ladders/chess/leaderboard"),
              IsRefusal(404, "frogger"));
  EXPECT_THAT(Ask("GET /api/v1/matches/none"), IsRefusal(404, "no finished"));
  EXPECT_THAT(Ask("GET /api/v1/matches?limit=1001"), IsRefusal(400, "1000"));
  EXPECT_THAT(Ask("GET /api/v1/matches/%ff"), IsRefusal(400, "UTF-8"));
  EXPECT_THAT(Ask("GET /api/v1/account"), IsRefusal(401, "token"));
  EXPECT_THAT(Ask("GET /maze"), IsRefusal(405, "takes POST"));
  EXPECT_THAT(Ask("POST /maze", {}, std::string(65'537, 'x')),
              IsRefusal(413, "64 KiB"));
  EXPECT_THAT(Ask("GET /site/../../arena.toml"), IsRefusal(404, "no file"));
  EXPECT_THAT(Ask("GET /nowhere"), IsRefusal(404, "nothing at"));
  EXPECT_THAT(Ask("GET /nowhere", {"Accept: text/html,*/*"}),
              IsRefusal(404, "<!doctype html>"));
}

TEST_F(Site, AnUploadIsStoredAndShownToItsOwnerAlone) {
  Open();
  const Headers owner = Bearing(NewToken());
  const auto stored = AskJson(kUpload, owner, std::string(200'000, '#'));
  EXPECT_EQ(stored["language"], "python");
  EXPECT_EQ(stored["state"], "STATE_QUEUED");
  const std::string own =
      "GET /api/v1/submissions/" + stored["id"].get<std::string>();
  EXPECT_EQ(AskJson(own, owner)["bot"], "mine");
  EXPECT_EQ(AskJson("GET /api/v1/submissions", owner)["submissions"].size(), 1);
  EXPECT_THAT(Ask(own, Bearing(NewToken())), IsRefusal(404, "no submission"));
  EXPECT_THAT(Ask(own), IsRefusal(401, "token"));

  // Neither refusal waits for the file.
  EXPECT_EQ(Ask(kUpload, {"Content-Length: 1000000"}).status, 401);
  EXPECT_THAT(Ask(kUpload, {owner[0], "Content-Length: 33554433"}),
              IsRefusal(413, "32 MiB"));
}

TEST_F(Site, ABotsStandardErrorIsShownToItsOwnerAlone) {
  Open();
  const auto match = Json({"play", "maze", "--name", "noisy", "--bot",
                           "sh -c 'echo \"<b>oops</b>\" >&2'"})[0];
  const std::string logs =
      "GET /api/v1/matches/" + match["id"].get<std::string>() + "/logs";
  std::string token = Arena({"token"}).out;
  token.pop_back();
  EXPECT_EQ(AskJson(logs, Bearing(token))["entries"][0]["text"],
            "<b>oops</b>\n");
  EXPECT_EQ(AskJson(logs, Bearing(NewToken()))["entries"].size(), 0);
  EXPECT_EQ(Ask(logs).status, 401);
}

TEST_F(Site, EveryResponseCarriesAStrictPolicyAndItsTrueType) {
  Open();
  const std::pair<const char*, const char*> cases[] = {
      {"/", "text/html"},
      {"/matches/%3Cscript%3E", "text/html"},
      {"/site/main.js", "text/javascript"},
      {"/site/viewer/games/maze.js", "text/javascript"},
      {"/site/emblems/arena.svg", "image/svg+xml"},
      {"/site/emblems/game-without-one.svg", "image/svg+xml"},
      {"/api/v1/matches/%3Cscript%3E%0D%0ASet-Cookie:a", "application/json"},
      {"/a b", "application/json"}};
  for (const auto& [path, type] : cases) {
    HttpReply reply = Ask(std::string("GET ") + path);
    EXPECT_THAT(reply.headers["content-type"], StartsWith(type)) << path;
    EXPECT_THAT(
        reply.headers["content-security-policy"],
        AllOf(StartsWith("default-src 'self';"),
              HasSubstr("frame-ancestors 'none'"), Not(HasSubstr("unsafe"))));
    EXPECT_EQ(reply.headers["x-content-type-options"], "nosniff");
    EXPECT_FALSE(reply.headers.contains("set-cookie"));
    EXPECT_THAT(reply.body, Not(HasSubstr("<script>")));
  }
}

TEST_F(Site, FilesAreCompressedAndKeptUntilTheyChange) {
  Open();
  HttpReply plain = Ask("GET /site/viewer/theme.css");
  const HttpReply packed =
      Ask("GET /site/viewer/theme.css", {"Accept-Encoding: br, gzip"});
  EXPECT_EQ(RunToEnd({{"gunzip"}, {}, packed.body}).out, plain.body);
  const Headers kept = {"If-None-Match: " + plain.headers["etag"]};
  EXPECT_EQ(Ask("GET /site/viewer/theme.css", kept).status, 304);
  EXPECT_EQ(Ask("GET /site/main.js", kept).status, 200);
}

TEST_F(Site, AnotherSitesPageCanNeitherActNorRegister) {
  Open();
  const std::string token = NewToken();
  for (Headers from :
       std::vector<Headers>{{"Origin: https://other.example"},
                            {"Origin: null"},
                            {"Origin: http://localhost:1"},
                            {"Origin: http://localhost.other.example"},
                            {"Sec-Fetch-Site: cross-site"},
                            {"Sec-Fetch-Site: same-site"}}) {
    from.push_back(Bearing(token)[0]);
    for (const char* line : {"POST /api/v1/register", kUpload, "POST /maze",
                             "POST /ui/practice", "OPTIONS /api/v1/account"}) {
      const HttpReply reply = Ask(line, from, "token=" + token);
      EXPECT_THAT(reply, IsRefusal(403, "another site")) << from[0] << line;
      EXPECT_FALSE(reply.headers.contains("access-control-allow-origin"));
    }
  }
  // A browser attaches these by itself, so they must carry no authority.
  EXPECT_EQ(Ask("GET /api/v1/account", {"Cookie: token=" + token}).status, 401);
  EXPECT_EQ(Ask("GET /", {"Sec-Fetch-Site: cross-site"}).status, 200);
  EXPECT_EQ(
      Ask("POST /api/v1/register", {"Origin: http://localhost", KeyHeader()})
          .status,
      200);
}

TEST_F(Site, OnLoopbackItAnswersToNoOtherSitesName) {
  Open();
  for (const std::string host :
       {"other.example", "127.0.0.1.other.example", "localhost@other", ""}) {
    const Headers rebound = {"Host: " + host, "Origin: http://" + host,
                             "Sec-Fetch-Site: same-origin"};
    EXPECT_THAT(Ask("POST /api/v1/register", rebound),
                IsRefusal(403, "loopback"));
    EXPECT_EQ(Ask("GET /api/v1/ladders", rebound).status, 403);
  }
  for (const std::string host : {"LOCALHOST:80", "127.0.0.1", "[::1]:7421"}) {
    EXPECT_EQ(
        Ask("POST /api/v1/register", {"Host: " + host, KeyHeader()}).status,
        200);
  }
}

TEST_F(Site, MetricsAreInPrometheussFormat) {
  Open();
  Json({"play", "maze", "--name", "ann", "--matches", "2"});
  EXPECT_EQ(Ask("GET /healthz").body, "ok\n");
  Ask("GET /nowhere");
  AskJson("POST /ui/practice", {}, R"({"ladder": "maze"})");
  const std::string metrics = Ask("GET /metrics", Bearing(AdminToken())).body;
  for (const auto line : absl::StrSplit(metrics, '\n', absl::SkipEmpty())) {
    EXPECT_THAT(std::string(line),
                MatchesRegex("# HELP [a-z_]+ .+|# TYPE [a-z_]+ (counter|gauge)|"
                             "[a-z_]+(\\{[a-z]+=\"[^\"]+\"\\})? [0-9.]+"));
  }
  EXPECT_THAT(
      metrics,
      AllOf(HasSubstr("\narena_database_up 1\n"),
            HasSubstr("\narena_matches_stored_total 2\n"),
            HasSubstr("\narena_http_practice_matches 1\n"),
            HasSubstr("\narena_http_responses_total{code=\"404\"} 1\n")));
}

TEST_F(Site, OverTlsItServesPagesMovesAndEventsAndNothingInTheClear) {
  const std::string certificate = PathOf("cert.pem");
  RunToEnd({{"openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes",
             "-subj", "/CN=arena", "-addext", "subjectAltName=IP:127.0.0.1",
             "-keyout", PathOf("key.pem"), "-out", certificate}});
  Open("tls = { certificate = 'cert.pem', key = 'key.pem' }");
  ASSERT_THAT(url(), StartsWith("https://"));
  const auto curl = [&](const std::string& path, Headers more = {}) {
    more.insert(more.begin(), {"curl", "-sSfN", "--noproxy", "*", "--cacert",
                               certificate, url() + path});
    return Invocation{more};
  };
  HttpPeer plain(port());
  plain.Send(RequestText("GET /healthz"));
  EXPECT_THAT(plain.ReadToEnd(), Not(HasSubstr("ok")));
  EXPECT_THAT(RunToEnd(curl("")).out, StartsWith("<!doctype html>"));
  EXPECT_THAT(RunToEnd(curl("ui/join")).out, HasSubstr(address()));

  const auto begun = nlohmann::json::parse(
      RunToEnd(curl("ui/practice", {"-d", R"({"ladder": "maze"})"})).out);
  Spawned watching(
      curl("ui/matches/" + begun["match_id"].get<std::string>() + "/live"));
  Await("a view",
        [&] { return watching.Out().find("robot") != std::string::npos; });
  nlohmann::json move = {{"key", begun["key"]}};
  move["move"]["resign"]["reason"] = "enough";
  RunToEnd(curl("ui/practice/move", {"-d", move.dump()}));
  const Exit watched = watching.Wait();
  EXPECT_EQ(watched.status, 0) << watched.err;
  EXPECT_THAT(watched.out, HasSubstr("enough"));
}

TEST_F(Site, ItStopsInGoodOrderAmidItsVisitors) {
  Open();
  HttpPeer spectator(port());
  spectator.Send(RequestText("GET /ui/ladders/maze/live"));
  spectator.ReadHead();
  HttpPeer slow(port());
  slow.Send(RequestText("POST /maze", {"Content-Length: 100"}));
  const std::string id =
      AskJson("POST /ui/practice", {}, R"({"ladder": "maze"})")["match_id"];
  server().Signal(SIGTERM);
  EXPECT_EQ(server().Wait().status, 0);
  Open();
  EXPECT_EQ(AskJson("GET /api/v1/matches/" + id)["seats"][0]["outcome"],
            "OUTCOME_VOID");
}

}  // namespace
}  // namespace botarena::test
