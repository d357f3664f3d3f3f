#include <limits>

#include "client/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/viewer/panel.h"
#include "client/viewer/playback.h"
#include "client/viewer/reel.h"
#include "client/viewer/terminal.h"
#include "sdk/cpp/internal/interrupt.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/cpp/internal/report.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena::client {
namespace {

// How long the end of a match stays on the screen.
constexpr Duration kHoldTheEnd = std::chrono::seconds(2);
// Without a terminal, boards are printed no more often than this.
constexpr Duration kPrintInterval = std::chrono::milliseconds(500);

Picture DrawLive(const v1::Match& match, const v1::View& view) {
  Picture picture;
  picture.Write(0, 0,
                absl::StrCat(DescribeTitle(match), "   frame ", view.frame()));
  if (const absl::StatusOr<const Game*> game = FindGame(match.game());
      game.ok()) {
    picture.Paste(0, 2, DrawPanel(**game, match, view));
  }
  return picture;
}

double PaceOf(const v1::Match& match) {
  const absl::StatusOr<const Game*> game = FindGame(match.game());
  return game.ok() ? (*game)->facts().frames_per_second
                   : GameFacts().frames_per_second;
}

class Watch final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena watch --ladder frogger");
    flags.Text("MATCH", "", match_id_,
               "A match's id (the newest running match, on any ladder)");
    flags.Text("--ladder", "NAME", ladder_,
               "One match after another on this ladder");
    flags.Count("--matches", matches_, 1, std::numeric_limits<int>::max(),
                "Stop after so many");
    flags.Real("--speed", "FPS", speed_, Playback::kSlowest, Playback::kFastest,
               "Frames a second (the game's own pace)");
    DeclareServer(flags, server_);
    DeclareJson(flags, json_);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Client client, Client::Connect(server_));
    ARENA_RETURN_IF_ERROR(ChooseSubject(client));
    if (json_ || !Terminal::IsAvailable()) return PrintStream(client);

    absl::Status status;
    {
      Terminal terminal;
      for (; matches_ > 0 && !quit_ && status.ok(); --matches_)
        status = ShowOne(client, terminal);
    }
    // The screen is gone, so leave its last picture behind.
    if (last_.height() > 0) PrintPicture(last_);
    return status;
  }

 private:
  absl::Status ChooseSubject(const Client& client) {
    if (!ladder_.empty()) {
      request_.set_ladder(ladder_);
      return match_id_.empty() ? absl::OkStatus()
                               : Invalid("give MATCH or --ladder, not both");
    }
    if (match_id_.empty()) {
      v1::ListMatchesRequest running;
      running.set_live(true);
      ARENA_ASSIGN_OR_RETURN(const v1::MatchList list,
                             client.ListMatches(running));
      if (list.matches().empty()) {
        return absl::NotFoundError(
            "no match is running; --ladder NAME waits for one");
      }
      match_id_ = list.matches(0).id();
    }
    request_.set_match_id(match_id_);
    matches_ = 1;
    return absl::OkStatus();
  }

  absl::Status PrintStream(const Client& client) {
    v1::Match match;
    v1::View newest;
    Instant printed_at;
    const auto print = [&](const v1::WatchResponse& news) {
      if (news.has_began()) match = news.began();
      if (!news.views().empty()) newest = *news.views().rbegin();
      const bool is_due =
          !news.views().empty() && SteadyNow() > printed_at + kPrintInterval;
      if (is_due || news.has_ended()) {
        printed_at = SteadyNow();
        PrintPicture(DrawLive(match, newest));
        Print(news.has_ended() ? "\n" + DescribeMatch(news.ended()) : "");
      }
    };
    return client.Watch(
        request_,
        [&](const v1::WatchResponse& news) {
          json_ ? PrintMessageJson(news) : print(news);
          return !news.has_ended() || --matches_ > 0;
        },
        Interruption());
  }

  // Returns when the match has been shown, or the user has had enough of it.
  absl::Status ShowOne(const Client& client, Terminal& terminal) {
    const Reel reel(client, request_);
    Instant leave_at = kNever;
    if (playback_) playback_->Rewind();
    while (SteadyNow() < leave_at) {
      const Reel::Moment moment =
          reel.At(playback_ ? playback_->position() : 0);
      if (moment.end && !moment.end->ok()) return *moment.end;
      if (moment.match && !playback_)
        playback_.emplace(speed_ > 0 ? speed_ : PaceOf(*moment.match));
      const bool is_over =
          moment.end &&
          (!playback_ || playback_->position() >= moment.last_position);
      const bool lingers = !is_over || (playback_ && playback_->paused());
      leave_at =
          lingers ? kNever : std::min(leave_at, SteadyNow() + kHoldTheEnd);
      terminal.Show(DrawScreen(moment, is_over));

      const std::optional<int> key = terminal.ReadKey(kRedrawInterval);
      quit_ = key == 'q' || Interruption().stop_requested();
      if (quit_ || (key == 'n' && request_.has_ladder())) break;
      if (!playback_) continue;
      if (key) playback_->Press(*key, moment.last_position);
      playback_->Advance(SteadyNow(), moment.last_position);
    }
    return absl::OkStatus();
  }

  Picture DrawScreen(const Reel::Moment& moment, bool is_over) {
    Picture screen;
    if (!moment.match || !moment.view || !playback_) {
      screen.Write(0, 0, "Waiting for a match; q quits.");
      return screen;
    }
    screen = DrawLive(*moment.match, *moment.view);
    if (is_over) WriteBelow(screen, 1, DescribeMatch(*moment.match));
    last_ = screen;
    const int behind = moment.last_position - playback_->position();
    WriteBelow(screen, 1,
               absl::StrCat(playback_->Describe(), "   ",
                            behind > 1 ? Counted(behind, "frame") + " behind"
                            : is_over  ? "over"
                                       : "live"));
    WriteBelow(
        screen, 0,
        absl::StrCat(Playback::kKeys, request_.has_ladder() ? "   n next" : "",
                     "   q quit"),
        {Colour::kGrey});
    return screen;
  }

  std::string match_id_;
  std::string ladder_;
  int matches_ = std::numeric_limits<int>::max();
  double speed_ = 0;
  std::string server_;
  bool json_ = false;

  v1::WatchRequest request_;
  std::optional<Playback> playback_;
  Picture last_;
  bool quit_ = false;
};

}  // namespace

std::unique_ptr<Command> WatchCommand() { return std::make_unique<Watch>(); }

}  // namespace botarena::client
