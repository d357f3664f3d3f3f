#include "sdk/games/meanmax/players/search_bot.h"

#include <algorithm>

#include "sdk/games/meanmax/players/evaluation.h"

namespace botarena::meanmax {
namespace {

// A turn's budget, in vehicles moved for one turn: about 5 ms.
constexpr int kWork = 55'000;
// What a turn is worth, against the one before it.
constexpr double kDiscount = 0.85;
// The weight of EvaluatePosition within a plan, where it is 1 at the end.
constexpr double kInterimPositionWeight = 0.15;

// How far away a random drive aims.
constexpr int kAimReach = 1000;
constexpr int kNudgeReach = 350;
// How far from a reaper a skill is cast.
constexpr int kSkillScatter = 700;

// The shares of the kinds of change, in percent. The rest are new directions.
constexpr int kScriptedPercent = 10;
constexpr int kSkillPercent = 12;
constexpr int kNudgePercent = 33;

}  // namespace

SearchBot::SearchBot(const Start& own, const v1::Start& start)
    : start_(own),
      seat_(std::clamp(own.seat(), 0, kSeats - 1)),
      random_(start.random_seed()),
      opponents_(seat_) {}

Move SearchBot::Play(const Frame& frame) {
  const World world(start_, frame);
  if (!best_.empty()) opponents_.Observe(best_.front().world, played_, world);
  best_.assign(kDepth + 1, {world});
  trial_ = best_;

  std::shift_left(plan_.begin(), plan_.end(), 1);
  plan_.back() = {};
  int work = PlayOut(plan_, 0);
  AcceptTrial(0);
  for (bool first = true; work < kWork; first = false) {
    Plan plan = first ? Plan() : plan_;
    const int from = first ? 0 : Mutate(plan);
    work += PlayOut(plan, from);
    if (trial_.back().worth < best_.back().worth) continue;
    plan_ = plan;
    AcceptTrial(from);
  }

  played_ = CommandsFor(plan_.front(), world);
  return MoveOf(played_, world.league());
}

Commands SearchBot::CommandsFor(const PlannedTurn& orders,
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

int SearchBot::PlayOut(const Plan& plan, int from) {
  int work = 0;
  double weight = 1;
  for (int turn = 0; turn < kDepth; ++turn, weight *= kDiscount) {
    if (turn < from) continue;
    const Snapshot& before = turn == from ? best_[turn] : trial_[turn];
    Snapshot& after = trial_[turn + 1] = before;
    work += static_cast<int>(before.world.vehicles().size());
    if (before.world.over()) continue;

    std::array<Commands, kSeats> commands = opponents_.Predict(before.world);
    commands[seat_] = CommandsFor(plan[turn], before.world);
    after.world.Step(commands);
    const double gain = EvaluateScores(after.world, seat_) -
                        EvaluateScores(before.world, seat_);
    const double share = turn == kDepth - 1 ? 1 : kInterimPositionWeight;
    after.worth +=
        weight * (gain + share * EvaluatePosition(after.world, seat_));
  }
  return work;
}

void SearchBot::AcceptTrial(int from) {
  std::copy(trial_.begin() + from + 1, trial_.end(), best_.begin() + from + 1);
}

int SearchBot::Mutate(Plan& plan) {
  const int looters = LootersPerSeat(best_.front().world.league());
  // The reaper matters most, so it has two chances.
  const int slot = random_.Below(looters + 1) % looters;
  const int first = random_.Below(kDepth);
  const World& world = best_[first].world;
  const PlannedOrder order = plan[first][slot] =
      RandomOrder(plan[first][slot], world, slot);

  // The turns that follow stay, or do the same, or go back to the script.
  const int sequel = random_.Below(3);
  if (sequel == 0 || order.command.action == SKILL) return first;
  const int last =
      sequel == 1 ? random_.Between(first, kDepth - 1) : kDepth - 1;
  for (int turn = first + 1; turn <= last; ++turn) {
    plan[turn][slot] = sequel == 1 ? order : PlannedOrder();
  }
  return first;
}

SearchBot::PlannedOrder SearchBot::RandomOrder(const PlannedOrder& old,
                                               const World& world, int slot) {
  int roll = random_.Below(100);
  if ((roll -= kScriptedPercent) < 0) return {};
  if ((roll -= kSkillPercent) < 0) {
    if (const auto skill = RandomSkill(world, slot)) return {false, *skill};
  }
  if (roll < kNudgePercent && !old.scripted && old.command.action == DRIVE) {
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
std::optional<Command> SearchBot::RandomSkill(const World& world, int slot) {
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

Vec SearchBot::RandomOffset(int reach) {
  return Vec{2 * random_.Fraction() - 1, 2 * random_.Fraction() - 1} * reach;
}

}  // namespace botarena::meanmax
