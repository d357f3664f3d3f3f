// A match of Mean Max: a world, and which of its seats are out.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "sdk/games/meanmax/rules.h"
#include "sdk/games/state.h"

namespace botarena::meanmax {

class MatchState final : public State {
 public:
  explicit MatchState(World world) : world_(std::move(world)) {}

  std::unique_ptr<State> Clone() const override {
    return std::make_unique<MatchState>(*this);
  }
  void Step(absl::Span<const v1::Move* const> moves) override;

  int frames() const override { return world_.turns(); }
  bool over() const override;
  std::optional<SeatEnd> End(int seat) const override;
  int Score(int seat) const override { return world_.player(seat).score; }
  int Rank(int seat) const override;
  Details Describe(int seat) const override;

  void WriteStart(int seat, v1::Start& start) const override;
  void WriteFrame(int seat, v1::Frame& frame) const override;
  void WriteView(Sight sight, v1::View& view) const override;
  void Hash(Hasher& hasher) const override;

 private:
  struct Seat {
    // Set once it is out. Its looters wait from then on, and can still win.
    std::optional<SeatEnd> out;
    // The messages of the last turn's orders, as they were sent.
    std::array<std::string, kLooterKinds.size()> messages;
  };

  // What the seat's looters do. Puts the seat out if the move calls for it.
  Commands ReadCommands(Seat& seat, const v1::Move* move) const;
  // Whether `seat` alone is left and has the highest score, unshared.
  bool LeadsAlone(int seat) const;
  std::string WhyOver() const;

  World world_;
  std::array<Seat, kSeats> seats_;
};

}  // namespace botarena::meanmax
