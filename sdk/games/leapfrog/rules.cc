#include "sdk/games/leapfrog/rules.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

namespace botarena::leapfrog {

Move MoveOf(int stone) {
  Move move;
  move.set_stone(stone);
  return move;
}

River::River(int left, int right)
    : stones_(std::string(left, kLeftFrog) + kEmpty +
              std::string(right, kRightFrog)),
      empty_(left + 1) {}

River::River(const Frame& frame)
    : stones_(frame.stones()),
      empty_(static_cast<int>(stones_.find(kEmpty) + 1)) {}

char River::At(int stone) const {
  return stone >= 1 && stone <= std::ssize(stones_) ? stones_[stone - 1] : 0;
}

int River::Count(char frog) const {
  return static_cast<int>(std::ranges::count(stones_, frog));
}

bool River::CanMove(int stone) const {
  if (illegal_stone_ || At(empty_) != kEmpty) return false;
  if (At(stone) == kLeftFrog) {
    return stone + 1 == empty_ ||
           (stone + 2 == empty_ && At(stone + 1) == kRightFrog);
  }
  return At(stone) == kRightFrog &&
         (stone - 1 == empty_ ||
          (stone - 2 == empty_ && At(stone - 1) == kLeftFrog));
}

std::vector<int> River::LegalMoves() const {
  std::vector<int> stones;
  for (int stone = empty_ - 2; stone <= empty_ + 2; ++stone) {
    if (CanMove(stone)) stones.push_back(stone);
  }
  return stones;
}

void River::Play(int stone) {
  if (!CanMove(stone)) {
    illegal_stone_ = illegal_stone_.value_or(stone);
    return;
  }
  std::swap(stones_[stone - 1], stones_[empty_ - 1]);
  landed_ = std::exchange(empty_, stone);
  ++moves_;
}

River River::After(int stone) const {
  River next = *this;
  next.Play(stone);
  return next;
}

bool River::solved() const {
  const size_t gap = empty_ - 1;
  return stones_.find_first_not_of(kRightFrog) == gap &&
         stones_.find_last_not_of(kLeftFrog) == gap;
}

std::string River::WhyIllegal(int stone) const {
  if (At(stone) == 0) {
    return absl::StrCat("there is no stone ", stone, "; they are 1 to ",
                        stones_.size());
  }
  if (stone == empty_) return absl::StrCat("stone ", stone, " is empty");
  const int ahead = At(stone) == kLeftFrog ? empty_ - stone : stone - empty_;
  return absl::StrCat("the frog on stone ", stone,
                      ahead < 0    ? " cannot move backward"
                      : ahead == 2 ? " cannot jump over its own team"
                                   : " is too far from the empty stone");
}

std::optional<SeatEnd> River::End() const {
  if (illegal_stone_) {
    return SeatEnd{v1::OUTCOME_ILLEGAL_MOVE, WhyIllegal(*illegal_stone_)};
  }
  if (!LegalMoves().empty()) return std::nullopt;
  return solved() ? SeatEnd{v1::OUTCOME_FINISHED, "the teams changed sides"}
                  : SeatEnd{v1::OUTCOME_LOST, "no frog can move"};
}

Details River::Describe() const {
  return {{"left", Count(kLeftFrog)},
          {"right", Count(kRightFrog)},
          {"stones", stones_}};
}

void River::Write(Start& start) const {
  start.set_left(Count(kLeftFrog));
  start.set_right(Count(kRightFrog));
}

void River::Write(Frame& frame) const { frame.set_stones(stones_); }

void River::Write(Sight /*sight*/, View& view) const {
  view.set_stones(stones_);
  view.set_landed(landed_);
}

void River::Hash(Hasher& hasher) const {
  for (const char stone : stones_) hasher.Add(stone);
  hasher.Add(moves_, illegal_stone_.has_value());
}

}  // namespace botarena::leapfrog
