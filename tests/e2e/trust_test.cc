// Whom a server trusts, and what it and its clients keep from others.
#include <csignal>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "sdk/match/record_file.h"
#include "tests/e2e/site.h"
#include "tests/support/nginx.h"

namespace botarena::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Trust : public Site {
 protected:
  using Words = std::vector<std::string>;

  // For another user of the same host.
  Invocation AsStranger(Words words, const std::string& token,
                        const std::string& server) const {
    return {std::move(words),
            {"XDG_CONFIG_HOME=" + PathOf("stranger"), "ARENA_TOKEN=" + token,
             "ARENA_SERVER=" + (server.empty() ? address() : server),
             "PYTHONPATH=" + SourcePath("sdk/python").string()}};
  }

  Exit Stranger(Words words, const std::string& token = "",
                const std::string& server = "") const {
    words.insert(words.begin(), ProgramPath("arena"));
    return RunToEnd(AsStranger(std::move(words), token, server));
  }

  Exit PythonStranger(const std::string& call, const std::string& token,
                      const std::string& server) const {
    return RunToEnd(AsStranger({"/usr/bin/python3", "-B", "-c",
                                "import botarena; botarena.Client()." + call},
                               token, server));
  }

  // This host, by a name that is not taken for loopback.
  std::string Elsewhere() const {
    return "0.0.0.0" + address().substr(address().rfind(':'));
  }
};

TEST_F(Trust, LoopbackProvesNothingEvenBehindABareProxy) {
  Open();
  const Nginx site(
      "",
      absl::StrCat("location / { proxy_pass http://127.0.0.1:", port(), "; }"));
  const Nginx grpc("http2", "location / { grpc_pass " + address() + "; }");
  for (const int to : {port(), site.port()}) {
    EXPECT_THAT(Fetch(to, "POST /api/v1/register"),
                IsRefusal(403, "registration is closed"));
  }
  EXPECT_EQ(Ask("POST /api/v1/register", {"Arena-Key: guessed"}).status, 403);
  for (const std::string& to : {address(), grpc.address()}) {
    EXPECT_THAT(Stranger({"token"}, "", to).err,
                HasSubstr("registration is closed"));
  }
  EXPECT_EQ(Arena({"token"}).status, 0);
}

TEST_F(Trust, OnlyTheServersOwnUserHasTheWideLimits) {
  Open("lobby_wait_ms = 0\n");
  const std::string token(absl::StripAsciiWhitespace(Arena({"token"}).out));
  for (const char* name : {"a", "b", "c", "d", "e", "f"}) {
    EXPECT_EQ(Arena({"play", "leapfrog", "--name", name}).status, 0);
  }
  EXPECT_EQ(Stranger({"play", "leapfrog", "--name", "a"}, token).status, 0);
  EXPECT_THAT(Stranger({"play", "leapfrog", "--name", "g"}, token).err,
              HasSubstr("may have 5 names"));
}

