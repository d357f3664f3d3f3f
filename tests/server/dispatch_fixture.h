// Uploads in the engine, on cores that the tests play the part of.
#pragma once

#include <deque>

#include "server/api/uploads/uploads.h"
#include "server/ranking/leaderboards.h"
#include "server/store/matches.h"
#include "server/store/submissions.h"
#include "tests/server/engine_fixture.h"
#include "tests/server/uploading.h"
#include "tests/support/spawn.h"

namespace botarena::server {

inline constexpr char kTwelveEach[] = "workers.most_matches = 12\n";

// Runs the built-in bot that the last word of a recipe's `run` names. Two more
// are "crasher", and "voider", whose sandbox is killed whenever it is asked.
struct FakeWorker {
  work::Report Follow(const work::Order& order) {
    work::Report report;
    if (!fault.empty() && !order.has_end()) {
      if (order.has_turn()) return report;
      ++faults;
      order.has_build() ? report.mutable_built()->set_fault(fault)
                        : report.set_fault(fault);
      return report;
    }
    if (order.has_build()) report.mutable_built()->set_succeeded(true);
    if (order.has_end()) report.mutable_ended();
    for (const auto& seat : order.match().seats()) {
      EXPECT_TRUE(worker->toolbox->Has(ToolsToRun(seat.recipe())));
      const std::string& run = seat.recipe().run();
      const std::string& name = names[seat.seat_id()] =
          run.substr(run.rfind(':') + 1);
      if (name == "crasher" || name == "voider") continue;
      const Game& game = *Must(FindGame(order.match().game()));
      bots[seat.seat_id()] =
          Must(FindBuiltinBot(game, kBuiltinPrefix + name))->make();
    }
    for (const v1::Start& start : order.turn().starts()) {
      const std::string& name = names.at(start.seat_id());
      if (name == "voider") {
        report.set_fault("its sandbox was killed");
        report.set_suspect_seat_id(start.seat_id());
        return report;
      }
      work::Report::Answer& answer = *report.mutable_answers()->add_answers();
      answer.set_seat_id(start.seat_id());
      if (name != "crasher") {
        bots.at(start.seat_id())->Begin(start);
        continue;
      }
      *answer.mutable_move() = Resign("it exited", v1::OUTCOME_CRASHED);
      answer.mutable_move()->set_log("No module named 'numpyy'\n");
    }
    for (const v1::Frame& frame : order.turn().frames()) {
      work::Report::Answer& answer = *report.mutable_answers()->add_answers();
      answer.set_seat_id(frame.seat_id());
      answer.set_think_us(think.count());
      *answer.mutable_move() = bots.at(frame.seat_id())->Play(frame);
      answer.mutable_move()->set_frame(frame.number());
    }
    return report;
  }

  bool HasFrame() const {
    return !orders.empty() && orders[0].turn().frames_size() > 0;
  }

  std::shared_ptr<WorkerHandle> worker;
  std::deque<work::Order> orders;
  std::map<uint32_t, std::unique_ptr<Bot>> bots;
  std::map<uint32_t, std::string> names;
  Duration think = std::chrono::milliseconds(1);
  // While it is set, every job fails for this reason.
  std::string fault;
  int faults = 0;
  // It follows no order for which this is true.
  std::function<bool(const FakeWorker&)> holds = [](const FakeWorker&) {
    return false;
  };
  bool hung_up = false;
};

class DispatchTest : public EngineTest {
 protected:
  FakeWorker& AddWorker(const std::string& name, const Tools& tools = {}) {
    FakeWorker& hand = workers_.emplace_back();
    hand.worker = std::make_shared<WorkerHandle>(
        name,
        [&hand](work::Order order) { hand.orders.push_back(std::move(order)); },
        [&hand] { hand.hung_up = true; });
    hand.worker->toolbox = std::make_shared<Toolbox>(tools);
    engine_->workers().Add(hand.worker);
    return hand;
  }

