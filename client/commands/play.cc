#include <algorithm>
#include <deque>
#include <mutex>
#include <thread>

#include "absl/strings/match.h"
#include "client/commands/command.h"
#include "client/support/bot_spec.h"
#include "client/support/failures.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "sdk/base/clock.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/base/version.h"
#include "sdk/cli/interrupt.h"
#include "sdk/cli/join_flags.h"
#include "sdk/cli/program_files.h"
#include "sdk/cli/report.h"
#include "sdk/cpp/play.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

constexpr Duration kLongestWaitForPars = std::chrono::seconds(10);
constexpr Duration kParPollInterval = std::chrono::milliseconds(20);
// Only the newest pars are awaited, since the server computes them in order.
constexpr size_t kMostParsAwaited = 16;

// Splits a join into joins of one match at a time, for programs: each is waited
// for on a thread of its own, so that none runs down another's clock.
std::vector<v1::Join> SplitJoin(const v1::Join& whole) {
  const bool endless = whole.matches() < 0;
  const int streams =
      endless ? whole.parallel() : std::min(whole.parallel(), whole.matches());
  std::vector<v1::Join> joins(streams, whole);
  auto seed = static_cast<uint64_t>(whole.practice().seed());
  for (int i = 0; i < streams; ++i) {
    v1::Join& join = joins[i];
    join.set_parallel(1);
    if (!endless)
      join.set_matches(whole.matches() / streams +
                       (i < whole.matches() % streams));
    if (whole.practice().has_seed())
      join.mutable_practice()->set_seed(static_cast<int64_t>(seed));
    seed += static_cast<uint32_t>(join.matches());
  }
  return joins;
}

// Prints the last words of a bot that fails, which the server only stores.
class NotingBot final : public Bot {
 public:
  explicit NotingBot(std::unique_ptr<Bot> bot) : bot_(std::move(bot)) {}

  bool has_handshake() const override { return bot_->has_handshake(); }
  std::optional<v1::Move> Begin(const v1::Start& start) override {
    std::optional<v1::Move> resignation = bot_->Begin(start);
    if (resignation) NoteLog("bot", resignation->log());
    return resignation;
  }
  v1::Move Play(const v1::Frame& frame) override {
    v1::Move move = bot_->Play(frame);
    if (move.has_resign()) NoteLog("bot", move.log());
    return move;
  }

 private:
  std::unique_ptr<Bot> bot_;
};

class PlayCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena play frogger --name me --matches 10");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.RequiredText("--name", "NAME", join_.name, "The name to play under");
    flags.Text("--bot", "BOT", spec_,
               absl::StrCat(kBotHelp, " (", kReferenceBot, ")"));
    DeclareServer(flags);
    DeclareJson(flags);
    join_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(Client client, Connect());
    ARENA_ASSIGN_OR_RETURN(const v1::Ladder ladder,
                           FindLadder(client, ladder_));
    ARENA_ASSIGN_OR_RETURN(const SharedGame game,
                           GameNamed(ladder.game(), ladder.own_game()));
    if (ladder.has_own_game() &&
        absl::StartsWithIgnoreCase(spec_, kBuiltinPrefix)) {
      return Invalid("the bots of ", ladder.game(),
                     " run only on its server; give --bot COMMAND");
    }
    ARENA_ASSIGN_OR_RETURN(const BotSpec bot,
                           ParseBot(*game, spec_, stop_.get_token()));
    const bool is_program = !bot.words.empty();
    if (join_.version.empty()) {
      join_.version = is_program ? HashOfProgram(bot.words)
                                 : absl::StrCat(bot.seat.name, "@", Version());
    }
    ARENA_ASSIGN_OR_RETURN(v1::Join join, join_.ToJoin(ladder));
    join.set_without_handshake(!bot.seat.make()->has_handshake());
    ARENA_RETURN_IF_ERROR(client.SignIn());
    if (!join_.room.empty()) ShowProgress("waiting for the room to fill");

    const std::stop_callback on_interrupt(Interruption(),
                                          [this] { stop_.request_stop(); });
    const BotFactory noting = [&bot] {
      return std::make_unique<NotingBot>(bot.seat.make());
    };
    const std::vector<v1::Join> joins =
        is_program ? SplitJoin(join) : std::vector{join};
    std::vector<absl::Status> statuses(joins.size());
    {
      std::vector<std::jthread> threads(joins.size());
      for (size_t i = 0; i < joins.size(); ++i) {
        threads[i] = std::jthread([&, i] {
          statuses[i] = Play(client, is_program ? noting : bot.seat.make,
                             OptionsFor(joins[i]));
        });
      }
    }
    ClearProgress();
    ARENA_RETURN_IF_ERROR(false_start_);
    for (const absl::Status& status : statuses) ARENA_RETURN_IF_ERROR(status);
    const bool gets_par = ladder.scale() == v1::SCALE_PERCENT_OF_PAR &&
                          (join_.with_par || !join_.practice);
    if (gets_par) AwaitPars(client);
    return absl::OkStatus();
  }

 private:
  // A match can end before its par is known, and only then does it count. This
  // lets a leaderboard that is asked for next show it.
  void AwaitPars(const Client& client) const {
    const Instant deadline = SteadyNow() + kLongestWaitForPars;
    for (const std::string& id : without_par_) {
      while (SteadyNow() < deadline && !Interruption().stop_requested()) {
        const absl::StatusOr<v1::Match> match = client.GetMatch(id);
        if (!match.ok()) break;
        if (match->has_par()) {
          if (!json() && join_.with_par)
            Print(Printable(id), "  ", DescribePar(*match));
          break;
        }
        ShowProgress("waiting for par");
        std::this_thread::sleep_for(kParPollInterval);
      }
    }
    ClearProgress();
  }

  PlayOptions OptionsFor(const v1::Join& join) {
    return {
        .join = join,
        .on_start =
            [](const v1::Start& start) {
              ShowProgress("playing; see it with: arena watch " +
                           Printable(start.match_id()));
            },
        .on_result =
            [this, last_id = std::string()](const v1::Result& result) mutable {
              // A bot that holds several seats has a result for each.
              if (std::exchange(last_id, result.match().id()) !=
                  result.match().id())
                Report(result);
            },
        .on_notice = Note,
        .stop = stop_.get_token()};
  }

  void Report(const v1::Result& result) {
    const v1::Match& match = result.match();
    const std::lock_guard lock(mutex_);
    if (!match.has_par() && !IsVoid(match)) {
      without_par_.push_back(match.id());
      if (without_par_.size() > kMostParsAwaited) without_par_.pop_front();
    }
    if (json()) {
      PrintMatchJson(match, result.seat());
    } else {
      Print(Printable(match.id()), "  ", DescribeMatch(match));
    }
    if (++played_ == join_.matches || result.seat() < 0 ||
        result.seat() >= match.seats_size())
      return;
    const v1::SeatResult& own = match.seats(result.seat());
    false_start_.Update(failures_.Add(own, /*has_moved=*/own.frame() > 1));
    if (!false_start_.ok()) stop_.request_stop();
  }

  std::string ladder_;
  std::string spec_ = kReferenceBot;
  JoinFlags join_;

  std::stop_source stop_;

  // Guards the rest during play.
  std::mutex mutex_;
  // The newest matches that ended without a par.
  std::deque<std::string> without_par_;
  int played_ = 0;
  FailureWatch failures_;
  absl::Status false_start_;
};

}  // namespace

void AddPlayCommand(CommandList& commands) {
  commands.Add<PlayCommand>(
      "play", "Play on a server; by default with the reference bot");
}

}  // namespace botarena::client
