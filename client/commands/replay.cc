#include <algorithm>
#include <filesystem>

#include "absl/strings/str_join.h"
#include "client/commands/command.h"
#include "client/support/bot_spec.h"
#include "client/support/output.h"
#include "client/support/record_folder.h"
#include "client/viewer/page.h"
#include "client/viewer/panel.h"
#include "client/viewer/playback.h"
#include "client/viewer/review.h"
#include "client/viewer/terminal.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/interrupt.h"
#include "sdk/cli/report.h"
#include "sdk/match/record_file.h"
#include "sdk/match/replay.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

struct Recording {
  v1::Record record;
  v1::Match match;
  Review::ParSource par;
  // From a server, which keeps them apart.
  v1::Logs own_logs;
};

absl::StatusOr<Recording> ReadRecording(const std::string& file) {
  ARENA_ASSIGN_OR_RETURN(const std::string bytes,
                         ReadInput(file, kMaxRecordBytes));
  ARENA_ASSIGN_OR_RETURN(const v1::Record record,
                         WithContext(file, DecodeRecord(bytes)));
  return Recording{record, Summarise(record)};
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

constexpr size_t kLongestMove = 1000;

std::string DescribeMove(const v1::Move& move) {
  if (!move.has_text()) return move.ShortDebugString();
  return absl::StrCat("\"", absl::StrJoin(move.text().lines(), "\" \""), "\"");
}

// Prints the answer's log, and returns the rest of it.
v1::Move TakeLog(int frame, v1::Move answer) {
  v1::LogEntry entry;
  entry.set_frame(frame);
  entry.set_text(answer.log());
  if (!answer.log().empty()) {
    for (const std::string& line : LogLines(entry, /*with_seat=*/false))
      PrintLine(line);
  }
  answer.clear_log();
  answer.clear_frame();
  answer.clear_seat_id();
  return answer;
}

void PrintResignation(int frame, const v1::Resignation& resignation) {
  Print("frame ", frame,
        ": the bot is out: ", Printable(resignation.reason(), kLongestMove));
}

// Shows `bot` the frames of a recorded seat, so that its author can debug it.
// There is no clock, and the match follows the record whatever the bot answers.
// Prints the bot's logs, and each move that differs from the recorded one.
void Rerun(Replay replay, int seat, Bot& bot, const std::stop_token& stop) {
  const v1::Record::Seat& recorded = replay.record().seats(seat);
  if (const std::optional<v1::Move> refusal = bot.Begin(replay.StartOf(seat))) {
    PrintResignation(0, TakeLog(0, *refusal).resign());
    return;
  }
  int shown = 0;
  int different = 0;
  for (bool has_more = true; has_more && !stop.stop_requested();
       has_more = replay.Step()) {
    const std::optional<v1::Frame> frame = replay.NextFrameOf(seat);
    if (!frame) continue;
    ++shown;
    const v1::Move move = TakeLog(frame->number(), bot.Play(*frame));
    if (move.has_resign()) {
      PrintResignation(frame->number(), move.resign());
      break;
    }
    const v1::Move* played = replay.NextMoveOf(seat);
    const std::string now = DescribeMove(move);
    const std::string before =
        played != nullptr ? DescribeMove(*played) : "no move";
    if (now != before) {
      ++different;
      Print("frame ", frame->number(), ": it plays ",
            Printable(now, kLongestMove), " where the record has ",
            Printable(before, kLongestMove));
    }
  }
  Print("Showed ", Counted(shown, "frame"), "; ", Counted(different, "move"),
        " differed. In the record, ", Printable(recorded.result().bot()), " ",
        DescribeSeat(Summarise(replay.record()), seat), ".");
}

class ReplayCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena replay 7f3k2m9q1xwz");
    flags.RequiredText("MATCH_OR_FILE", "", match_or_file_,
                       "A finished match's id, or a record file");
    flags.Count("--frame", frame_, 0, Flags::kNoLimit,
                "Start paused at this frame");
    flags.Real("--speed", "FPS", speed_, Playback::kSlowest, Playback::kFastest,
               "Frames a second (the game's own pace)");
    flags.Text("--bot", "BOT", bot_,
               "Instead, feed a seat's frames to this bot, with no clock");
    flags.Count("--seat", seat_, 0, Flags::kNoLimit, "That seat, from 0 (0)");
    flags.Text("--html", "OUT", html_,
               "Instead, write a page that shows it, and needs no server");
    flags.Text("--game", "FOLDER", game_folder_,
               "For that page, an own game's images and renderer");
    records_.Declare(flags);
    DeclareServer(flags);
  }

  absl::Status Run() override {
    if (bot_.empty() && seat_ != 0) return Invalid("--seat needs --bot");
    if (html_.empty() ? !game_folder_.empty() : !bot_.empty())
      return Invalid("--game needs --html, which does not go with --bot");
    std::error_code absent;
    const bool is_file =
        match_or_file_ == "-" ||
        match_or_file_.find_first_of("./") != std::string::npos ||
        std::filesystem::exists(match_or_file_, absent);
    if (std::filesystem::equivalent(match_or_file_, html_, absent))
      return Invalid("--html would overwrite the record");
    ARENA_ASSIGN_OR_RETURN(Recording recording,
                           is_file ? ReadRecording(match_or_file_)
                                   : FetchRecording(match_or_file_));
    ARENA_RETURN_IF_ERROR(records_.Save(recording.record).status());
    if (!bot_.empty()) return FeedBot(std::move(recording.record));

    recording.record.mutable_logs()->MergeFrom(recording.own_logs.entries());
    const bool has_logs = !recording.record.logs().empty();
    const int own_frames = recording.record.frames();
    ARENA_ASSIGN_OR_RETURN(
        Review review,
        WithContext(match_or_file_,
                    Review::Open(std::move(recording.record), recording.match,
                                 recording.par)));
    if (!html_.empty())
      return WritePage(review, DescribeTitle(recording.match), has_logs);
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
  absl::StatusOr<Recording> FetchRecording(const std::string& match_id) const {
    ARENA_ASSIGN_OR_RETURN(const Client client, Connect());
    ARENA_ASSIGN_OR_RETURN(const v1::MatchRecord stored,
                           client.GetRecord(match_id));
    Recording recording = {.par = {stored.par_record(), stored.par_withheld()}};
    ARENA_ASSIGN_OR_RETURN(recording.match, client.GetMatch(match_id));
    ARENA_ASSIGN_OR_RETURN(recording.record, DecodeRecord(stored.record()));
    // A visitor with no account has none.
    recording.own_logs = client.GetLogs(match_id).value_or(v1::Logs());
    return recording;
  }

  absl::Status WritePage(Review& review, const std::string& title,
                         bool has_logs) const {
    Page page(review.game(), game_folder_);
    ARENA_ASSIGN_OR_RETURN(const std::string replay, review.ToJson());
    page.AddReplay(replay);
    ARENA_RETURN_IF_ERROR(page.Write(html_, title, /*report=*/nullptr));
    Print("wrote ", Printable(html_),
          has_logs ? ", with what the bots logged" : "");
    return absl::OkStatus();
  }

  absl::Status FeedBot(v1::Record record) const {
    ARENA_ASSIGN_OR_RETURN(
        Replay replay,
        WithContext(match_or_file_, Replay::Open(std::move(record))));
    const Game& game = *replay.level().game;
    if (const int seats = replay.record().seats_size(); seat_ >= seats) {
      return Invalid("--seat is from 0 to ", seats - 1, " in ",
                     game.facts().name);
    }
    ARENA_ASSIGN_OR_RETURN(const BotSpec bot,
                           ParseBot(game, bot_, Interruption()));
    Rerun(std::move(replay), seat_, *bot.seat.make(), Interruption());
    return absl::OkStatus();
  }

  std::string match_or_file_;
  int frame_ = -1;
  double speed_ = 0;
  std::string bot_;
  int seat_ = 0;
  std::string html_;
  std::string game_folder_;
  RecordFolder records_;
};

}  // namespace

void AddReplayCommand(CommandList& commands) {
  commands.Add<ReplayCommand>("replay",
                              "Show a finished match, beside the best play");
}

}  // namespace botarena::client