  // Its account is its name up to a '-'. With a `tool`, only a worker that has
  // that can run it. Returns the version.
  std::string Submit(const std::string& name, const std::string& ladder,
                     const std::string& builtin, const std::string& tool = "",
                     bool activated = false) {
    const std::string version = NewId();
    Must(services_->store->WriteAndWait([&](Sql& sql) {
      Must(AddToken(sql, name.substr(0, name.find('-')), version));
      work::Recipe recipe;
      recipe.set_run(tool + " builtin:" + builtin);
      recipe.set_protocol("json");
      Must(AddSubmission(sql, ladder, {},
                         {Must(Authenticate(sql, version)), name, version,
                          v1::ENTRY_UPLOAD, 0, by_owner_},
                         recipe, "source"));
      if (activated) ActivateAtOnce(sql, version);
      return absl::OkStatus();
    }));
    return version;
  }

  // The same, and it is already built and tried.
  std::string Upload(const std::string& name, const std::string& ladder,
                     const std::string& builtin, const std::string& tool = "") {
    return Submit(name, ladder, builtin, tool, /*activated=*/true);
  }

  int64_t OwnerOf(const std::string& version) {
    return Must(Authenticate(*services_->store, version));
  }

  Uploads Desk() {
    return {services_->config, *services_->store, services_->ratings};
  }

  v1::Submission Status(const std::string& version) {
    return Must(Desk().Get(OwnerOf(version), version));
  }

  void RunUntilState(const std::string& version, v1::Submission::State state) {
    RunUntil([&] { return Status(version).state() == state; });
  }

  // Lets rests and back-offs pass, while the cores keep their leases.
  void HurryUntil(const std::function<bool()>& done) {
    RunUntil([&] {
      for (const FakeWorker& hand : workers_)
        engine_->workers().PostReport(hand.worker, {});
      engine_->mailbox().Drain();
      clock_.Advance(std::chrono::milliseconds(100));
      return done();
    });
  }

  v1::Ladder Described(const std::string& ladder) {
    return LadderNamed(ladder).Describe();
  }

  void HurryUntilFrozen(const std::string& ladder) {
    HurryUntil([&] { return Described(ladder).closing_round().frozen(); });
  }

  void Withdraw(const std::string& ladder, const std::string& bot) {
    Must(services_->store->WriteAndWait(
        [&](Sql& sql) { return SetWithdrawn(sql, ladder, bot, true); }));
  }

  void Turn() override {
    EngineTest::Turn();
    for (FakeWorker& hand : workers_) {
      if (hand.orders.empty() || hand.holds(hand)) continue;
      engine_->workers().PostReport(hand.worker, hand.Follow(hand.orders[0]));
      hand.orders.pop_front();
    }
  }

  // Oldest first.
  std::vector<StoredMatch> Matches() {
    auto matches = Must(ListMatches(
        *services_->store,
        {.before_serial = std::numeric_limits<int64_t>::max(), .limit = 1000}));
    std::ranges::reverse(matches);
    return matches;
  }

  void RunUntilStored(size_t count) {
    RunUntil([&] {
      for (int i = 0; i < 100; ++i) Turn();
      return Matches().size() >= count;
    });
  }

  // Leaves the hand with a frame that it has not answered.
  void HoldAtAFrame(FakeWorker& hand) {
    hand.holds = &FakeWorker::HasFrame;
    RunUntil([&] { return hand.HasFrame(); });
  }

  const Ladder& LadderNamed(const std::string& name) {
    return *Must(services_->config.ladders->Find(name));
  }

  v1::Leaderboard Board(const std::string& ladder) {
    return Must(ReadLeaderboard(*services_->store, services_->ratings,
                                LadderNamed(ladder), {}));
  }

  // By name.
  std::map<std::string, int> RatedMatches(const std::string& ladder) {
    std::map<std::string, int> counts;
    const v1::Leaderboard board = Board(ladder);
    for (const v1::Standing& entry : board.entries()) {
      counts[entry.bot()] = entry.matches();
    }
    return counts;
  }

  void Close(const std::string& ladder) {
    Must(services_->store->WriteAndWait([&](Sql& sql) {
      return CloseRound(sql, Must(ReadRoundState(sql, ladder)).round_id, 1,
                        ClosedBy::kOrganiser);
    }));
    test::Await("the closing", [&] { return LadderNamed(ladder).IsClosed(); });
  }

  // Whether uploads come from the server's own user.
  bool by_owner_ = true;
  std::list<FakeWorker> workers_;
};

}  // namespace botarena::server
