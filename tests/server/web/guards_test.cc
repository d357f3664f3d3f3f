// What a test's own port, which is on loopback, cannot show.
#include "server/web/guards.h"

#include <gmock/gmock.h>

namespace botarena::server {
namespace {

HttpRequest PostTo(const std::string& host) {
  return {.method = "POST", .headers = {{"host", host}}};
}

TEST(Guards, AnOpenSiteTakesPostsFromItsOwnPagesAlone) {
  const Config config = {.http = Address{"0.0.0.0", 7421}};
  HttpRequest request = PostTo("arena.example:7421");
  request.headers["origin"] = "http://Arena.example:7421";
  EXPECT_TRUE(CheckOrigin(config, request).ok());
  request.headers["origin"] = "http://arena.example:8000";
  EXPECT_FALSE(CheckOrigin(config, request).ok());
}

TEST(Guards, ALoopbackSiteAnswersToItsPublicNameOnceItIsToldIt) {
  Config config = {.http = Address{"127.0.0.1", 7421}};
  // Debian's proxy_params pass on the name without its port, and a bare
  // proxy_pass passes on neither.
  for (const char* host : {"arena.example", "127.0.0.1:7421"}) {
    HttpRequest request = PostTo(host);
    request.headers["origin"] = "http://arena.example:8080";
    config.public_site = "";
    EXPECT_THAT(std::string(CheckOrigin(config, request).message()),
                testing::HasSubstr("`site` under [proxy]"));
    config.public_site = "http://arena.example:8080";
    EXPECT_TRUE(CheckOrigin(config, request).ok());
  }
  EXPECT_FALSE(CheckOrigin(config, PostTo("other.example")).ok());
}

TEST(Guards, OnlyANamedProxyCanSayWhoIsCalling) {
  Config config;
  const auto caller = [&config](const char* peer, const char* forwarded) {
    return CallerAddress(
        config, {.headers = {{"x-forwarded-for", forwarded}}, .peer = peer});
  };
  EXPECT_EQ(caller("127.0.0.1", "192.0.2.1"), "127.0.0.1");
  ASSERT_TRUE(config.proxies.Add("127.0.0.1").ok() &&
              config.proxies.Add("10.1.0.0/16").ok());
  EXPECT_EQ(caller("127.0.0.1", "192.0.2.1"), "192.0.2.1");
  EXPECT_EQ(caller("::ffff:127.0.0.1", "2001:db8::1"), "2001:db8::1");
  EXPECT_EQ(caller("127.0.0.1", "192.0.2.9, 192.0.2.1, 10.1.2.3"), "192.0.2.1");
  EXPECT_EQ(caller("10.2.0.1", "192.0.2.1"), "10.2.0.1");
  EXPECT_EQ(caller("127.0.0.1", "<junk>"), "127.0.0.1");
  EXPECT_EQ(caller("127.0.0.1", ""), "127.0.0.1");
}

}  // namespace
}  // namespace botarena::server
