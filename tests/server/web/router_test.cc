// The order in which the router gives work its turn.
#include "server/web/router.h"

#include <gmock/gmock.h>

#include <list>

#include "server/support/pause.h"
#include "tests/support/http_peer.h"
#include "tests/support/spawn.h"

namespace botarena::server {
namespace {

using ::testing::ElementsAre;

// GET /work/N has the weight N. That of 1,000,000 goes on until it is
// abandoned.
class WeighedWork : public ::testing::Test {
 protected:
  static constexpr int kEndless = 1'000'000;

  WeighedWork() {
    server_->Serve([this](HttpRequest request, auto exchange) {
      router_.Serve(std::move(request), std::move(exchange));
    });
  }
  ~WeighedWork() override { server_->Stop(); }

  // Returns once the request has been weighed.
  test::HttpPeer& Request(int weight) {
    test::HttpPeer& peer = peers_.emplace_back(server_->port());
    const int before = weighed_;
    peer.Send(test::RequestText(absl::StrCat("GET /work/", weight)));
    test::Await("the weighing", [&] { return weighed_ > before; });
    return peer;
  }

  void OccupyTheLongLane() {
    Request(kEndless);
    Request(kEndless);
    test::Await("two at work", [this] { return Begun().size() == 2; });
  }

  void AwaitConnections(int count) {
    test::Await("the hang-ups",
                [&] { return server_->counts().connections == count; });
  }

  std::vector<int> Begun() {
    const std::lock_guard lock(mutex_);
    return begun_;
  }

  // Runs before the router waits for its threads, even if a test has failed.
  void TearDown() override {
    peers_.clear();
    AwaitConnections(0);
  }

  std::list<test::HttpPeer> peers_;

 private:
  HttpResponse Work(const Call& call) {
    const int weight = std::stoi(call.names.at("weight"));
    {
      const std::lock_guard lock(mutex_);
      begun_.push_back(weight);
    }
    if (weight == kEndless) Pause(call.abandoned, std::chrono::hours(1));
    return {};
  }

  std::atomic<int> weighed_ = 0;
  std::mutex mutex_;
  std::vector<int> begun_;
  const Config config_ = {.http = Address{"127.0.0.1", 0}};
  const std::unique_ptr<HttpServer> server_ =
      test::Must(HttpServer::Listen(*config_.http, {}));
  Router router_{config_,
                 {{.method = "GET",
                   .path = "/work/{weight}",
                   .answer = [this](const Call& call) { return Work(call); },
                   .pool = RoutePool::kReplays,
                   .estimate_cost =
                       [this](const Call& call) {
                         ++weighed_;
                         return std::stoi(call.names.at("weight"));
                       }}},
                 {}};
};

TEST_F(WeighedWork, ShortWorkPassesLongAndLongWorkGoesLightestFirst) {
  OccupyTheLongLane();
  test::HttpPeer& heavy = Request(30'000);
  Request(2000);
  EXPECT_EQ(Request(15).ReadReply().status, 200);
  peers_.pop_front();
  EXPECT_EQ(heavy.ReadReply().status, 200);
  EXPECT_THAT(Begun(), ElementsAre(kEndless, kEndless, 15, 2000, 30'000));
}

TEST_F(WeighedWork, WorkWhoseCallerHasLeftIsStoppedOrNeverBegun) {
  OccupyTheLongLane();
  for (int i = 0; i < 14; ++i) Request(30'000);
  peers_.erase(std::next(peers_.begin(), 2), peers_.end());
  AwaitConnections(2);
  peers_.clear();
  EXPECT_EQ(Request(40'000).ReadReply().status, 200);
  EXPECT_THAT(Begun(), ElementsAre(kEndless, kEndless, 40'000));
}

}  // namespace
}  // namespace botarena::server
