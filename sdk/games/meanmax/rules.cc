#include "sdk/games/meanmax/rules.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "sdk/games/meanmax/motion.h"

namespace botarena::meanmax {
namespace {

constexpr double kGrenadePush = 1000;
constexpr double kTankerPush = 500;
constexpr double kTankerLaunchPush = 2000;
// Tankers appear and vanish with their near side this far from the centre.
constexpr double kHorizon = 8000;
// How much further out a new tanker tries when its place is taken.
constexpr double kQueueStep = 600;
constexpr double kRagePerSpeed = 0.01;

// The official referee keeps drained wrecks in a Java hash set of 16 buckets,
// and replaces them in the order of its iterator.
uint32_t BucketOf(const Wreck& wreck) {
  const auto fold = [](double value) {
    const auto bits = std::bit_cast<uint64_t>(value);
    return static_cast<uint32_t>(bits ^ (bits >> 32));
  };
  const uint32_t hash =
      961 + 31 * fold(wreck.position.x) + fold(wreck.position.y);
  return (hash ^ (hash >> 16)) % 16;
}

// Puts `item` after all whose key is not greater.
template <typename Items, typename Item, typename Key>
void InsertSorted(Items& items, const Item& item, Key key) {
  items.insert(std::ranges::upper_bound(items, std::invoke(key, item), {}, key),
               item);
}

template <typename Items, typename Predicate>
void EraseIf(Items& items, Predicate doomed) {
  const auto end = std::remove_if(items.begin(), items.end(), doomed);
  if (end != items.end()) items.erase(end, items.end());
}

Vehicle LaunchTanker(const Supply& supply, const Vehicles& others) {
  Vehicle tanker = {.radius = RadiusFor(supply.size),
                    .kind = TANKER,
                    .water = 1,
                    .capacity = supply.size};
  const auto touches = [&](const Vehicle& other) {
    return Distance(tanker.position, other.position) <=
           tanker.radius + other.radius;
  };
  for (double distance = kHorizon + tanker.radius;; distance += kQueueStep) {
    tanker.position = supply.direction * distance;
    if (std::ranges::none_of(others, touches)) break;
  }
  tanker.mass = tanker.clean_mass();
  tanker.Push(kCentre, kTankerLaunchPush);
  return tanker;
}

}  // namespace

World::World(int league, int64_t seed, Generator generator)
    : league_(league),
      next_id_(looter_count()),
      schedule_(LevelRandom(seed, generator)),
      vehicles_(schedule_->PlaceLooters(league)) {
  for (int round = 0; round < schedule_->supplies_per_seat(); ++round) {
    for (int seat = 0; seat < kSeats; ++seat) Spawn(seat);
  }
  ApplyFrictionAndRound();
}

void World::Step(const std::array<Commands, kSeats>& commands) {
  CastSkills(commands);
  ApplyEffects();
  RunEngines(commands);
  SpawnQueue to_spawn;
  Drive(to_spawn);
  FillOrRemoveTankers(to_spawn);
  for (const int seat : to_spawn) Spawn(seat);
  Harvest();
  RemoveDrainedWrecks();
  ApplyFrictionAndRound();
  EarnRage();
  AgeEffects();
  ++turns_;
}

bool World::over() const {
  return turns_ >= kMaxTurns ||
         std::ranges::any_of(players_, [](const Player& player) {
           return player.score >= kWinningScore;
         });
}

bool World::IsOiled(const Vehicle& vehicle) const {
  return std::ranges::any_of(effects_, [&](const Effect& effect) {
    return effect.kind == OIL && effect.Covers(vehicle);
  });
}

void World::CastSkills(const std::array<Commands, kSeats>& commands) {
  grenades_.clear();
  for (int i = 0; i < looter_count(); ++i) {
    const Vehicle& looter = vehicles_[i];
    const Command& command = commands[looter.seat][looter.kind - REAPER];
    if (command.action == SKILL) Cast(looter, command.target());
  }
}

void World::Cast(const Vehicle& caster, Vec target) {
  const Skill& skill = kSkills[caster.kind - REAPER];
  int& rage = players_[caster.seat].rage;
  if (league_ < skill.league || rage < skill.cost ||
      Distance(caster.position, target) > kSkillRange) {
    return;
  }
  rage -= skill.cost;
  InsertSorted(skill.effect == GRENADE ? grenades_ : effects_,
               Effect{target, next_id_++, skill.effect, skill.lifetime},
               &Effect::kind);
}

void World::ApplyEffects() {
  for (const Effect& effect : effects_) {
    if (effect.kind != TAR) break;
    for (Vehicle& vehicle : vehicles_) {
      if (effect.Covers(vehicle)) vehicle.mass += kTarMass;
    }
  }
  for (const Effect& grenade : grenades_) {
    for (Vehicle& vehicle : vehicles_) {
      if (grenade.Covers(vehicle)) {
        vehicle.Push(grenade.position, -kGrenadePush);
      }
    }
  }
}

void World::RunEngines(const std::array<Commands, kSeats>& commands) {
  for (Vehicle& vehicle : vehicles_) {
    if (!vehicle.is_tanker()) {
      const Command& command = commands[vehicle.seat][vehicle.kind - REAPER];
      if (command.action != DRIVE) continue;
      vehicle.Push(command.target(), std::min(command.throttle, kMaxThrottle));
    } else if (vehicle.full()) {
      vehicle.Push(kCentre, -kTankerPush);
    } else if (Length(vehicle.position) > kTownRadius) {
      vehicle.Push(kCentre, kTankerPush);
    }
  }
}

void World::Drive(SpawnQueue& to_spawn) {
  for (const Vehicle& tanker : DriveOneTurn(vehicles_)) {
    to_spawn.push_back(tanker.seat);
    if (Length(tanker.position) >= kArenaRadius) continue;
    wrecks_.push_back({.position = Round(tanker.position),
                       .radius = tanker.radius,
                       .id = next_id_++,
                       .water = tanker.water});
  }
}

void World::FillOrRemoveTankers(SpawnQueue& to_spawn) {
  auto tanker = vehicles_.begin() + looter_count();
  while (tanker != vehicles_.end()) {
    const double distance = Length(tanker->position);
    if (tanker->full() && distance >= kHorizon + tanker->radius) {
      to_spawn.push_back(tanker->seat);
      tanker = vehicles_.erase(tanker);
      continue;
    }
    if (!tanker->full() && distance <= kTownRadius) ++tanker->water;
    ++tanker;
  }
}

void World::Spawn(int seat) {
  if (!schedule_) return;
  const Supply supply = schedule_->Take(seat);
  if (league_ == 0) {
    wrecks_.push_back({.position = supply.direction * kTownRadius,
                       .radius = RadiusFor(supply.size),
                       .id = next_id_++,
                       .water = supply.size,
                       .seat = seat});
  } else {
    Vehicle tanker = LaunchTanker(supply, vehicles_);
    tanker.id = next_id_++;
    tanker.seat = seat;
    vehicles_.push_back(tanker);
  }
}

void World::Harvest() {
  for (int seat = 0; seat < kSeats; ++seat) {
    const Vehicle& reaper = looter(seat, REAPER);
    if (IsOiled(reaper)) continue;
    for (Wreck& wreck : wrecks_) {
      if (Distance(wreck.position, reaper.position) > wreck.radius) continue;
      ++players_[seat].score;
      --wreck.water;
    }
  }
}

void World::RemoveDrainedWrecks() {
  Wrecks to_replace;
  EraseIf(wrecks_, [&](const Wreck& wreck) {
    if (wreck.water > 0) return false;
    if (league_ == 0 && schedule_) InsertSorted(to_replace, wreck, BucketOf);
    return true;
  });
  for (const Wreck& wreck : to_replace) Spawn(wreck.seat);
}

void World::ApplyFrictionAndRound() {
  for (Vehicle& vehicle : vehicles_) {
    vehicle.position = Round(vehicle.position);
    const double kept = IsOiled(vehicle) ? 1 : 1 - vehicle.friction();
    vehicle.velocity = Round(vehicle.velocity * kept);
    vehicle.mass = vehicle.clean_mass();
  }
}

void World::EarnRage() {
  if (!Has(DOOF)) return;
  for (int seat = 0; seat < kSeats; ++seat) {
    const double earned = Length(looter(seat, DOOF).velocity) * kRagePerSpeed;
    int& rage = players_[seat].rage;
    rage = std::min(rage + static_cast<int>(earned), kMaxRage);
  }
}

void World::AgeEffects() {
  for (Effect& effect : effects_) --effect.lifetime;
  for (Effect& grenade : grenades_) --grenade.lifetime;
  EraseIf(effects_, [](const Effect& effect) { return effect.lifetime <= 0; });
}

void World::Hash(Hasher& hasher) const {
  hasher.Add(league_, turns_, next_id_);
  if (schedule_) schedule_->Hash(hasher);
  for (const Player& player : players_) hasher.Add(player.score, player.rage);
  hasher.Add(vehicles_.size(), wrecks_.size(), effects_.size());
  for (const Vehicle& vehicle : vehicles_) {
    hasher.Add(vehicle.id, vehicle.seat, vehicle.position.x, vehicle.position.y,
               vehicle.velocity.x, vehicle.velocity.y, vehicle.water,
               vehicle.capacity);
  }
  for (const Wreck& wreck : wrecks_) {
    hasher.Add(wreck.id, wreck.seat, wreck.position.x, wreck.position.y,
               wreck.radius, wreck.water);
  }
  for (const Effect& effect : effects_) {
    hasher.Add(effect.id, static_cast<int>(effect.kind), effect.position.x,
               effect.position.y, effect.lifetime);
  }
}

}  // namespace botarena::meanmax
