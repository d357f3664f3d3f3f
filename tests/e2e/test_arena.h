// A server in this process, on a real socket and a fake clock, and a bot whose
// every message a test writes itself.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "sdk/cpp/client.h"
#include "sdk/cpp/play.h"
#include "tests/support/fake_clock.h"
#include "tests/support/postgres.h"

namespace botarena::server {
class Server;
}

namespace botarena::test {

// The ladder "short": 50 frames of Frogger.
inline constexpr char kShortLadder[] = R"(
[[ladder]]
name = "short"
game = "frogger"
options = { length = 50 }
)";

class TestArena {
 public:
  // `config` is TOML. The house plays no baselines.
  explicit TestArena(const std::string& config = kShortLadder,
                     std::optional<int64_t> only_seed = {});
  ~TestArena();

  void Stop();
  // On the same database.
  void Restart(const std::string& config);

  FakeClock& clock() { return clock_; }
  // Moves the clock, and lets the server notice.
  void Pass(Duration time);
  int port() const;

  Client Anonymous() const;
  Client NewAccount() const;

 private:
  const std::optional<int64_t> only_seed_;
  TemporaryFolder folder_;
  const std::string database_ = NewDatabase(folder_);
  FakeClock clock_;
  std::unique_ptr<server::Server> server_;
};

v1::Join JoinAs(const std::string& bot, const std::string& ladder = "short");
v1::WatchRequest MatchCalled(const std::string& id);
BotFactory Builtin(const std::string& game, const std::string& name);
v1::Leaderboard LeaderboardOf(const Client& client, const std::string& ladder);

// Plays through the SDK, and returns the matches as they ended.
std::vector<v1::Match> PlayAll(const Client& client, const v1::Join& join,
                               const BotFactory& bots = Builtin("frogger",
                                                                "solver"));

// Each Next waits for one item, and throws if the stream ends first.
class RawBot {
 public:
  RawBot(const Client& client, const v1::Join& join);
  // Resumes `dropped`.
  RawBot(const Client& client, const RawBot& dropped, int results_received = 0);

  v1::Start NextStart();
  v1::Frame NextFrame();
  v1::DroppedMove NextDropped();
  v1::Match NextResult();
  // Reads to the end of the stream.
  absl::Status Finish();
  const std::string& farewell() const { return farewell_; }

  // Answers the next start.
  v1::Start GetReady();
  // False if the stream has ended.
  bool Send(const v1::PlayRequest& request);
  bool Answer(const v1::Frame& frame, v1::Move move);
  // A Frogger frog stays in its safe zone.
  bool Stay(const v1::Frame& frame);
  // Stays for the rest of a match of "short" from `frame` on.
  v1::Match StayToTheEnd(v1::Frame frame);
  void HangUp() { stream_->Cancel(); }

 private:
  bool Read();
  template <typename Item>
  Item Next(std::deque<Item>& items);

  std::unique_ptr<PlayStream> stream_;
  std::string resume_token_;
  std::string farewell_;
  std::deque<v1::Start> starts_;
  std::deque<v1::Frame> frames_;
  std::deque<v1::DroppedMove> dropped_;
  std::deque<v1::Result> results_;
};

}  // namespace botarena::test
