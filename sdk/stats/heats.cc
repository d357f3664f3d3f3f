#include "sdk/stats/heats.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "sdk/stats/seating.h"

namespace botarena {
namespace {

// After this many further levels, the scores and then the seeding decide.
constexpr int kMostPlayOffs = 5;

void AddLeg(Leg leg, const LegResults& results, Heat& heat) {
  const auto result = results.find(leg.id);
  leg.is_played = result != results.end();
  heat.legs.push_back(leg);
  if (!leg.is_played) return;
  const auto finish_of = [&](const Heat::Player& player) {
    return result->second[std::ranges::find(leg.seats, player.entrant) -
                          leg.seats.begin()];
  };
  for (Heat::Player& player : heat.players) {
    const LegFinish own = finish_of(player);
    player.score += own.score;
    for (const Heat::Player& rival : heat.players) {
      if (&rival == &player) continue;
      const double merit = finish_of(rival).merit;
      player.points += own.merit > merit ? 1 : own.merit == merit ? 0.5 : 0;
    }
  }
}

// Whether `legs` more could not change the places that matter.
bool IsCertain(const Heat& heat, int legs, int winners, bool all_places) {
  const Group order = OrderOf(heat);
  const int size = static_cast<int>(order.size());
  for (int cut = 1; cut < size; ++cut) {
    const double lead =
        heat.players[order[cut - 1]].points - heat.players[order[cut]].points;
    if ((all_places || cut == winners) && lead <= legs * (size - 1))
      return false;
  }
  return true;
}

// 0, 3, 1, 2 for four: the winners of neighbours meet next.
Group DrawingOrder(int size) {
  Group order = {0};
  while (std::ssize(order) < size) {
    Group longer;
    for (const int it : order)
      longer.insert(longer.end(),
                    {it, 2 * static_cast<int>(order.size()) - 1 - it});
    order = std::move(longer);
  }
  return order;
}

}  // namespace

Heat DecideHeat(const BracketRules& rules, const LegResults& results,
                LegId first, const Group& entrants, int winners,
                bool all_places) {
  Heat heat;
  for (const int entrant : entrants) heat.players.push_back({entrant});
  Group seats = entrants;
  seats.resize(std::max(rules.seats, 2), kStandIn);
  const auto is_played = [&heat] {
    return std::ranges::all_of(heat.legs, &Leg::is_played);
  };
  const int levels = entrants.size() < 2
                         ? 0
                         : rules.best_of + (winners > 0 ? kMostPlayOffs : 0);
  for (int level = 0; level < levels; ++level) {
    const int legs_left = std::max(rules.best_of - level, 0) * rules.seats;
    if (winners > 0 &&
        (!is_played() || IsCertain(heat, legs_left, winners, all_places)))
      break;
    for (int turn = 0; turn < rules.seats; ++turn) {
      Leg leg = {{first.stage, first.heat, level, turn}, seats};
      RotateSeats(leg.seats, turn);
      AddLeg(std::move(leg), results, heat);
    }
  }
  heat.is_decided = is_played();
  if (!heat.is_decided) return heat;
  const Group order = OrderOf(heat);
  if (winners == 0 && IsCertain(heat, 0, 1, /*all_places=*/false)) winners = 1;
  for (int place = 0; place < std::min<int>(winners, std::ssize(order));
       ++place)
    heat.players[order[place]].has_won = true;
  return heat;
}

Group OrderOf(const Heat& heat) {
  Group order(heat.players.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(), [&heat](int index) {
    const Heat::Player& player = heat.players[index];
    return std::tuple(player.points, player.score, -player.entrant);
  });
  return order;
}

std::vector<Group> KnockoutHeats(int field, int width, int through) {
  // From the next step on, every heat is full.
  int next_field = field <= width ? through : width;
  while (next_field / through * width < field)
    next_field = next_field / through * width;
  const int leaving = field - next_field;
  const int heats = (leaving + width - through - 1) / (width - through);
  const int byes = next_field - heats * through;
  std::vector<Group> groups(byes + heats);
  for (int position = 0; position < field; ++position) {
    const int step = (position - byes) % (2 * heats);
    groups[position < byes ? position
                           : byes + std::min(step, 2 * heats - 1 - step)]
        .push_back(position);
  }
  if (width > 2) return groups;
  std::vector<Group> drawn;
  for (const int index : DrawingOrder(byes + heats))
    drawn.push_back(groups[index]);
  return drawn;
}

Meetings::Meetings(int entrants)
    : has_met_(entrants, std::vector<bool>(entrants)),
      unmet_(entrants, entrants - 1) {}

void Meetings::Add(const Group& heat) {
  for (const int one : heat) {
    for (const int other : heat) {
      if (one == other || has_met_[one][other]) continue;
      has_met_[one][other] = true;
      --unmet_[one];
    }
  }
}

std::vector<Group> Meetings::Split(Group order, int width) const {
  std::vector<Group> heats((order.size() + width - 1) / width);
  for (size_t i = 0; i < heats.size(); ++i) {
    const size_t left = heats.size() - i;
    for (size_t size = (order.size() + left - 1) / left; size > 0; --size) {
      const auto next = std::ranges::min_element(
          order, {}, [&](int it) { return CountMet(it, heats[i], it); });
      heats[i].push_back(*next);
      order.erase(next);
    }
  }
  // The last heats had no choice, so they swap with their nearest neighbours.
  for (auto late = heats.rbegin(); late != heats.rend(); ++late) {
    for (int& one : *late) {
      for (auto early = std::next(late);
           early != heats.rend() && CountMet(one, *late, one) > 0; ++early) {
        for (int& other : *early) {
          if (CountMet(one, *early, other) + CountMet(other, *late, one) <
              CountMet(one, *late, one) + CountMet(other, *early, other))
            std::swap(one, other);
        }
      }
    }
  }
  return heats;
}

int Meetings::CountMet(int entrant, const Group& heat, int but) const {
  return static_cast<int>(std::ranges::count_if(
      heat, [&](int it) { return it != but && has_met_[entrant][it]; }));
}

std::vector<Group> CirclePairs(int entrants, int stage) {
  const int circle = entrants - 1 + entrants % 2;
  std::vector<Group> pairs = {{stage}};
  if (circle < entrants) pairs[0].push_back(circle);
  for (int step = 1; 2 * step < circle; ++step)
    pairs.push_back(
        {(stage + step) % circle, (stage + circle - step) % circle});
  return pairs;
}

}  // namespace botarena
