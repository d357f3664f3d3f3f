#include "sdk/games/meanmax/players/planner.h"

#include <algorithm>

#include "sdk/games/meanmax/players/scripts.h"

namespace botarena::meanmax {
namespace {

// How far away a random drive aims.
constexpr int kAimReach = 1000;
constexpr int kNudgeReach = 350;
// How far from a reaper a skill is cast.
constexpr int kSkillScatter = 700;

}  // namespace

void Planner::Advance() {
  std::shift_left(plan_.begin(), plan_.end(), 1);
  plan_.back() = {};
}

void Planner::Improve(const World& world, int work, Forecast rivals) {
  best_.assign(settings_.depth + 1, {world});
  trial_ = best_;
  work -= PlayOut(plan_, 0, rivals);
  AcceptTrial(0);
  for (bool first = true; work > 0; first = false) {
    Plan plan = first ? Plan() : plan_;
    const int from = first ? 0 : Mutate(plan);
    work -= PlayOut(plan, from, rivals);
    if (trial_.back().worth < best_.back().worth) continue;
    plan_ = plan;
    AcceptTrial(from);
  }
}

Commands Planner::CommandsFor(const PlannedTurn& orders,
                              const World& world) const {
  const int looters = LootersPerSeat(world.league());
  const bool any_scripted = std::ranges::any_of(
      orders.begin(), orders.begin() + looters, &PlannedOrder::scripted);
  Commands commands = any_scripted ? PlaySteadily(world, seat_) : Commands();
  for (int slot = 0; slot < looters; ++slot) {
    if (orders[slot].scripted) continue;
    const Vec position = world.looter(seat_, kLooterKinds[slot]).position;
    commands[slot] = orders[slot].command;
    commands[slot].x += static_cast<int>(position.x);
    commands[slot].y += static_cast<int>(position.y);
  }
  return commands;
}

int Planner::PlayOut(const Plan& plan, int from, Forecast rivals) {
  int work = 0;
  double weight = 1;
  for (int turn = 0; turn < settings_.depth;
       ++turn, weight *= settings_.discount) {
    if (turn < from) continue;
    const Snapshot& before = turn == from ? best_[turn] : trial_[turn];
    Snapshot& after = trial_[turn + 1] = before;
    work += static_cast<int>(before.world.vehicles().size());
    if (before.world.over()) continue;

    std::array<Commands, kSeats> commands = rivals(before.world, turn);
    commands[seat_] = CommandsFor(plan[turn], before.world);
    after.world.Step(commands);
    const double gain = EvaluateScores(after.world, seat_, settings_.weights) -
                        EvaluateScores(before.world, seat_, settings_.weights);
    const double share = turn == settings_.depth - 1 ? 1 : settings_.interim;
    after.worth +=
        weight * (gain + share * EvaluatePosition(after.world, seat_,
                                                  settings_.weights));
  }
  return work;
}

void Planner::AcceptTrial(int from) {
  std::copy(trial_.begin() + from + 1, trial_.end(), best_.begin() + from + 1);
}

int Planner::Mutate(Plan& plan) {
  const int looters = LootersPerSeat(best_.front().world.league());
  // The reaper matters most, so it has two chances.
  const int slot = random_.Below(looters + 1) % looters;
  const int first = random_.Below(settings_.depth);
  const World& world = best_[first].world;
  const PlannedOrder order = plan[first][slot] =
      RandomOrder(plan[first][slot], world, slot);

  // The turns that follow stay, or do the same, or go back to the script.
  const int sequel = random_.Below(3);
  if (sequel == 0 || order.command.action == SKILL) return first;
  const int last = sequel == 1 ? random_.Between(first, settings_.depth - 1)
                               : settings_.depth - 1;
  for (int turn = first + 1; turn <= last; ++turn) {
    plan[turn][slot] = sequel == 1 ? order : PlannedOrder();
  }
  return first;
}

Planner::PlannedOrder Planner::RandomOrder(const PlannedOrder& old,
                                           const World& world, int slot) {
  int roll = random_.Below(100);
  if ((roll -= settings_.scripted_percent) < 0) return {};
  if ((roll -= settings_.skill_percent) < 0) {
    if (const auto skill = RandomSkill(world, slot)) return {false, *skill};
  }
  if (roll < settings_.nudge_percent && !old.scripted &&
      old.command.action == DRIVE) {
    const int throttle = old.command.throttle + random_.Between(-60, 90);
    const Vec aim = old.command.target();
    return {false, DriveAt(aim * (kAimReach / std::max(Length(aim), 1.0)) +
                               RandomOffset(kNudgeReach),
                           std::clamp(throttle, 0, kMaxThrottle))};
  }
  // Half of all new drives are at full throttle.
  const int throttle = std::min(random_.Below(2 * kMaxThrottle), kMaxThrottle);
  return {false, DriveAt(RandomOffset(kAimReach), throttle)};
}

// Every skill does most near a reaper, ours or a rival's.
std::optional<Command> Planner::RandomSkill(const World& world, int slot) {
  const Skill& skill = kSkills[slot];
  if (world.league() < skill.league || world.player(seat_).rage < skill.cost) {
    return std::nullopt;
  }
  const Vec reaper = world.looter(random_.Below(kSeats), REAPER).position;
  const Vec offset = reaper + RandomOffset(kSkillScatter) -
                     world.looter(seat_, kLooterKinds[slot]).position;
  // One less than the range, which rounding then cannot pass.
  const double scale = (kSkillRange - 1) / std::max(Length(offset), 1.0);
  Command command = DriveAt(offset * std::min(scale, 1.0));
  command.action = SKILL;
  return command;
}

Vec Planner::RandomOffset(int reach) {
  return Vec{2 * random_.Fraction() - 1, 2 * random_.Fraction() - 1} * reach;
}

}  // namespace botarena::meanmax
