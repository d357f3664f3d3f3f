#include "sdk/games/meanmax/match_state.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "sdk/games/envelope.h"
#include "sdk/games/meanmax/orders.h"

namespace botarena::meanmax {
namespace {

constexpr std::array kEverySeat = {0, 1, 2};

}  // namespace

void MatchState::Step(absl::Span<const v1::Move* const> moves) {
  world_.Step({ReadCommands(seats_[0], moves[0]),
               ReadCommands(seats_[1], moves[1]),
               ReadCommands(seats_[2], moves[2])});
}

Commands MatchState::ReadCommands(Seat& seat, const v1::Move* move) const {
  for (std::string& message : seat.messages) message.clear();
  if (seat.out) return {};
  if (move == nullptr) {
    seat.out = {v1::OUTCOME_LOST, "the seat stopped playing"};
    return {};
  }
  if (!move->has_meanmax()) {
    seat.out = {v1::OUTCOME_ILLEGAL_MOVE, "the move has no field \"meanmax\""};
    return {};
  }
  const CheckedOrders checked = CheckOrders(move->meanmax(), world_.league());
  for (int slot = 0; slot < checked.legal; ++slot) {
    const std::string& message = OrderAt(move->meanmax(), slot).message();
    if (!message.empty()) seat.messages[slot] = message;
  }
  if (checked.fault) seat.out = {v1::OUTCOME_ILLEGAL_MOVE, *checked.fault};
  return checked.commands;
}

bool MatchState::LeadsAlone(int seat) const {
  return std::ranges::all_of(kEverySeat, [&](int other) {
    return other == seat || (seats_[other].out && Score(other) < Score(seat));
  });
}

bool MatchState::over() const {
  const auto is_out = [&](int seat) { return seats_[seat].out.has_value(); };
  const auto leads_alone = [&](int seat) { return LeadsAlone(seat); };
  return world_.over() || std::ranges::all_of(kEverySeat, is_out) ||
         std::ranges::any_of(kEverySeat, leads_alone);
}

std::string MatchState::WhyOver() const {
  if (std::max({Score(0), Score(1), Score(2)}) >= kWinningScore) {
    return absl::StrCat("a seat reached ", kWinningScore, " water");
  }
  if (world_.over())
    return absl::StrCat("all ", kMaxTurns, " turns were played");
  return "the other seats were out and had less water";
}

std::optional<SeatEnd> MatchState::End(int seat) const {
  if (seats_[seat].out || !over()) return seats_[seat].out;
  return SeatEnd{v1::OUTCOME_FINISHED, WhyOver()};
}

int MatchState::Rank(int seat) const {
  const auto is_ahead = [&](int other) { return Score(other) > Score(seat); };
  return 1 + static_cast<int>(std::ranges::count_if(kEverySeat, is_ahead));
}

Details MatchState::Describe(int seat) const {
  return {{"eliminated", seats_[seat].out.has_value()},
          {"rage", world_.player(seat).rage}};
}

void MatchState::WriteStart(int seat, v1::Start& start) const {
  start.mutable_meanmax()->set_league(world_.league());
  start.mutable_meanmax()->set_seat(seat);
}

void MatchState::WriteFrame(int /*seat*/, v1::Frame& frame) const {
  world_.Write(Emplace<Frame>(frame));
}

void MatchState::WriteView(Sight /*sight*/, v1::View& view) const {
  View& own = Emplace<View>(view);
  world_.Write(own);
  for (const Seat& seat : seats_) {
    own.add_out(seat.out.has_value());
    for (int slot = 0; slot < LootersPerSeat(world_.league()); ++slot) {
      own.add_messages(ShownMessage(seat.messages[slot]));
    }
  }
}

void MatchState::Hash(Hasher& hasher) const {
  world_.Hash(hasher);
  for (const Seat& seat : seats_) hasher.Add(seat.out.has_value());
}

}  // namespace botarena::meanmax
