#include "tests/e2e/test_arena.h"

#include "server/server.h"

namespace botarena::test {

TestArena::TestArena(const std::string& config,
                     std::optional<int64_t> only_seed)
    : only_seed_(only_seed) {
  Restart(config);
}

TestArena::~TestArena() = default;

void TestArena::Stop() { server_.reset(); }

void TestArena::Restart(const std::string& config) {
  Stop();
  server::SetLogThreshold(server::Severity::kWarning);
  const server::Flags flags = {
      .config = folder_.Write("arena.toml", "house_matches = 0\n" + config),
      .listen = "127.0.0.1:0",
      .db = database_};
  server::Config loaded = Must(server::LoadConfig(flags));
  if (only_seed_) loaded.draw_seed = [seed = *only_seed_] { return seed; };
  server_ = Must(server::Server::Start(loaded, clock_));
}

void TestArena::Pass(Duration time) {
  clock_.Advance(time);
  clock_.AwaitTick();
}

int TestArena::port() const { return server_->address().port; }

Client TestArena::Anonymous() const {
  return Must(Client::Connect(Endpoint{server_->address()}));
}

Client TestArena::NewAccount() const {
  Client client = Anonymous();
  client.set_token(Must(client.Register()).token());
  return client;
}

v1::Join JoinAs(const std::string& bot, const std::string& ladder) {
  v1::Join join;
  join.set_ladder(ladder);
  join.set_bot(bot);
  return join;
}

v1::WatchRequest MatchCalled(const std::string& id) {
  v1::WatchRequest request;
  request.set_match_id(id);
  return request;
}

BotFactory Builtin(const std::string& game, const std::string& name) {
  return Must(FindBuiltinBot(*Must(FindGame(game)), kBuiltinPrefix + name))
      ->make;
}

v1::Leaderboard LeaderboardOf(const Client& client, const std::string& ladder) {
  v1::GetLeaderboardRequest request;
  request.set_ladder(ladder);
  return Must(client.GetLeaderboard(request));
}

std::vector<v1::Match> PlayAll(const Client& client, const v1::Join& join,
                               const BotFactory& bots) {
  std::vector<v1::Match> matches;
  Must(Play(client, bots,
            {.join = join, .on_result = [&](const v1::Result& result) {
               matches.push_back(result.match());
             }}));
  return matches;
}

RawBot::RawBot(const Client& client, const v1::Join& join)
    : stream_(client.OpenPlayStream()) {
  v1::PlayRequest request;
  *request.mutable_join() = join;
  Send(request);
}

RawBot::RawBot(const Client& client, const RawBot& dropped,
               int results_received)
    : stream_(client.OpenPlayStream()) {
  v1::PlayRequest request;
  request.mutable_resume()->set_resume_token(dropped.resume_token_);
  request.mutable_resume()->set_results_received(results_received);
  Send(request);
}

template <typename Item>
Item RawBot::Next(std::deque<Item>& items) {
  while (items.empty()) {
    if (!Read())
      throw std::runtime_error("the stream ended: " +
                               stream_->Finish().ToString());
  }
  Item item = std::move(items.front());
  items.pop_front();
  return item;
}

v1::Start RawBot::NextStart() { return Next(starts_); }
v1::Frame RawBot::NextFrame() { return Next(frames_); }
v1::DroppedMove RawBot::NextDropped() { return Next(dropped_); }
v1::Match RawBot::NextResult() { return Next(results_).match(); }

absl::Status RawBot::Finish() {
  while (Read()) {
  }
  return stream_->Finish();
}

v1::Start RawBot::GetReady() {
  v1::Start start = NextStart();
  v1::PlayRequest request;
  request.add_ready()->set_seat_id(start.seat_id());
  Send(request);
  return start;
}

bool RawBot::Send(const v1::PlayRequest& request) {
  return stream_->Write(request);
}

bool RawBot::Answer(const v1::Frame& frame, v1::Move move) {
  move.set_seat_id(frame.seat_id());
  move.set_frame(frame.number());
  v1::PlayRequest request;
  *request.add_moves() = std::move(move);
  return Send(request);
}

bool RawBot::Stay(const v1::Frame& frame) {
  v1::Move move;
  move.mutable_frogger()->set_hop(v1::frogger::STAY);
  return Answer(frame, move);
}

v1::Match RawBot::StayToTheEnd(v1::Frame frame) {
  for (; Stay(frame) && frame.number() < 50; frame = NextFrame()) {
  }
  return NextResult();
}

bool RawBot::Read() {
  v1::PlayResponse response;
  if (!stream_->Read(response)) return false;
  if (!response.resume_token().empty()) resume_token_ = response.resume_token();
  farewell_ = response.farewell();
  const auto append = [](auto& to, const auto& from) {
    to.insert(to.end(), from.begin(), from.end());
  };
  append(starts_, response.starts());
  append(frames_, response.frames());
  append(dropped_, response.dropped());
  append(results_, response.results());
  return true;
}

}  // namespace botarena::test
