#include <algorithm>
#include <filesystem>
#include <limits>

#include "client/command.h"
#include "client/support/bot_spec.h"
#include "client/support/output.h"
#include "client/support/record_folder.h"
#include "client/support/rerun.h"
#include "client/viewer/panel.h"
#include "client/viewer/playback.h"
#include "client/viewer/review.h"
#include "client/viewer/terminal.h"
#include "sdk/cpp/internal/interrupt.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/record_file.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

struct Recording {
  v1::Record record;
  v1::Match match;
  Review::ParSource par;
};

absl::StatusOr<Recording> ReadRecording(const std::string& file) {
  ARENA_ASSIGN_OR_RETURN(const std::string bytes,
                         ReadInput(file, kMaxRecordBytes));
  ARENA_ASSIGN_OR_RETURN(const v1::Record record,
                         Within(file, DecodeRecord(bytes)));
  return Recording{record, Summarise(record)};
}

absl::StatusOr<Recording> FetchRecording(const std::string& server,
                                         const std::string& match_id) {
  ARENA_ASSIGN_OR_RETURN(const Client client, Client::Connect(server));
  ARENA_ASSIGN_OR_RETURN(const v1::MatchRecord stored,
                         client.GetRecord(match_id));
  Recording recording = {.par = {stored.par_record(), stored.par_withheld()}};
  ARENA_ASSIGN_OR_RETURN(recording.match, client.GetMatch(match_id));
  ARENA_ASSIGN_OR_RETURN(recording.record, DecodeRecord(stored.record()));
  return recording;
}

void JumpToMistake(const Review& review, bool forwards, Playback& playback) {
  const auto& mistakes = review.mistakes();
  const int here = playback.position();
  if (forwards) {
    const auto next =
        std::ranges::upper_bound(mistakes, here, {}, &Mistake::frame);
    if (next != mistakes.end()) playback.PauseAt(next->frame);
  } else {
    const auto next =
        std::ranges::lower_bound(mistakes, here, {}, &Mistake::frame);
    if (next != mistakes.begin()) playback.PauseAt(std::prev(next)->frame);
  }
}

// Returns the frame at which the user left.
int Browse(Review& review, Playback playback) {
  Terminal terminal;
  const std::string result = review.Summary().front();
  const std::string mistakes =
      Counted(std::ssize(review.mistakes()), "mistake");
  while (true) {
    playback.Advance(SteadyNow(), review.frames());
    Picture screen = review.Draw(playback.position());
    WriteBelow(screen, 1, result);
    WriteBelow(screen, 1,
               absl::StrCat(playback.Describe(),
                            review.mistakes().empty()
                                ? ""
                                : "   m/M next/previous of " + mistakes));
    WriteBelow(screen, 0, absl::StrCat(Playback::kKeys, "   q quit"),
               {Colour::kGrey});
    terminal.Show(screen);

    const std::optional<int> key = terminal.ReadKey(kRedrawInterval);
    const bool is_stuck =
        playback.paused() || playback.position() == review.frames();
    if (key == 'q' || Interruption().stop_requested() ||
        (is_stuck && !terminal.has_keys())) {
      return playback.position();
    }
    if (key == 'm' || key == 'M') JumpToMistake(review, key == 'm', playback);
    if (key) playback.Press(*key, review.frames());
  }
}

class ShowReplay final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena replay 7f3k2m9q1xwz");
    flags.RequiredText("MATCH_OR_FILE", "", subject_,
                       "A finished match's id, or a record file");
    flags.Count("--frame", frame_, 0, std::numeric_limits<int>::max(),
                "Start paused at this frame");
    flags.Real("--speed", "FPS", speed_, Playback::kSlowest, Playback::kFastest,
               "Frames a second (the game's own pace)");
    flags.Text("--bot", "BOT", bot_,
               "Instead, feed a seat's frames to this bot, with no clock");
    flags.Count("--seat", seat_, 0, std::numeric_limits<int>::max(),
                "That seat, from 0 (0)");
    records_.Declare(flags);
    DeclareServer(flags, server_);
  }

  absl::Status Run() override {
    if (bot_.empty() && seat_ != 0) return Invalid("--seat needs --bot");
    std::error_code absent;
    const bool is_file = subject_ == "-" ||
                         subject_.find_first_of("./") != std::string::npos ||
                         std::filesystem::exists(subject_, absent);
    ARENA_ASSIGN_OR_RETURN(
        Recording recording,
        is_file ? ReadRecording(subject_) : FetchRecording(server_, subject_));
    ARENA_RETURN_IF_ERROR(records_.Save(recording.record));
    if (!bot_.empty()) return FeedBot(std::move(recording.record));

    const int own_frames = recording.record.frames();
    ARENA_ASSIGN_OR_RETURN(
        Review review,
        Within(subject_, Review::Open(std::move(recording.record),
                                      recording.match, recording.par)));
    int frame = frame_ < 0 ? own_frames : std::min(frame_, review.frames());
    if (Terminal::IsAvailable()) {
      Playback playback(speed_ > 0 ? speed_
                                   : review.game().facts().frames_per_second);
      if (frame_ >= 0) playback.PauseAt(frame);
      frame = Browse(review, playback);
    }
    PrintPicture(review.Draw(frame));
    Print();
    for (const std::string& line : review.Summary()) PrintLine(line);
    return absl::OkStatus();
  }

 private:
  absl::Status FeedBot(v1::Record record) const {
    ARENA_ASSIGN_OR_RETURN(Replay replay,
                           Within(subject_, Replay::Open(std::move(record))));
    const Game& game = *replay.level().game;
    if (seat_ >= game.facts().seats) {
      return Invalid("--seat is from 0 to ", game.facts().seats - 1, " in ",
                     game.facts().name);
    }
    ARENA_ASSIGN_OR_RETURN(const BotSpec bot,
                           ParseBot(game, bot_, Interruption()));
    Rerun(std::move(replay), seat_, *bot.seat.make(), Interruption());
    return absl::OkStatus();
  }

  std::string subject_;
  int frame_ = -1;
  double speed_ = 0;
  std::string bot_;
  int seat_ = 0;
  RecordFolder records_;
  std::string server_;
};

}  // namespace

std::unique_ptr<Command> ReplayCommand() {
  return std::make_unique<ShowReplay>();
}

}  // namespace botarena::client
