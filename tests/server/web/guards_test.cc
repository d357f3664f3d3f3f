// What a test's own port, which is on loopback, cannot show.
#include "server/web/guards.h"

#include <gmock/gmock.h>

namespace botarena::server {
namespace {

HttpRequest PostTo(const std::string& host, bool from_loopback) {
  return {.method = "POST",
          .headers = {{"host", host}},
          .from_loopback = from_loopback};
}

TEST(Guards, AnOpenSiteTakesPostsFromItsOwnPagesAlone) {
  const Config config = {.http = Address{"0.0.0.0", 7421}};
  HttpRequest request = PostTo("arena.example:7421", false);
  request.headers["origin"] = "http://Arena.example:7421";
  EXPECT_TRUE(CheckOrigin(config, request).ok());
  request.headers["origin"] = "http://arena.example:8000";
  EXPECT_FALSE(CheckOrigin(config, request).ok());
}

TEST(Guards, AnArenaOnLoopbackRegistersOnlyItsOwnHostThoughItsSiteIsOpen) {
  Config config = {.listen = {"127.0.0.1", 7420},
                   .http = Address{"0.0.0.0", 7421}};
  EXPECT_TRUE(CheckMayRegister(config, PostTo("localhost", true)).ok());
  EXPECT_FALSE(CheckMayRegister(config, PostTo("localhost", false)).ok());
  EXPECT_FALSE(CheckMayRegister(config, PostTo("other.example", true)).ok());
  config.listen.host = "0.0.0.0";
  EXPECT_TRUE(CheckMayRegister(config, PostTo("arena.example", false)).ok());
}

}  // namespace
}  // namespace botarena::server
