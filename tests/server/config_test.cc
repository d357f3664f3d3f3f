#include "server/config/config.h"

#include <gmock/gmock.h>

#include "tests/support/fixtures.h"

namespace botarena::server {
namespace {

using test::ErrorOf;
using test::Must;
using ::testing::HasSubstr;

absl::StatusOr<Config> Load(const std::string& text, Flags flags = {}) {
  const test::TemporaryFolder folder;
  flags.config = folder.Write("arena.toml", text);
  return LoadConfig(flags);
}

TEST(Config, WithNoFileItTrustsItsOwnUserAndNobodyElse) {
  const Config local = Must(LoadConfig({}));
  EXPECT_EQ(local.listen.ToString(), "127.0.0.1:7420");
  EXPECT_TRUE(std::ranges::count(local.listed_ladders, "frogger-board",
                                 &Ladder::name) == 1);
  EXPECT_EQ(local.registration, Registration::kOwnerOnly);
  EXPECT_TRUE(local.LimitsFor(true).self_play &&
              !local.LimitsFor(false).self_play);
  const Config set = Must(Load("limits.names_per_account = 7"));
  EXPECT_EQ(set.LimitsFor(true).names_per_account, 7);
  EXPECT_EQ(set.LimitsFor(false).names_per_account, 7);
}

TEST(Config, ListeningBeyondLoopbackWithoutTlsMustBeMeant) {
  for (const char* address : {"0.0.0.0:1", "[::]:1", "127.example.org:1"}) {
    for (const Flags& flags :
         {Flags{.listen = address}, Flags{.http = address}}) {
      EXPECT_THAT(ErrorOf(LoadConfig(flags)), HasSubstr("plaintext = true"));
      EXPECT_EQ(ErrorOf(Load("plaintext = true", flags)), "OK");
    }
  }
}

TEST(Config, ThePublicAddressesAreChecked) {
  EXPECT_EQ(Must(Load("proxy.site = 'HTTPS://Arena.example:443/'")).public_site,
            "https://arena.example");
  for (const char* line :
       {"site = 'arena.example'", "site = 'https://a.example/arena'",
        "server = 'arena.example:7443'", "server = 'tls://arena.example'",
        "addresses = ['proxy.example']", "addresses = ['10.0.0.0/33']"}) {
    EXPECT_THAT(ErrorOf(Load(std::string("[proxy]\n") + line)),
                HasSubstr("line 2"))
        << line;
  }
}

TEST(Config, ReadsAsEditorsSaveItAndFlagsOverrideIt) {
  const Config config =
      Must(Load("\uFEFFListen = ' LocalHost:9 '\r\nhttp = "
                "'localhost:8'\r\n\r\n[[Ladder]]\r\n  name = 'cup'  \r\n"
                "game = 'Frogger'\r\noptions = { Length = 60 }\r\nseed = "
                "-3\r\nadmits = ['Moves']\r\n"
                "closes = 2030-01-01T02:00:00+02:00\r\n",
                {.http = "[::1]:80"}));
  EXPECT_EQ(config.listen.ToString(), "localhost:9");
  EXPECT_EQ(config.http.value_or(Address()).ToString(), "[::1]:80");
  const Ladder& cup = config.listed_ladders.at(0);
  EXPECT_EQ(cup.setup.options().at("length"), "60");
  EXPECT_EQ(cup.terms->Get().closes, 1'893'456'000'000);
  EXPECT_THAT(cup.terms->Get().admits, ::testing::ElementsAre(v1::ENTRY_MOVES));
  EXPECT_FALSE(cup.fixed_level.value().setup->has_seed());
}

TEST(Config, MovingTheAdministratorsTokenLeavesTheWorkersWhereItWas) {
  const std::string moved = "admin_token_file = '/secrets/admin'";
  const Config on_file = Must(Load(moved, {.db = "/data/cup.db"}));
  EXPECT_EQ(on_file.admin_token_file.string(), "/secrets/admin");
  EXPECT_EQ(on_file.worker_token_file.string(), "/data/cup.db.worker-token");
  const Config shared = Must(Load(moved, {.db = "postgresql:///arena"}));
  EXPECT_EQ(shared.worker_token_file.filename().string(),
            "arena.db.worker-token");
}

TEST(Config, AMistakeIsRefusedWithItsLineAndCause) {
  const std::string ladder = "[[ladder]]\nname = 'frogger'\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"\nlisten = ", "arena.toml: line 2, column"},
      {"version = 2", "line 1: this release reads only version 1"},
      {"\nlisten = 7420", "line 2: listen must be text in quotes"},
      {"lisen = 'a:1'",
       "line 1: unknown setting \"lisen\"; choose from version, listen"},
      {"registration = 'maybe'", "choose from closed, open"},
      {"[limits]\nstreams = 0", "line 2: streams must be from 1"},
      {"[tls]\nkey = 'k'", "needs both"},
      {"[ladder]\nname = 'frogger'", "two brackets"},
      {"[[ladder]]\nname = 'cup'", "unknown game \"cup\""},
      {"[[ladder]]\ngame = 'frogger'", "line 1: a ladder's name is"},
      {ladder + ladder, "line 4: a second ladder"},
      {ladder + "clock = '1s'", "line 3: a clock is"},
      {ladder + "level = 'absent.txt'", "absent.txt: No such file"},
      {ladder + "admits = ['moves']", "need a fixed level"},
      {ladder + "seed = 1\noptions.sight = 'board'", "nothing hidden"},
      {ladder + "closes = 2030-01-01T00:00:00", "time and zone"},
  };
  for (const auto& [text, cause] : cases)
    EXPECT_THAT(ErrorOf(Load(text)), HasSubstr(cause));
}

TEST(Config, TheSiteIsOnLoopbackUnlessAPortOrAConfigIsNamed) {
  EXPECT_EQ(Must(LoadConfig({})).http.value_or(Address()).ToString(),
            "127.0.0.1:7421");
  EXPECT_FALSE(Must(LoadConfig({.listen = "127.0.0.1:9"})).http);
  EXPECT_FALSE(Must(LoadConfig({.config = "/dev/null"})).http);
}

TEST(Config, ALadderThatClosesAdmitsOnlyUploadsUnlessItSaysOtherwise) {
  const test::TemporaryFolder folder;
  const auto admits = [&](const std::string& more) {
    return Must(LoadConfig({.config = folder.Write(
                                "toml",
                                "[[ladder]]\nname = 'frogger'\ncloses = "
                                "2999-01-01T00:00:00Z\n" +
                                    more)}))
        .listed_ladders[0]
        .terms->Get()
        .admits;
  };
  EXPECT_THAT(admits(""), testing::ElementsAre(v1::ENTRY_UPLOAD));
  EXPECT_THAT(admits("seed = 1"),
              testing::ElementsAre(v1::ENTRY_UPLOAD, v1::ENTRY_MOVES));
  EXPECT_THAT(admits("admits = ['connected']"),
              testing::ElementsAre(v1::ENTRY_CONNECTED));
}

}  // namespace
}  // namespace botarena::server
