#include "sdk/games/frogger/rules.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "absl/strings/str_cat.h"

namespace botarena::frogger {
namespace {

LaneTexts TextsOf(const google::protobuf::RepeatedPtrField<std::string>& from) {
  LaneTexts texts;
  std::copy_n(from.begin(), std::min(from.size(), kLanes), texts.begin());
  return texts;
}

bool Holds(Columns columns, int column) { return (columns >> column) & 1; }

int CountCorners(const Frog& frog) {
  return std::popcount(static_cast<unsigned>(frog.corners));
}

}  // namespace

Move MoveOf(Hop hop) {
  Move move;
  move.set_hop(hop);
  return move;
}

int CornerAt(int row, int column) {
  const int side = column == 0 ? 1 : column == kColumns - 1 ? 2 : 0;
  return row == kNorthRow ? side : row == kSouthRow ? side << 2 : 0;
}

Run::Run(Traffic traffic, bool hides_traffic)
    : traffic_(std::make_shared<Traffic>(std::move(traffic))),
      hides_traffic_(hides_traffic) {}

Run::Run(const Start& start, const Frame& frame)
    : Run(start.traffic().empty()
              ? Traffic::SeenAt(frame.time(), TextsOf(frame.lanes()))
              : Traffic::Entering(TextsOf(start.traffic())),
          start.traffic().empty()) {
  if (!frame.has_frog()) return;
  time_ = frame.time();
  frog_ = {.row = std::clamp(frame.frog().row(), kNorthRow, kSouthRow),
           .column = std::clamp(frame.frog().column(), 0, kColumns - 1),
           .crossings = frame.frog().crossings(),
           .corners = frame.frog().corners(),
           .confined = frame.frog().confined()};
}

void Run::Play(Hop hop) {
  if (over()) return;
  const int time = time_++;
  if (std::ranges::count(kHops, hop) == 0) {
    fate_ = Fate::kIllegalHop;
    return;
  }
  const int row = frog_.row + (hop == DOWN) - (hop == UP);
  const int column = frog_.column + (hop == RIGHT) - (hop == LEFT);
  if (row < kNorthRow || row > kSouthRow || column < 0 || column >= kColumns) {
    fate_ = Fate::kLeftBoard;
    return;
  }
  const SafeColumns safe = traffic_->Safe(row, time);
  const Columns survivors = hop == STAY    ? safe.to_stay
                            : hop == LEFT  ? safe.to_hop_left
                            : hop == RIGHT ? safe.to_hop_right
                                           : safe.to_land;
  if (!Holds(survivors, frog_.column)) fate_ = Fate::kHit;
  frog_.row = row;
  frog_.column = column;
  frog_.corners |= CornerAt(row, column);
  frog_.confined &= Holds(kConfinedColumns, column);
  if (row == frog_.goal_row()) ++frog_.crossings;
}

Run Run::After(Hop hop) const {
  Run next = *this;
  next.Play(hop);
  return next;
}

Run Run::On(Traffic traffic) const {
  Run moved = *this;
  moved.traffic_ = std::make_shared<Traffic>(std::move(traffic));
  return moved;
}

int Run::score() const {
  return alive() ? ScoreOf(frog_.crossings, CountCorners(frog_), frog_.confined)
                 : 0;
}

std::optional<SeatEnd> Run::End() const {
  if (!over()) return std::nullopt;
  switch (fate_) {
    case Fate::kLeftBoard:
      return SeatEnd{v1::OUTCOME_LOST, "the frog hopped off the board"};
    case Fate::kHit:
      return SeatEnd{v1::OUTCOME_LOST,
                     absl::StrCat("the frog was squished in lane ", frog_.row,
                                  ", column ", frog_.column)};
    case Fate::kIllegalHop:
      return SeatEnd{v1::OUTCOME_ILLEGAL_MOVE,
                     "the hop is none of STAY, UP, DOWN, LEFT and RIGHT"};
    case Fate::kAlive:
      break;
  }
  return SeatEnd{v1::OUTCOME_FINISHED, "the frog outlasted the traffic"};
}

Details Run::Describe() const {
  return {{"crossings", frog_.crossings},
          {"corners", CountCorners(frog_)},
          {"confined", frog_.confined}};
}

void Run::Write(Start& start) const {
  if (hides_traffic_) return;
  for (int lane = 1; lane <= kLanes; ++lane) {
    start.add_traffic(traffic_->text(lane));
  }
  start.set_frames(traffic_->frames());
}

template <typename Message>
void Run::WriteBoard(Message& message) const {
  v1::frogger::Frog& frog = *message.mutable_frog();
  frog.set_row(frog_.row);
  frog.set_column(frog_.column);
  frog.set_crossings(frog_.crossings);
  frog.set_corners(frog_.corners);
  frog.set_confined(frog_.confined);
  message.mutable_lanes()->Reserve(kLanes);
  for (int lane = 1; lane <= kLanes; ++lane) {
    traffic_->Show(lane, time_, *message.add_lanes());
  }
}

void Run::Write(Frame& frame) const {
  frame.set_time(time_);
  WriteBoard(frame);
}

void Run::Write(Sight /*sight*/, View& view) const {
  WriteBoard(view);
  view.set_squished(!alive());
}

void Run::Hash(Hasher& hasher) const {
  traffic_->Hash(hasher);
  hasher.Add(time_, frog_.row, frog_.column, frog_.crossings, frog_.corners,
             frog_.confined, alive());
}

}  // namespace botarena::frogger
