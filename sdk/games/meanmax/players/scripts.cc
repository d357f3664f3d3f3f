#include "sdk/games/meanmax/players/scripts.h"

#include <limits>

namespace botarena::meanmax {
namespace {

// The turns of coasting that a steady driver allows for.
constexpr double kCoasting = 1.5;

// Null if `wanted` accepts none.
template <typename Objects, typename Filter>
const typename Objects::value_type* Nearest(const Objects& objects, Vec from,
                                            Filter wanted) {
  const typename Objects::value_type* nearest = nullptr;
  double least = std::numeric_limits<double>::infinity();
  for (const auto& object : objects) {
    const Vec offset = object.position - from;
    if (Dot(offset, offset) < least && wanted(object)) {
      least = Dot(offset, offset);
      nearest = &object;
    }
  }
  return nearest;
}

const Wreck* NearestWreck(const World& world, Vec from) {
  return Nearest(world.wrecks(), from, [](const Wreck&) { return true; });
}

const Vehicle* NearestTanker(const World& world, Vec from) {
  return Nearest(world.tankers(), from, [](const Vehicle& tanker) {
    return Dot(tanker.position, tanker.position) < kArenaRadius * kArenaRadius;
  });
}

const Vehicle* NearestRivalReaper(const World& world, const Vehicle& doof) {
  const Vehicle& next = world.looter((doof.seat + 1) % kSeats, REAPER);
  const Vehicle& last = world.looter((doof.seat + 2) % kSeats, REAPER);
  const Vec to_next = next.position - doof.position;
  const Vec to_last = last.position - doof.position;
  return Dot(to_next, to_next) <= Dot(to_last, to_last) ? &next : &last;
}

template <typename Object>
Command ChargeAt(const Object* object) {
  return object == nullptr ? Command() : DriveAt(object->position);
}

Command SteerTo(const Vehicle& looter, Vec target) {
  const Vec aim = target - looter.velocity * kCoasting;
  const double needed =
      Distance(aim, looter.position) * looter.mass / kCoasting;
  return DriveAt(aim, static_cast<int>(std::min<double>(needed, kMaxThrottle)));
}

}  // namespace

Command DriveAt(Vec target, int throttle) {
  return {DRIVE, static_cast<int>(Round(target.x)),
          static_cast<int>(Round(target.y)), throttle};
}

int LeadingRival(const World& world, int seat) {
  const int next = (seat + 1) % kSeats;
  const int last = (seat + 2) % kSeats;
  return world.player(next).score >= world.player(last).score ? next : last;
}

Commands PlayIdly(const World& /*world*/, int /*seat*/) { return {}; }

Commands PlayGreedily(const World& world, int seat) {
  Commands commands;
  auto& [reaper, destroyer, doof] = commands;
  reaper = ChargeAt(NearestWreck(world, world.looter(seat, REAPER).position));
  if (!world.Has(DESTROYER)) return commands;
  destroyer =
      ChargeAt(NearestTanker(world, world.looter(seat, DESTROYER).position));
  if (!world.Has(DOOF)) return commands;
  doof = ChargeAt(NearestRivalReaper(world, world.looter(seat, DOOF)));
  return commands;
}

Commands PlaySteadily(const World& world, int seat) {
  Commands commands;
  auto& [reap, destroy, ram] = commands;
  const Vehicle& reaper = world.looter(seat, REAPER);
  const Wreck* wreck = NearestWreck(world, reaper.position);
  if (wreck != nullptr) reap = SteerTo(reaper, wreck->position);
  if (!world.Has(DESTROYER)) return commands;

  const Vehicle& destroyer = world.looter(seat, DESTROYER);
  if (wreck == nullptr) reap = SteerTo(reaper, destroyer.position);
  const Vehicle* tanker =
      NearestTanker(world, (reaper.position + destroyer.position) * 0.5);
  destroy = SteerTo(destroyer, tanker != nullptr ? tanker->position : kCentre);
  if (!world.Has(DOOF)) return commands;

  const Vehicle& victim = world.looter(LeadingRival(world, seat), REAPER);
  ram = SteerTo(world.looter(seat, DOOF), victim.position + victim.velocity);
  return commands;
}

}  // namespace botarena::meanmax
