#include "sdk/games/meanmax/codingame.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "sdk/games/meanmax/orders.h"
#include "sdk/games/support/status.h"

namespace botarena::meanmax {
namespace {

namespace wire = v1::meanmax;

constexpr int kWreckType = 4;
// Stands for a field that a thing does not have.
constexpr int kNone = -1;

int TypeOf(Kind kind) { return kind - REAPER; }

// The number by which `reader` knows `seat`: 0 for itself, then in seat order.
int PlayerNumber(int seat, int reader) {
  return seat == reader ? 0 : seat < reader ? seat + 1 : seat;
}

void AppendPlayers(const Frame& frame, int reader, std::string& text) {
  std::array<Player, kSeats> players;
  for (int seat = 0; seat < std::min(frame.players_size(), kSeats); ++seat) {
    const wire::Player& player = frame.players(seat);
    players[PlayerNumber(seat, reader)] = {player.score(), player.rage()};
  }
  for (const Player& each : players) absl::StrAppend(&text, each.score, "\n");
  for (const Player& each : players) absl::StrAppend(&text, each.rage, "\n");
}

void AppendVehicle(const wire::Vehicle& vehicle, int reader,
                   std::string& text) {
  const bool tanker = vehicle.kind() == TANKER;
  absl::StrAppendFormat(
      &text, "%d %d %d %.1f %d %d %d %d %d %d %d\n", vehicle.id(),
      TypeOf(vehicle.kind()),
      tanker ? kNone : PlayerNumber(vehicle.seat(), reader), vehicle.mass(),
      vehicle.radius(), vehicle.x(), vehicle.y(), vehicle.vx(), vehicle.vy(),
      tanker ? vehicle.water() : kNone, tanker ? vehicle.capacity() : kNone);
}

template <typename Thing>
void AppendFixture(const Thing& thing, int type, int radius, int extra,
                   std::string& text) {
  absl::StrAppendFormat(&text, "%d %d -1 -1 %d %d %d 0 0 %d -1\n", thing.id(),
                        type, radius, thing.x(), thing.y(), extra);
}

std::string InputFor(const Frame& frame, int reader) {
  std::string text;
  AppendPlayers(frame, reader, text);
  absl::StrAppend(
      &text, frame.vehicles_size() + frame.wrecks_size() + frame.effects_size(),
      "\n");
  for (const wire::Vehicle& vehicle : frame.vehicles()) {
    AppendVehicle(vehicle, reader, text);
  }
  for (const wire::Wreck& wreck : frame.wrecks()) {
    AppendFixture(wreck, kWreckType, wreck.radius(), wreck.water(), text);
  }
  for (const wire::Effect& effect : frame.effects()) {
    AppendFixture(effect, TypeOf(effect.kind()), kEffectRadius,
                  effect.lifetime(), text);
  }
  return text;
}

class CodinGame final : public Dialogue {
 public:
  explicit CodinGame(const Start& start)
      : seat_(start.seat()), looters_(LootersPerSeat(start.league())) {}

  Reaction OnFrame(const v1::Frame& frame) override {
    lines_ = 0;
    move_.Clear();
    return {.say = InputFor(frame.meanmax(), seat_)};
  }

  // Waits for the third line even after an invalid one: if that line is late,
  // the earlier ones must not count.
  Reaction OnLine(absl::string_view line) override {
    if (lines_ < looters_) {
      MutableOrderAt(*move_.mutable_meanmax(), lines_) = ParseOrder(line);
    }
    if (++lines_ != std::ssize(kLooterKinds)) return {};
    return {.move = std::move(move_)};
  }

 private:
  int seat_;
  int looters_;
  // Read so far in answer to the current frame.
  int lines_ = 0;
  v1::Move move_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Dialogue>> OpenCodinGame(
    const v1::Start& start) {
  const Start& own = start.meanmax();
  if (!start.has_meanmax() || own.seat() < 0 || own.seat() >= kSeats ||
      own.league() < 0 || own.league() > kTopLeague) {
    return Invalid("the start names no seat and league of meanmax");
  }
  return std::make_unique<CodinGame>(own);
}

}  // namespace botarena::meanmax
