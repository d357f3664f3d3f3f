// The port by itself, with small limits, against peers that misbehave.
#include "server/web/http_server.h"

#include <gmock/gmock.h>

#include <ctime>
#include <list>
#include <optional>

#include "server/support/shared.h"
#include "tests/support/http_peer.h"
#include "tests/support/spawn.h"

namespace botarena::server {
namespace {

using test::Await;
using test::HttpPeer;
using test::RequestText;
using ::testing::HasSubstr;

constexpr size_t kMostBodyBytes = 1 << 20;
constexpr size_t kLargeBytes = 16 << 20;
constexpr char kChunked[] = "Transfer-Encoding: chunked";
constexpr Duration kShortPatience = std::chrono::milliseconds(500);

// Echoes a body, apart from /large and the stream /events.
class HttpPort : public ::testing::Test {
 protected:
  ~HttpPort() override {
    server_->Stop();
    stream_.Set(nullptr);
  }

  void Start(const HttpLimits& limits = {.patience = std::chrono::hours(1)}) {
    server_ = test::Must(HttpServer::Listen({"127.0.0.1", 0}, {}, limits));
    server_->Serve([this](const HttpRequest& request, auto exchange) {
      if (request.path == "/large") return exchange->Respond({.body = large_});
      if (request.query == "where") {
        return exchange->Respond(
            {.body = Share(request.Header("host") + " " + request.path)});
      }
      if (request.path == "/events") {
        return exchange->Respond(
            {.on_stream = [this](auto stream) { stream_.Set(stream); }});
      }
      exchange->ReadBody(kMostBodyBytes, [exchange](std::string body) {
        exchange->Respond({.body = Share(std::move(body))});
      });
    });
  }

  int port() const { return server_->port(); }
  HttpServer::Counts counts() const { return server_->counts(); }

  test::HttpReply Answer(const std::string& request) const {
    HttpPeer peer(port());
    peer.Send(request);
    return peer.ReadReply();
  }

  // Tries again, since a busy host can make an honest peer seem slow.
  void ExpectServed() const {
    Await("an answer", [this] {
      HttpPeer peer(port());
      peer.Send(RequestText("POST /", {"Connection: close"}, "hello"));
      return peer.ReadToEnd().ends_with("hello");
    });
  }

  std::shared_ptr<EventStream> OpenStream(HttpPeer& peer) {
    peer.Send(RequestText("GET /events"));
    Await("the stream", [this] { return stream_.Get() != nullptr; });
    return stream_.Get();
  }

  const SharedText large_ = Share(std::string(kLargeBytes, 'x'));

