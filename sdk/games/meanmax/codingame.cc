#include "sdk/games/meanmax/codingame.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <string>
#include <utility>

#include "sdk/base/status.h"
#include "sdk/games/meanmax/orders.h"

namespace botarena::meanmax {
namespace {

namespace wire = v1::meanmax;

constexpr int kWreckType = 4;
// Stands for a field that an object does not have.
constexpr int kNone = -1;

int TypeOf(Kind kind) { return kind - REAPER; }

// The number by which `reader` knows `seat`: 0 for itself, then in seat order.
int PlayerNumber(int seat, int reader) {
  return seat == reader ? 0 : seat < reader ? seat + 1 : seat;
}

// Room for any double with its sign, one decimal and a separator.
constexpr int kFieldBytes = std::numeric_limits<double>::max_exponent10 + 5;

char* WriteField(char* at, int number) {
  return std::to_chars(at, at + kFieldBytes, number).ptr;
}

char* WriteField(char* at, double mass) {
  // The rules' masses are whole or halves, which spares the slow, general way.
  if (mass > 0 && mass < 1e6 && 2 * mass == static_cast<int>(2 * mass)) {
    const int whole = static_cast<int>(mass);
    return std::copy_n(mass == whole ? ".0" : ".5", 2, WriteField(at, whole));
  }
  return std::to_chars(at, at + kFieldBytes, mass, std::chars_format::fixed, 1)
      .ptr;
}

// StrFormat here would take a sixth of a local match's time.
void AppendLine(std::string& text, auto... fields) {
  char line[sizeof...(fields) * kFieldBytes];
  char* end = line;
  ((end = WriteField(end, fields), *end++ = ' '), ...);
  end[-1] = '\n';
  text.append(line, end - line);
}

void AppendPlayers(const Frame& frame, int reader, std::string& text) {
  std::array<Player, kSeats> players;
  for (int seat = 0; seat < std::min(frame.players_size(), kSeats); ++seat) {
    const wire::Player& player = frame.players(seat);
    players[PlayerNumber(seat, reader)] = {player.score(), player.rage()};
  }
  for (const Player& each : players) AppendLine(text, each.score);
  for (const Player& each : players) AppendLine(text, each.rage);
}

void AppendVehicle(const wire::Vehicle& vehicle, int reader,
                   std::string& text) {
  const bool tanker = vehicle.kind() == TANKER;
  AppendLine(text, vehicle.id(), TypeOf(vehicle.kind()),
             tanker ? kNone : PlayerNumber(vehicle.seat(), reader),
             vehicle.mass(), vehicle.radius(), vehicle.x(), vehicle.y(),
             vehicle.vx(), vehicle.vy(), tanker ? vehicle.water() : kNone,
             tanker ? vehicle.capacity() : kNone);
}

template <typename Object>
void AppendStationary(const Object& object, int type, int radius, int extra,
                      std::string& text) {
  AppendLine(text, object.id(), type, kNone, kNone, radius, object.x(),
             object.y(), 0, 0, extra, kNone);
}

std::string InputFor(const Frame& frame, int reader) {
  std::string text;
  text.reserve(1024);
  AppendPlayers(frame, reader, text);
  AppendLine(
      text, frame.vehicles_size() + frame.wrecks_size() + frame.effects_size());
  for (const wire::Vehicle& vehicle : frame.vehicles()) {
    AppendVehicle(vehicle, reader, text);
  }
  for (const wire::Wreck& wreck : frame.wrecks()) {
    AppendStationary(wreck, kWreckType, wreck.radius(), wreck.water(), text);
  }
  for (const wire::Effect& effect : frame.effects()) {
    AppendStationary(effect, TypeOf(effect.kind()), kEffectRadius,
                     effect.lifetime(), text);
  }
  return text;
}

class CodinGame final : public LineProtocol {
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

absl::StatusOr<std::unique_ptr<LineProtocol>> OpenCodinGame(
    const v1::Start& start) {
  const Start& own = start.meanmax();
  if (!start.has_meanmax() || own.seat() < 0 || own.seat() >= kSeats ||
      own.league() < 0 || own.league() > kTopLeague) {
    return Invalid("the start names no seat and league of meanmax");
  }
  return std::make_unique<CodinGame>(own);
}

}  // namespace botarena::meanmax
