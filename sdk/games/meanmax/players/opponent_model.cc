#include "sdk/games/meanmax/players/opponent_model.h"

#include <algorithm>

namespace botarena::meanmax {
namespace {

// What is left of an error a turn later.
constexpr double kMemory = 0.8;
// A larger error comes from a collision, and says little about the driver.
constexpr double kMaxError = 400;

double ErrorAbout(int seat, const World& guess, const World& truth) {
  double error = 0;
  for (const Kind kind : kLooterKinds) {
    if (!truth.Has(kind)) break;
    error += std::min(kMaxError, Distance(guess.looter(seat, kind).velocity,
                                          truth.looter(seat, kind).velocity));
  }
  return error;
}

}  // namespace

void OpponentModel::Observe(const World& before, const Commands& own,
                            const World& after) {
  for (int seat = 0; seat < kSeats; ++seat) {
    if (seat == own_seat_) continue;
    auto& errors = errors_[seat];
    std::array<Commands, kSeats> commands = Predict(before);
    commands[own_seat_] = own;
    for (size_t i = 0; i < kScripts.size(); ++i) {
      commands[seat] = kScripts[i](before, seat);
      World guess = before;
      guess.Step(commands);
      errors[i] = errors[i] * kMemory + ErrorAbout(seat, guess, after);
    }
    best_[seat] = kScripts[std::ranges::min_element(errors) - errors.begin()];
  }
}

std::array<Commands, kSeats> OpponentModel::Predict(const World& world) const {
  std::array<Commands, kSeats> commands;
  for (int seat = 0; seat < kSeats; ++seat) {
    if (seat != own_seat_) commands[seat] = best_[seat](world, seat);
  }
  return commands;
}

}  // namespace botarena::meanmax
