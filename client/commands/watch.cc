
#include "client/commands/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/viewer/live_match.h"
#include "client/viewer/panel.h"
#include "client/viewer/playback.h"
#include "client/viewer/terminal.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/interrupt.h"
#include "sdk/cli/report.h"

namespace botarena::client {
namespace {

// How long the end of a match stays on the screen.
constexpr Duration kFinalViewTime = std::chrono::seconds(2);
// Without a terminal, boards are printed no more often than this.
constexpr Duration kPrintInterval = std::chrono::milliseconds(500);

// Null if this release does not know the game.
SharedGame GameOf(const v1::Match& match) {
  v1::GameInfo own;
  own.set_name(match.game());
  own.set_version(match.game_version());
  return GameNamed(match.game(), own).value_or(nullptr);
}

Picture DrawLive(const v1::Match& match, const v1::View& view) {
  Picture picture;
  picture.Write(0, 0,
                absl::StrCat(DescribeTitle(match), "   frame ", view.frame()));
  if (const SharedGame game = GameOf(match))
    picture.Paste(0, 2, DrawPanel(*game, match, view));
  return picture;
}

double FramesPerSecond(const Client& client, const v1::Match& match) {
  const v1::GameInfo own = match.game_version().empty()
                               ? v1::GameInfo()
                               : FindLadder(client, match.ladder())
                                     .value_or(v1::Ladder())
                                     .own_game();
  const absl::StatusOr<SharedGame> game = GameNamed(match.game(), own);
  return (game.ok() ? (*game)->facts() : GameFacts()).frames_per_second;
}

class WatchCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena watch --ladder frogger");
    flags.Text("MATCH", "", match_id_,
               "A match's id (the newest running match, on any ladder)");
    flags.Text("--ladder", "NAME", ladder_,
               "One match after another on this ladder");
    flags.Count("--matches", matches_, 1, Flags::kNoLimit,
                "Stop after so many");
    flags.Real("--speed", "FPS", speed_, Playback::kSlowest, Playback::kFastest,
               "Frames a second (the game's own pace)");
    DeclareServer(flags);
    DeclareJson(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Client client, Connect());
    ARENA_RETURN_IF_ERROR(BuildRequest(client));
    if (json() || !Terminal::IsAvailable()) return PrintStream(client);

    absl::Status status;
    {
      Terminal terminal;
      for (; matches_ > 0 && !quit_ && status.ok(); --matches_)
        status = ShowMatch(client, terminal);
    }
    // The screen is gone, so leave its last picture behind.
    if (last_picture_.height() > 0) PrintPicture(last_picture_);
    return status;
  }

 private:
  absl::Status BuildRequest(const Client& client) {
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
          json() ? PrintMessageJson(news) : print(news);
          return !news.has_ended() || --matches_ > 0;
        },
        Interruption());
  }

  // Returns when the match has been shown, or the user has had enough of it.
  absl::Status ShowMatch(const Client& client, Terminal& terminal) {
    const LiveMatch live(client, request_);
    Instant leave_at = kNever;
    if (playback_) playback_->Rewind();
    while (SteadyNow() < leave_at) {
      const LiveMatch::Snapshot snapshot =
          live.At(playback_ ? playback_->position() : 0);
      if (snapshot.end && !snapshot.end->ok()) return *snapshot.end;
      if (snapshot.match && !playback_)
        playback_.emplace(
            speed_ > 0 ? speed_ : FramesPerSecond(client, *snapshot.match));
      const bool is_over =
          snapshot.end &&
          (!playback_ || playback_->position() >= snapshot.last_position);
      const bool lingers = !is_over || (playback_ && playback_->paused());
      leave_at =
          lingers ? kNever : std::min(leave_at, SteadyNow() + kFinalViewTime);
      terminal.Show(DrawScreen(snapshot, is_over));

      const std::optional<int> key = terminal.ReadKey(kRedrawInterval);
      quit_ = key == 'q' || Interruption().stop_requested();
      if (quit_ || (key == 'n' && request_.has_ladder())) break;
      if (!playback_) continue;
      if (key) playback_->Press(*key, snapshot.last_position);
      playback_->Advance(SteadyNow(), snapshot.last_position);
    }
    return absl::OkStatus();
  }

  Picture DrawScreen(const LiveMatch::Snapshot& snapshot, bool is_over) {
    Picture screen;
    if (!snapshot.match || !snapshot.view || !playback_) {
      screen.Write(0, 0, "Waiting for a match; q quits.");
      return screen;
    }
    screen = DrawLive(*snapshot.match, *snapshot.view);
    if (is_over) WriteBelow(screen, 1, DescribeMatch(*snapshot.match));
    last_picture_ = screen;
    const int behind = snapshot.last_position - playback_->position();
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
  int matches_ = Flags::kNoLimit;
  double speed_ = 0;

  v1::WatchRequest request_;
  std::optional<Playback> playback_;
  Picture last_picture_;
  bool quit_ = false;
};

}  // namespace

void AddWatchCommand(CommandList& commands) {
  commands.Add<WatchCommand>("watch", "Watch a match or a ladder live");
}

}  // namespace botarena::client