TEST_F(Trust, TheKeyIsPrivateAndGoesWithItsServer) {
  namespace fs = std::filesystem;
  Open();
  const std::string first = KeyHeader();
  const fs::path file =
      fs::directory_iterator(PathOf("config/botarena/v1/keys"))->path();
  EXPECT_EQ(fs::status(file).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  const auto keys = [&] {
    return std::distance(fs::directory_iterator(file.parent_path()), {});
  };
  const auto running = keys();
  server().Signal(SIGTERM);
  server().Wait();
  EXPECT_EQ(keys(), running - 1);
  Open();
  EXPECT_EQ(Ask("POST /api/v1/register", {first}).status, 403);
}

TEST_F(Trust, NoClientSendsATokenInTheClearUnlessToldTo) {
  Open();
  const std::string token = NewToken();
  const std::string refusal = "write plain://" + Elsewhere();
  for (const Words& words :
       std::vector<Words>{{"status"},
                          {"logs", "x"},
                          {"login", Elsewhere()},
                          {"admin", "accounts", "--admin-token-file",
                           PathOf("arena.db.admin-token")}}) {
    EXPECT_THAT(Stranger(words, token, Elsewhere()).err, HasSubstr(refusal))
        << words[0];
  }
  EXPECT_THAT(PythonStranger("get_account()", token, Elsewhere()).err,
              HasSubstr(refusal));
  EXPECT_THAT(
      RunToEnd({{ProgramPath("arena-server"), "worker", "--server", Elsewhere(),
                 "--token-file", PathOf("arena.db.worker-token")}})
          .err,
      HasSubstr(refusal));
  EXPECT_EQ(Stranger({"ladders"}, token, Elsewhere()).status, 0);

  // The login holds for that host from then on, and a second keeps its token.
  EXPECT_EQ(Stranger({"login", "plain://" + Elsewhere()}, token).status, 0);
  EXPECT_EQ(Stranger({"login", "plain://" + Elsewhere()}).status, 0);
  EXPECT_EQ(Stranger({"status"}, "", Elsewhere()).status, 0);
  EXPECT_EQ(PythonStranger("get_account()", "", Elsewhere()).err, "");
}

TEST_F(Trust, TheDatabaseAndItsCompanionsArePrivateEvenIfTheyWereNot) {
  namespace fs = std::filesystem;
  const std::string file = PathOf("own.db");
  const auto expect_private = [&] {
    Spawned server({{ProgramPath("arena-server"), "--db", file, "--listen",
                     "127.0.0.1:0", "--workers", "0"}});
    server.AwaitErr("listening on ");
    for (const char* ending : {"", "-wal", "-shm", ".lock"}) {
      EXPECT_EQ(fs::status(file + ending).permissions(),
                fs::perms::owner_read | fs::perms::owner_write)
          << ending;
      fs::permissions(file + ending, fs::perms::others_read,
                      fs::perm_options::add);
    }
  };
  expect_private();
  // An empty token file is written afresh, too.
  folder().Write("own.db.admin-token", "");
  expect_private();
  EXPECT_TRUE(ReadTokenFile(file + ".admin-token").ok());
}

TEST_F(Trust, ALinePrintedByMistakeIsShownToItsOwnerAlone) {
  Open("lobby_wait_ms = 0\n");
  const std::string chatter =
      R"(sh -c 'while :; do echo "my \"plan\" is hunter2"; done')";
  for (const auto& [ladder, protocol] :
       {std::pair("leapfrog", ""), {"meanmax", "codingame:"}}) {
    const auto own = Json(
        {"play", ladder, "--name", "chatty", "--bot", protocol + chatter})[0];
    const std::string id = own["id"];
    EXPECT_THAT(own.dump(), HasSubstr("hunter2"));
    EXPECT_THAT(Arena({"logs", id}).out, HasSubstr("hunter2"));

    EXPECT_THAT(
        Ask("GET /api/v1/matches/" + id).body,
        AllOf(HasSubstr("(in its log) is not"), Not(HasSubstr("hunter2"))));
    EXPECT_THAT(
        Must(DecodeRecord(Ask("GET /api/v1/matches/" + id + "/record").body))
            .DebugString(),
        Not(HasSubstr("hunter2")));
    EXPECT_EQ(Stranger({"replay", id}).status, 0);
  }
}

TEST_F(Trust, MetricsNeedATokenThatOpensNothingElse) {
  Open();
  const std::string token(absl::StripAsciiWhitespace(
      Arena({"admin", "token", "--metrics", "--admin-token-file",
             PathOf("arena.db.admin-token")})
          .out));
  EXPECT_THAT(Ask("GET /metrics"), IsRefusal(401, "--metrics"));
  EXPECT_EQ(Ask("GET /metrics", Bearing(NewToken())).status, 401);
  EXPECT_EQ(Ask("GET /metrics", Bearing(token)).status, 200);
  EXPECT_EQ(Arena({"admin", "accounts", "--admin-token-file",
                   folder().Write("metrics", token)})
                .status,
            1);
  Open("metrics = 'public'\n");
  EXPECT_EQ(Ask("GET /metrics").status, 200);
}

TEST_F(Trust, APrivateArenaShowsNothingWithoutAnAccount) {
  Open("private = true\n");
  const std::string token = NewToken();
  const std::string id = Json({"play", "leapfrog", "--name", "shy"})[0]["id"];
  for (const std::string& path :
       Words{"/api/v1/ladders", "/api/v1/ladders/leapfrog/leaderboard",
             "/api/v1/ladders/leapfrog/bots/shy", "/api/v1/matches",
             "/api/v1/matches/" + id, "/api/v1/matches/" + id + "/record",
             "/ui/matches/" + id + "/replay", "/ui/join"}) {
    EXPECT_THAT(Ask("GET " + path), IsRefusal(401, "private")) << path;
    // A result is rated once it has its par.
    Await(path,
          [&] { return Ask("GET " + path, Bearing(token)).status == 200; });
    EXPECT_EQ(Ask("GET " + path, {"Cookie: a=b; arena_token=" + token}).status,
              200);
  }
  EXPECT_EQ(Ask("GET /ui/ladders/leapfrog/live").status, 401);
  EXPECT_EQ(Ask("POST /ui/practice").status, 401);
  for (const char* line :
       {"GET /", "GET /site/main.js", "GET /healthz", "GET /api/v1/info"}) {
    EXPECT_EQ(Ask(line).status, 200) << line;
  }
  for (const Words& words : std::vector<Words>{
           {"ladders"}, {"matches"}, {"replay", id}, {"watch", id}}) {
    EXPECT_THAT(Stranger(words).err, HasSubstr("private")) << words[0];
    EXPECT_EQ(Stranger(words, token).status, 0) << words[0];
  }
  EXPECT_THAT(PythonStranger("watch(ladder='leapfrog').send(None)", "", "").err,
              HasSubstr("private"));
  EXPECT_THAT(Stranger({"admin", "export", "leapfrog", "--admin-token-file",
                        PathOf("arena.db.admin-token")})
                  .out,
              HasSubstr("shy"));
}

}  // namespace
}  // namespace botarena::test
