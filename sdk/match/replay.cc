#include "sdk/match/replay.h"

#include <utility>
#include <vector>

#include "sdk/base/status.h"
#include "sdk/match/results.h"

namespace botarena {

absl::StatusOr<Replay> Replay::Open(v1::Record record) {
  ARENA_ASSIGN_OR_RETURN(const Game* game, FindRules(record.setup().game(),
                                                     record.rules_version()));
  const GameFacts& facts = game->facts();
  record.mutable_setup()->set_rules_version(facts.rules_version);
  if (record.seats_size() != facts.seats) {
    return Invalid("the record has ", record.seats_size(), " seats, and ",
                   facts.name, " has ", facts.seats);
  }
  ARENA_ASSIGN_OR_RETURN(Level level, LoadLevel(record.setup()));

  Replay replay(std::move(record), std::move(level));
  replay.Seek(facts.max_frames);
  const v1::Match match = Summarise(replay.record_);
  bool agrees = HashOf(replay.state()) == replay.record_.state_hash() &&
                replay.state().frames() == match.frames();
  for (int seat = 0; seat < facts.seats && !IsVoid(match); ++seat) {
    agrees &= replay.state().Score(seat) == match.seats(seat).score();
  }
  if (!agrees) {
    return Invalid("the record's moves do not lead to its recorded result");
  }
  replay.Seek(0);
  return replay;
}

Replay::Replay(v1::Record record, Level level)
    : record_(std::move(record)),
      level_(std::move(level)),
      state_(level_.start->Clone()) {}

bool Replay::Step() {
  const int played = state_->frames();
  const bool is_void = record_.seats(0).result().outcome() == v1::OUTCOME_VOID;
  if (state_->over() || (is_void && played >= record_.frames())) return false;
  std::vector<const v1::Move*> moves;
  for (const v1::Record::Seat& seat : record_.seats()) {
    moves.push_back(played < seat.moves_size() ? &seat.moves(played) : nullptr);
  }
  state_->Step(moves);
  return state_->frames() > played;
}

void Replay::Seek(int frame) {
  if (frame < state_->frames() || frame == 0) {
    state_ = level_.start->Clone();
  }
  while (state_->frames() < frame && Step()) {
  }
}

v1::View Replay::View() const {
  v1::View view = ViewOf(*state_, record_.seats_size(), Sight::kEverything);
  for (const v1::Record::Seat& seat : record_.seats()) {
    const bool moved = view.frame() > 0 && view.frame() <= seat.think_us_size();
    view.add_think_ms(moved ? seat.think_us(view.frame() - 1) / 1000.0 : 0);
  }
  return view;
}

}  // namespace botarena
