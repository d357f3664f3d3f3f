// Both SDKs over slow links and through proxies. Time limits of gRPC and nginx
// are at stake, so these wait in real time.
#include <list>

#include "absl/strings/str_cat.h"
#include "sdk/base/address.h"
#include "sdk/base/random.h"
#include "tests/e2e/relay.h"
#include "tests/e2e/site.h"
#include "tests/support/nginx.h"

namespace botarena::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Links : public Site {
 protected:
  Links() {
    Open("lobby_wait_ms = 600000\nlimits.self_play = true\n");
    token_ = NewToken();
  }

  int grpc_port() const { return Must(Address::Parse(address())).port; }

  Invocation ArenaAt(const std::string& server,
                     std::vector<std::string> words) const {
    words.insert(words.begin(), ProgramPath("arena"));
    return {words, EnvironmentFor(server)};
  }

  // `code` has the SDK as `botarena`.
  Invocation PythonAt(const std::string& server,
                      const std::string& code) const {
    return {{"/usr/bin/python3", "-B", "-u", "-c", "import botarena\n" + code},
            EnvironmentFor(server)};
  }

  // A Python program that does not compress.
  std::string WriteNoise(const std::string& name, size_t bytes) const {
    Random random(bytes);
    std::string text = "#";
    while (text.size() < bytes)
      text += static_cast<char>(random.Between('!', '~'));
    return folder().Write(name, text);
  }

  // Uploads with each SDK, at once.
  std::vector<Exit> UploadTo(const std::string& server, size_t bytes) const {
    const std::string file = WriteNoise("bot.py", bytes);
    Spawned cpp(ArenaAt(
        server, {"submit", "frogger", file, "--name", "one", "--no-wait"}));
    Spawned python(
        PythonAt(server, absl::StrCat("botarena.Client().upload('frogger', '",
                                      file, "', name='two')")));
    return {cpp.Wait(), python.Wait()};
  }

 private:
  std::vector<std::string> EnvironmentFor(const std::string& server) const {
    return {"ARENA_SERVER=" + server, "ARENA_TOKEN=" + token_,
            "XDG_CONFIG_HOME=" + PathOf("config"),
            "PYTHONPATH=" + SourcePath("sdk/python").string()};
  }

  std::string token_;
};

TEST_F(Links, AMegabyteIsUploadedAtAMegabitASecond) {
  const Relay uplink(grpc_port(), Duration(0), /*bytes_per_second=*/125'000);
  for (const Exit& exit : UploadTo(uplink.address(), 1'000'000)) {
    EXPECT_EQ(exit.status, 0) << exit.err;
  }
}

TEST_F(Links, ABackupOutlastsHalfAMinuteAtAQuarterOfAMegabitASecond) {
  // Far more than gRPC sends without hearing from the client.
  const std::string file = WriteNoise("bot.py", 10'000'000);
  Json({"submit", "frogger", file, "--name", "big", "--no-wait"});
  Relay downlink(grpc_port(), Duration(0), /*bytes_per_second=*/30'000);
  Spawned backup(
      ArenaAt(downlink.address(),
              {"admin", "backup", PathOf("copy.db"), "--admin-token-file",
               PathOf("arena.db.admin-token")}));
  std::this_thread::sleep_for(std::chrono::seconds(35));
  downlink.LiftSpeedLimit();
  const Exit exit = backup.Wait();
  ASSERT_EQ(exit.status, 0) << exit.err;
  EXPECT_GT(std::filesystem::file_size(PathOf("copy.db")), 8'000'000);
}

TEST_F(Links, AnUploadThatNginxCutsOffNamesTheLikelyCause) {
  const Nginx nginx("http2", "location / { grpc_pass " + address() + "; }");
  for (const Exit& exit : UploadTo(nginx.address(), 3'000'000)) {
    EXPECT_THAT(exit.err, HasSubstr("client_max_body_size"));
  }
}

TEST_F(Links, QuietStreamsOutlastTheIdleLimitsOfNginx) {
  // In place of 60 s, which all three are by default.
  const Nginx grpc("http2",
                   "grpc_read_timeout 17s; client_body_timeout 17s; location / "
                   "{ grpc_pass " +
                       address() + "; }");
  const Nginx http(
      "", absl::StrCat("proxy_read_timeout 17s; chunked_transfer_encoding off; "
                       "location / { proxy_pass http://127.0.0.1:",
                       port(), "; }"));
  const std::string proxy = grpc.address();
  std::list<Spawned> clients;
  clients.emplace_back(ArenaAt(
      proxy, {"watch", "--ladder", "meanmax", "--matches", "1", "--json"}));
  clients.emplace_back(PythonAt(
      proxy,
      "print(next(botarena.Client().watch(ladder='meanmax')).began.id)"));
  clients.emplace_back(
      ArenaAt(proxy, {"play", "meanmax", "--name", "one", "--json"}));
  clients.emplace_back(
      PythonAt(proxy,
               "bot = lambda start, frame: botarena.resign('enough')\n"
               "print(*botarena.Client().play('meanmax', bot, name='two'))"));
  HttpPeer page(http.port());
  page.Send(RequestText("GET /ui/ladders/meanmax/live"));
  page.ReadHead();
  std::this_thread::sleep_for(std::chrono::seconds(25));
  for (const Spawned& client : clients)
    EXPECT_EQ(client.Out() + client.Err(), "");

  ASSERT_EQ(Arena({"play", "meanmax", "--name", "three"}).status, 0);
  for (Spawned& client : clients) {
    const Exit exit = client.Wait();
    EXPECT_EQ(exit.status, 0) << exit.err;
    EXPECT_NE(exit.out, "");
  }
  EXPECT_THAT(page.ReadEvent().value(), HasSubstr("began"));
}

TEST_F(Links, AFailureThroughAProxyNamesItsVariableAndNotItsPassword) {
  // Nothing listens there. 0.0.0.0 is this host too, but is not taken for
  // loopback.
  const ReservedPort closed;
  const std::string server = absl::StrCat("0.0.0.0:", closed.number());
  for (Invocation client :
       {ArenaAt(server, {"ladders"}), PythonAt(server, "botarena.Client()")}) {
    client.words.insert(client.words.begin(),
                        {"env", "-u", "grpc_proxy", "-u", "https_proxy", "-u",
                         "no_grpc_proxy"});
    client.environment.push_back(
        absl::StrCat("http_proxy=http://ann:hush@127.0.0.1:", closed.number()));
    client.environment.emplace_back("no_proxy=localhost");
    EXPECT_THAT(RunToEnd(client).err,
                AllOf(HasSubstr("through the proxy in $http_proxy"),
                      Not(HasSubstr("hush"))));
    client.environment.back() += ",0.0.0.0";
    EXPECT_THAT(RunToEnd(client).err,
                AllOf(HasSubstr("cannot reach"), Not(HasSubstr("proxy"))));
  }
}

}  // namespace
}  // namespace botarena::test