 private:
  std::unique_ptr<HttpServer> server_;
  Shared<std::shared_ptr<EventStream>> stream_;
};

TEST_F(HttpPort, OneConnectionCarriesRequestsOfEveryFraming) {
  Start();
  HttpPeer peer(port());
  const std::string full(kMostBodyBytes, 'f');
  peer.Send(RequestText("POST /", {}, "one") + RequestText("HEAD /large") +
            RequestText("POST /", {kChunked}) +
            "1\r\nt\r\n2\r\nwo\r\n0\r\n\r\n" +
            RequestText("POST /",
                        {"Expect: 100-continue", "Content-Length: 1048576"}));
  EXPECT_EQ(peer.ReadReply().body, "one");
  EXPECT_EQ(peer.ReadHead().headers["content-length"], "16777216");
  EXPECT_EQ(peer.ReadReply().body, "two");
  EXPECT_EQ(peer.ReadReply().status, 100);
  peer.Send(full + "GET / HTTP/1.0\r\n\r\n");
  EXPECT_TRUE(peer.ReadReply().body == full);
  EXPECT_THAT(peer.ReadToEnd(), HasSubstr("200 OK"));
}

TEST_F(HttpPort, AnAbsoluteTargetNamesTheHostInPlaceOfTheHeader) {
  Start();
  EXPECT_EQ(Answer(RequestText("GET HTTP://arena:80/a/b?where")).body,
            "arena:80 /a/b");
  EXPECT_EQ(Answer(RequestText("GET https://arena?where")).body, "arena /");
  EXPECT_EQ(Answer(RequestText("GET //arena?where")).body, "localhost //arena");
}

TEST_F(HttpPort, EveryResponseIsDated) {
  Start();
  for (const char* line : {"GET /", "GET nowhere"}) {
    const std::time_t before = std::time(nullptr);
    const std::string date = Answer(RequestText(line)).headers["date"];
    std::tm parts = {};
    ASSERT_STREQ(strptime(date.c_str(), "%a, %d %b %Y %T GMT", &parts), "");
    EXPECT_GE(timegm(&parts), before);
    EXPECT_LE(timegm(&parts), std::time(nullptr));
  }
}

TEST_F(HttpPort, APeerMayPauseBetweenRequestsButNotWithinOne) {
  Start({.patience = kShortPatience});
  std::optional<HttpPeer> thinker;
  Await("a first answer", [&] {
    return thinker.emplace(port()).Send(RequestText("GET /")) &&
           thinker->Receive();
  });
  thinker->ReadReply();
  // Each is dropped after the patience.
  for (int i = 0; i < 2; ++i) HttpPeer(port()).ReadToEnd();
  thinker->Send(RequestText("POST /", {}, "move"));
  EXPECT_EQ(thinker->ReadReply().body, "move");
  thinker->Send("GET / HT");
  EXPECT_EQ(thinker->ReadToEnd(), "");
}

TEST_F(HttpPort, AnIdlePeerIsDroppedInTheEnd) {
  Start({.patience = kShortPatience, .idle = 2 * kShortPatience});
  HttpPeer idler(port());
  idler.Send(RequestText("GET /"));
  idler.ReadToEnd();
  EXPECT_EQ(counts().dropped, 1);
}

TEST_F(HttpPort, WhatIsOversizedIsRefusedBeforeItHasAllArrived) {
  Start();
  const test::HttpReply announced =
      Answer(RequestText("POST /", {"Content-Length: 1048577"}));
  EXPECT_EQ(announced.status, 413);
  EXPECT_THAT(announced.body, HasSubstr("up to 1 MiB"));
  EXPECT_EQ(Answer(RequestText("POST /", {}, *large_)).status, 413);
  const std::string half = "80000\r\n" + large_->substr(0, 1 << 19) + "\r\n";
  EXPECT_EQ(
      Answer(RequestText("POST /", {kChunked}) + half + half + "1\r\nx").status,
      413);
  const std::string endless(100'000, 'a');
  EXPECT_EQ(Answer("GET /" + endless).status, 431);
  EXPECT_EQ(Answer("GET / HTTP/1.1\r\nCookie: " + endless).status, 431);
  EXPECT_EQ(Answer(RequestText("POST /", {kChunked}) + "1;" + endless).status,
            400);
  std::string many = "GET / HTTP/1.1\r\n";
  for (int i = 0; i < 10'000; ++i) many += "A: b\r\n";
  EXPECT_EQ(Answer(many).status, 431);
  ExpectServed();
}

TEST_F(HttpPort, WhatIsMalformedIsRefusedAndNothingAfterItIsServed) {
  Start();
  for (const std::string& request : {
           std::string("\x16\x03\x01 hello\r\n\r\n"),
           std::string("GET /\r\n\r\n"),
           std::string("GET / HTTP/9.9\r\n\r\n"),
           RequestText("GET nowhere"),
           RequestText("GET http:///"),
           RequestText("GET http://ann@localhost/"),
           RequestText("GET /", {"No colon"}),
           RequestText("POST /", {"Content-Length: -1"}),
           RequestText("POST /", {"Content-Length: 99999999999999999999"}),
           RequestText("POST /", {"Content-Length: 1"}, "ab"),
           RequestText("POST /", {kChunked}, "0\r\n\r\n"),
           RequestText("POST /", {"Transfer-Encoding: gzip"}, "ab"),
           RequestText("POST /", {kChunked}) + "xyz\r\n",
       }) {
    HttpPeer peer(port());
    peer.Send(request + RequestText("GET /"));
    EXPECT_EQ(peer.ReadReply().status, 400) << request;
    EXPECT_EQ(peer.ReadToEnd(), "") << request;
  }
  ExpectServed();
}

TEST_F(HttpPort, ARequestThatTricklesForEverIsDroppedWhileOthersAreServed) {
  Start({.patience = kShortPatience});
  const std::pair<std::string, std::string> trickles[] = {
      {"GET / HTTP/1.1\r\nSlow: ", "a"},
      {RequestText("POST /", {"Content-Length: 1000000"}), "a"},
      {RequestText("POST /", {kChunked}), "1\r\na\r\n"}};
  for (const auto& [opening, drop] : trickles) {
    const int64_t before = counts().dropped;
    HttpPeer slow(port());
    slow.Send(opening);
    Await("the drop", [&, drop = drop] {
      ExpectServed();
      return !slow.Send(drop);
    });
    EXPECT_EQ(slow.ReadToEnd(), "");
    EXPECT_GT(counts().dropped, before);
  }
}

TEST_F(HttpPort, APeerThatSaysNothingOrReadsNothingIsDropped) {
  Start({.patience = kShortPatience});
  HttpPeer silent(port());
  HttpPeer deaf(port(), /*stalls=*/true);
  deaf.Send(RequestText("GET /large"));
  HttpPeer spectator(port(), /*stalls=*/true);
  const std::shared_ptr<EventStream> stream = OpenStream(spectator);
  stream->Send(large_);
  Await("the drops", [&] { return counts().dropped == 3; });
  EXPECT_TRUE(stream->gone());
  EXPECT_EQ(silent.ReadToEnd(), "");
}

TEST_F(HttpPort, ANewcomerTakesThePlaceOfAnIdlerAndNotOfASpectator) {
  Start({.connections = 8, .patience = std::chrono::hours(1)});
  HttpPeer spectator(port());
  const std::shared_ptr<EventStream> stream = OpenStream(spectator);
  std::list<HttpPeer> idlers;
  for (int i = 0; i < 50; ++i) idlers.emplace_back(port());
  EXPECT_EQ(Answer(RequestText("POST /", {}, "hello")).body, "hello");
  EXPECT_LE(counts().connections, 8);
  EXPECT_EQ(idlers.front().ReadToEnd(), "");

  stream->Send(Share("data: news\n\n"));
  stream->End();
  spectator.ReadHead();
  EXPECT_EQ(spectator.ReadEvent(), "news");
  EXPECT_EQ(spectator.ReadEvent(), std::nullopt);
}

TEST_F(HttpPort, SlowPeersCannotKeepTheMemoryForLargeBodiesFromOthers) {
  Start({.patience = std::chrono::hours(1), .held_bytes = 2 * kLargeBytes});
  std::list<HttpPeer> slow;
  for (int i = 0; i < 2; ++i) {
    slow.emplace_back(port(), /*stalls=*/true).Send(RequestText("GET /large"));
    ASSERT_EQ(slow.back().ReadHead().status, 200);
  }
  const std::string upload(kMostBodyBytes, 'u');
  EXPECT_TRUE(Answer(RequestText("POST /", {}, upload)).body == upload);
  EXPECT_EQ(Answer(RequestText("GET /large")).body.size(), kLargeBytes);
  EXPECT_EQ(counts().dropped, 1);
}

}  // namespace
}  // namespace botarena::server
