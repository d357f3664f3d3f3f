#include "sdk/match/local_match.h"

#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "sdk/base/text.h"
#include "sdk/match/referee.h"
#include "sdk/process/descriptor.h"

namespace botarena {
namespace {

// Sends `seat` what is due, if anything, and reports its bot's answer.
// One that `stop` or the bot's host may have cut short is dropped. `frame` is
// filled in again each time, which saves allocating its parts.
void ServeSeat(Referee& referee, int seat, Bot& bot, v1::Frame& frame,
               const std::stop_token& stop) {
  const auto was_cut_short = [&] {
    const absl::Status fault = bot.host_fault();
    if (!fault.ok()) referee.Void(Printable(fault.message()));
    return !fault.ok() || stop.stop_requested();
  };
  switch (referee.DueTo(seat)) {
    case Referee::Due::kStart: {
      v1::Start start;
      referee.SendStart(seat, SteadyNow(), start);
      const std::optional<v1::Move> resignation = bot.Begin(start);
      if (was_cut_short()) break;
      if (resignation) referee.OnMove(seat, *resignation, SteadyNow());
      referee.OnReady(seat, SteadyNow());
      break;
    }
    case Referee::Due::kFrame: {
      referee.SendFrame(seat, SteadyNow(), frame);
      v1::Move move = bot.Play(frame);
      if (was_cut_short()) break;
      move.set_frame(frame.number());
      referee.OnMove(seat, move, SteadyNow());
      break;
    }
    case Referee::Due::kNothing:
      break;
  }
}

// Plays a one-seat match to its end, with `idle` once the moves run out.
// Returns how many frames it answered.
int FollowScript(Referee& referee, absl::Span<const v1::Move> moves,
                 const std::optional<v1::Move>& idle) {
  v1::Start start;
  referee.SendStart(0, Instant(), start);
  referee.OnReady(0, Instant());
  int played = 0;
  for (; !referee.over(); ++played) {
    const bool ran_out = played >= std::ssize(moves);
    if (ran_out && !idle) {
      referee.Remove(0, {v1::OUTCOME_LOST, "the moves ran out before the end"});
      break;
    }
    referee.PlayUnseen(0, ran_out ? *idle : moves[played]);
  }
  return played;
}

}  // namespace

PlayedMatch PlayLocally(const LocalMatch& match) {
  std::vector<std::unique_ptr<Bot>> bots;
  std::vector<Seating> seatings;
  for (const LocalSeat& seat : match.seats) {
    bots.push_back(seat.make());
    seatings.push_back({seat.name,
                        seat.version,
                        {.has_handshake = bots.back()->has_handshake(),
                         .exempt = seat.exempt_from_clock},
                        RandomSeedOfSeat(match.bot_seed, seatings.size())});
  }
  Referee referee(RulesFor(match.level, {.stop = match.stop}), match.clock,
                  std::move(seatings), match.log_limits);
  const child::QuietPipes quiet_pipes;
  v1::Frame frame;
  for (int seat = 0; !referee.over(); seat = (seat + 1) % referee.seats()) {
    if (bots[seat] != nullptr) {
      ServeSeat(referee, seat, *bots[seat], frame, match.stop);
    }
    if (referee.IsOut(seat)) bots[seat].reset();
    if (match.stop.stop_requested()) referee.Void("the match was interrupted");
  }
  return {referee.Record(), referee.log().Entries(), referee.rules_report()};
}

ScriptedRun PlayScript(const Level& level, const std::string& name,
                       absl::Span<const v1::Move> moves) {
  const std::optional<v1::Move> idle = level.game->IdleMove(level.options);
  Referee referee(RulesFor(level), v1::Clock(), {{.bot = name}});
  const int played = FollowScript(referee, moves, idle);
  ScriptedRun run = {referee.Record(), ""};
  const auto unused = std::ssize(moves) - played;
  if (unused > 0) {
    run.note = absl::StrCat("the match ended at frame ", played, "; ignored ",
                            Counted(unused, "move"), " after the end");
  } else if (unused < 0 && idle) {
    run.note = absl::StrCat(
        "the file is short, with ", Counted(std::ssize(moves), "move"), "; ",
        Quoted(absl::StripAsciiWhitespace(level.game->WriteMoves({*idle}))),
        " was played for ", Counted(-unused, "more frame"));
  }
  return run;
}

v1::Record ScoreScript(const Level& level, const std::string& name,
                       absl::Span<const v1::Move> moves) {
  Referee referee(RulesFor(level), v1::Clock(), {{.bot = name}});
  FollowScript(referee, moves, level.game->IdleMove(level.options));
  return referee.RecordWithoutMoves();
}

}  // namespace botarena
