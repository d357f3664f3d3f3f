// The parts of rules.h that turn a world into messages and back.
#include <algorithm>

#include "sdk/games/meanmax/orders.h"
#include "sdk/games/meanmax/rules.h"

namespace botarena::meanmax {
namespace {

namespace wire = v1::meanmax;

int Whole(double value) { return static_cast<int>(Round(value)); }

Vec PointAt(double x, double y) { return {x, y}; }

template <typename Object, typename Message>
void WritePlace(const Object& object, Message& message) {
  message.set_id(object.id);
  message.set_x(Whole(object.position.x));
  message.set_y(Whole(object.position.y));
}

void WriteVehicle(const Vehicle& vehicle, wire::Vehicle& message) {
  WritePlace(vehicle, message);
  message.set_kind(vehicle.kind);
  message.set_seat(vehicle.is_tanker() ? -1 : vehicle.seat);
  message.set_mass(vehicle.mass);
  message.set_radius(Whole(vehicle.radius));
  message.set_vx(Whole(vehicle.velocity.x));
  message.set_vy(Whole(vehicle.velocity.y));
  message.set_water(vehicle.water);
  message.set_capacity(vehicle.capacity);
}

void WriteWreck(const Wreck& wreck, wire::Wreck& message) {
  WritePlace(wreck, message);
  message.set_radius(Whole(wreck.radius));
  message.set_water(wreck.water);
}

void WriteEffect(const Effect& effect, wire::Effect& message) {
  WritePlace(effect, message);
  message.set_kind(effect.kind);
  message.set_lifetime(effect.lifetime);
}

// A vehicle's place in the list decides its kind and its seat, so that no frame
// can put an index out of range.
Vehicle ReadVehicle(const wire::Vehicle& message, int index, int per_seat) {
  Vehicle vehicle = {.position = PointAt(message.x(), message.y()),
                     .velocity = PointAt(message.vx(), message.vy()),
                     .id = message.id()};
  if (index < kSeats * per_seat) {
    vehicle.kind = kLooterKinds[index % per_seat];
    vehicle.seat = index / per_seat;
  } else {
    vehicle.kind = TANKER;
    vehicle.water = message.water();
    vehicle.capacity = message.capacity();
    vehicle.radius = RadiusFor(message.capacity());
  }
  vehicle.mass = vehicle.clean_mass();
  return vehicle;
}

}  // namespace

World::World(const Start& start, const Frame& frame)
    : league_(std::clamp(start.league(), 0, kTopLeague)),
      turns_(frame.turns()) {
  for (int seat = 0; seat < std::min(frame.players_size(), kSeats); ++seat) {
    players_[seat] = {frame.players(seat).score(), frame.players(seat).rage()};
  }
  const int listed = frame.vehicles_size();
  for (int i = 0; i < std::clamp(listed, looter_count(), kMaxVehicles); ++i) {
    vehicles_.push_back(ReadVehicle(
        i < listed ? frame.vehicles(i) : wire::Vehicle::default_instance(), i,
        LootersPerSeat(league_)));
  }
  for (const wire::Wreck& wreck : frame.wrecks()) {
    wrecks_.push_back({.position = PointAt(wreck.x(), wreck.y()),
                       .radius = static_cast<double>(wreck.radius()),
                       .id = wreck.id(),
                       .water = wreck.water()});
  }
  for (const wire::Effect& effect : frame.effects()) {
    effects_.push_back({PointAt(effect.x(), effect.y()), effect.id(),
                        effect.kind(), effect.lifetime()});
  }
  const auto number_after = [&](const auto& objects) {
    for (const auto& object : objects) {
      next_id_ = std::max(next_id_, object.id + 1);
    }
  };
  number_after(vehicles_);
  number_after(wrecks_);
  number_after(effects_);
}

void World::Write(Frame& frame) const {
  frame.Clear();
  frame.set_turns(turns_);
  for (const Player& player : players_) {
    wire::Player& message = *frame.add_players();
    message.set_score(player.score);
    message.set_rage(player.rage);
  }
  for (const Vehicle& vehicle : vehicles_) {
    WriteVehicle(vehicle, *frame.add_vehicles());
  }
  for (const Wreck& wreck : wrecks_) WriteWreck(wreck, *frame.add_wrecks());
  for (const Effect& effect : effects_) {
    WriteEffect(effect, *frame.add_effects());
  }
}

void World::Write(View& view) const {
  view.Clear();
  Write(*view.mutable_frame());
  for (const Effect& grenade : grenades_) {
    WriteEffect(grenade, *view.add_grenades());
  }
}

Move MoveOf(const Commands& commands, int league) {
  Move move;
  for (int slot = 0; slot < LootersPerSeat(league); ++slot) {
    const Command& command = commands[slot];
    Order& order = MutableOrderAt(move, slot);
    order.set_action(command.action);
    if (command.action == WAIT) continue;
    order.set_x(command.x);
    order.set_y(command.y);
    if (command.action == DRIVE) order.set_throttle(command.throttle);
  }
  return move;
}

}  // namespace botarena::meanmax
