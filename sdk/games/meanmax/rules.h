// The rules of Mean Max, for the referee and for bots that simulate.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "absl/types/span.h"
#include "botarena/v1/games/meanmax.pb.h"
#include "sdk/games/hasher.h"
#include "sdk/games/meanmax/map_objects.h"
#include "sdk/games/meanmax/schedule.h"

namespace botarena::meanmax {

using v1::meanmax::Action;
using v1::meanmax::Frame;
using v1::meanmax::Move;
using v1::meanmax::Start;
using v1::meanmax::View;
using enum v1::meanmax::Action;

inline constexpr int kMaxTurns = 200;
inline constexpr int kWinningScore = 50;
inline constexpr int kMaxThrottle = 300;
inline constexpr int kMaxRage = 300;
// How far from its looter a skill can be cast.
inline constexpr double kSkillRange = 2000;

struct Skill {
  Kind effect;
  // In rage.
  int cost;
  int lifetime;
  // The first league that allows it.
  int league;
};

// In the order of kLooterKinds.
inline constexpr std::array<Skill, kLooterKinds.size()> kSkills = {
    {{.effect = TAR, .cost = 30, .lifetime = 3, .league = 3},
     {.effect = GRENADE, .cost = 60, .lifetime = 1, .league = 2},
     {.effect = OIL, .cost = 30, .lifetime = 3, .league = 3}}};

// A legal order to one looter.
struct Command {
  Action action = WAIT;
  int x = 0;
  int y = 0;
  int throttle = 0;

  Vec target() const {
    return {static_cast<double>(x), static_cast<double>(y)};
  }
};

// One seat's turn, in the order of kLooterKinds.
using Commands = std::array<Command, kLooterKinds.size()>;

Move MoveOf(const Commands& commands, int league);

struct Player {
  int score = 0;
  int rage = 0;
};

// The map and the players. Copying and stepping do not allocate, unless wrecks
// or effects are unusually many.
class World {
 public:
  // The level of `seed`, before its first turn. `league` is 0 to kTopLeague.
  World(int league, int64_t seed, Generator generator = Generator::kClassic);

  // The world as a bot knows it at `frame`. It has no schedule, so nothing
  // replaces a lost tanker or a drained league 0 wreck. In league 0 its wrecks
  // are rounded, so a reaper within a unit of an edge may be misjudged.
  World(const Start& start, const Frame& frame);

  // Plays one turn, with the commands by seat.
  void Step(const std::array<Commands, kSeats>& commands);

  // Whether the score or the turn limit has ended the match.
  bool over() const;

  int league() const { return league_; }
  // Turns played.
  int turns() const { return turns_; }
  const Player& player(int seat) const { return players_[seat]; }

  // Whether the league has this kind of looter.
  bool Has(Kind kind) const { return kind - REAPER < LootersPerSeat(league_); }
  // The league must have `kind`.
  const Vehicle& looter(int seat, Kind kind) const {
    return vehicles_[seat * LootersPerSeat(league_) + (kind - REAPER)];
  }
  absl::Span<const Vehicle> tankers() const {
    return absl::MakeConstSpan(vehicles_).subspan(looter_count());
  }
  // These are in the order of a Frame's.
  const Vehicles& vehicles() const { return vehicles_; }
  const Wrecks& wrecks() const { return wrecks_; }
  const Effects& effects() const { return effects_; }

  bool IsOiled(const Vehicle& vehicle) const;

  void Write(Frame& frame) const;
  // Writes the frame and the grenades.
  void Write(View& view) const;
  void Hash(Hasher& hasher) const;

 private:
  // The seats that are owed a new supply, in the order in which they get it.
  using SpawnQueue = absl::InlinedVector<int, kSeats * kMaxSupplies>;

  int looter_count() const { return kSeats * LootersPerSeat(league_); }

  // The stages of a turn, in order.
  void CastSkills(const std::array<Commands, kSeats>& commands);
  void ApplyEffects();
  void RunEngines(const std::array<Commands, kSeats>& commands);
  void Drive(SpawnQueue& to_spawn);
  void FillOrRemoveTankers(SpawnQueue& to_spawn);
  void Harvest();
  void RemoveDrainedWrecks();
  void ApplyFrictionAndRound();
  void EarnRage();
  void AgeEffects();

  void Cast(const Vehicle& caster, Vec target);
  void Spawn(int seat);

  int league_;
  int turns_ = 0;
  int next_id_ = 0;
  std::array<Player, kSeats> players_;
  std::optional<Schedule> schedule_;
  Vehicles vehicles_;
  Wrecks wrecks_;
  // Tar, then oil.
  Effects effects_;
  // The grenades that went off in the latest turn.
  Effects grenades_;
};

}  // namespace botarena::meanmax
