#include "sdk/match/replay.h"

#include <utility>
#include <vector>

#include "sdk/base/status.h"
#include "sdk/games/text_game.h"
#include "sdk/match/results.h"

namespace botarena {

absl::StatusOr<Replay> Replay::Open(v1::Record record) {
  if (record.own_game().version().empty())
    return OpenBuiltin(std::move(record));
  ARENA_RETURN_IF_ERROR(CheckTranscript(record));
  ARENA_ASSIGN_OR_RETURN(SharedGame game,
                         TextGame::DescribedBy(record.own_game()));
  Level level = {.game = game.get(),
                 .setup = std::make_shared<v1::Setup>(record.setup())};
  return Replay(std::move(record), std::move(level), std::move(game));
}

absl::StatusOr<Replay> Replay::OpenBuiltin(v1::Record record) {
  ARENA_ASSIGN_OR_RETURN(const Game* game, FindRules(record.setup().game(),
                                                     record.rules_version()));
  const GameFacts& facts = game->facts();
  record.mutable_setup()->set_rules_version(facts.rules_version);
  if (record.seats_size() != facts.seats) {
    return Invalid("the record has ", record.seats_size(), " seats, and ",
                   facts.name, " has ", facts.seats);
  }
  ARENA_ASSIGN_OR_RETURN(Level level, LoadLevel(record.setup()));

  Replay replay(std::move(record), std::move(level), nullptr);
  replay.Seek(facts.max_frames);
  const v1::Match match = Summarise(replay.record());
  bool agrees = HashOf(replay.state()) == replay.record().state_hash() &&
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

Replay::Replay(v1::Record record, Level level, SharedGame own_game)
    : record_(std::make_unique<v1::Record>(std::move(record))),
      own_game_(std::move(own_game)),
      level_(std::move(level)) {
  Rewind();
}

bool Replay::Step() {
  const int played = frame();
  const bool is_void = record_->seats(0).result().outcome() == v1::OUTCOME_VOID;
  if (state_ && state_->over()) return false;
  if ((is_void || cursor_) && played >= record_->frames()) return false;
  std::vector<const v1::Move*> moves;
  for (int seat = 0; const v1::Record::Seat& recorded : record_->seats()) {
    const int index = moves_played_[seat];
    const bool moved = moves.emplace_back(NextMoveOf(seat)) != nullptr;
    think_ms_[seat] = moved && index < recorded.think_us_size()
                          ? recorded.think_us(index) / 1000.0
                          : 0;
    moves_played_[seat++] += moved;
  }
  if (cursor_) return cursor_->Next();
  state_->Step(moves);
  return frame() > played;
}

void Replay::Seek(int frame) {
  if (frame < this->frame() || frame == 0) Rewind();
  while (this->frame() < frame && Step()) {
  }
}

v1::View Replay::View() const {
  v1::View view =
      cursor_ ? cursor_->View(Sight::kEverything)
              : ViewOf(*state_, record_->seats_size(), Sight::kEverything);
  view.mutable_think_ms()->Add(think_ms_.begin(), think_ms_.end());
  return view;
}

v1::Start Replay::StartOf(int seat) const {
  v1::Start start;
  start.set_seat(seat);
  start.set_random_seed(record_->seats(seat).random_seed());
  *start.mutable_options() = level_.setup->options();
  start.mutable_clock();
  cursor_ ? cursor_->WriteStart(start) : state_->WriteStart(seat, start);
  return start;
}

std::optional<v1::Frame> Replay::NextFrameOf(int seat) const {
  // A seat that went out was also sent the frame that it never answered.
  const bool was_out = NextMoveOf(seat) == nullptr &&
                       frame() >= record_->seats(seat).result().frame();
  if (!IsAsked(seat) || was_out) return std::nullopt;
  v1::Frame next;
  next.set_number(frame() + 1);
  next.set_score(cursor_ ? NearestWhole(cursor_->scores()[seat])
                         : state_->Score(seat));
  cursor_ ? cursor_->WriteFrame(seat, next) : state_->WriteFrame(seat, next);
  return next;
}

const v1::Move* Replay::NextMoveOf(int seat) const {
  const auto& moves = record_->seats(seat).moves();
  const int index = moves_played_[seat];
  return IsAsked(seat) && index < moves.size() ? &moves[index] : nullptr;
}

void Replay::Rewind() {
  moves_played_.assign(record_->seats_size(), 0);
  think_ms_.assign(record_->seats_size(), 0);
  if (own_game_) {
    cursor_.emplace(*record_).Next();
  } else {
    state_ = level_.start->Clone();
  }
}

bool Replay::IsAsked(int seat) const {
  return cursor_ ? cursor_->AskOf(seat) != nullptr : !state_->over();
}

}  // namespace botarena
