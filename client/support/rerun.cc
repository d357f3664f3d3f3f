#include "client/support/rerun.h"

#include "client/support/output.h"
#include "sdk/cpp/internal/report.h"
#include "sdk/games/support/text.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

constexpr size_t kLongestMove = 1000;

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

}  // namespace

void Rerun(Replay replay, int seat, Bot& bot, const std::stop_token& stop) {
  const v1::Record::Seat& recorded = replay.record().seats(seat);
  v1::Start start;
  start.set_seat(seat);
  start.set_random_seed(recorded.random_seed());
  *start.mutable_options() = replay.level().setup->options();
  start.mutable_clock();
  replay.state().WriteStart(seat, start);
  if (const std::optional<v1::Move> refusal = bot.Begin(start)) {
    PrintResignation(0, TakeLog(0, *refusal).resign());
    return;
  }

  // A seat that went out is also shown the frame that it never answered.
  const int last_frame =
      std::max(recorded.moves_size(), recorded.result().frame());
  int shown = 0;
  int different = 0;
  while (shown < last_frame && !replay.state().over() &&
         !stop.stop_requested()) {
    v1::Frame frame;
    frame.set_number(++shown);
    frame.set_score(replay.state().Score(seat));
    replay.state().WriteFrame(seat, frame);
    const v1::Move move = TakeLog(shown, bot.Play(frame));
    if (move.has_resign()) {
      PrintResignation(shown, move.resign());
      break;
    }
    const std::string now = move.ShortDebugString();
    const std::string before =
        shown <= recorded.moves_size()
            ? recorded.moves(shown - 1).ShortDebugString()
            : "no move";
    if (now != before) {
      ++different;
      Print("frame ", shown, ": it plays ", Printable(now, kLongestMove),
            " where the record has ", Printable(before, kLongestMove));
    }
    if (!replay.Step()) break;
  }
  Print("Showed ", Counted(shown, "frame"), "; ", Counted(different, "move"),
        " differed. In the record, ", Printable(recorded.result().bot()), " ",
        DescribeSeat(Summarise(replay.record()), seat), ".");
}

}  // namespace botarena::client
