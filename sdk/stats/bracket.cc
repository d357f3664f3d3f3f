#include "sdk/stats/bracket.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <numeric>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "sdk/stats/heats.h"

namespace botarena {
namespace {

using Format = BracketRules::Format;
// Groups of entrants who share a place, the best first.
using Tiers = std::vector<Group>;

// A table's points are counted in parts that every share of a heat is made of.
constexpr int kPartsOfAPoint = 840;
constexpr int kPlacesPlayedOff = 3;

// Each function that returns an optional gives none while results are missing.
class Drawing {
 public:
  Drawing(const BracketRules& rules, const LegResults& results)
      : rules_(rules), results_(results) {
    std::iota(field_.begin(), field_.end(), 0);
  }

  Bracket Draw() && {
    const bool has_table =
        rules_.format == Format::kRoundRobin || rules_.format == Format::kSwiss;
    const std::optional<Tiers> tiers = has_table ? PlayTable()
                                       : rules_.format == Format::kKnockout
                                           ? KnockOut(field_, "")
                                           : KnockOutTwice();
    bracket_.is_finished = tiers.has_value();
    std::vector<int> legs(rules_.entrants);
    for (const Stage& stage : bracket_.stages) {
      for (const Heat& heat : stage.heats) {
        for (const Heat::Player& player : heat.players) {
          legs[player.entrant] += static_cast<int>(
              std::ranges::count(heat.legs, true, &Leg::is_played));
          if (!has_table && player.has_won && heat.players.size() > 1)
            parts_[player.entrant] += kPartsOfAPoint;
        }
      }
    }
    for (Group tier : tiers.value_or(Table())) {
      const int rank = tiers ? static_cast<int>(bracket_.places.size()) + 1 : 0;
      std::ranges::sort(tier);
      for (const int entrant : tier)
        bracket_.places.push_back({entrant, rank,
                                   1.0 * parts_[entrant] / kPartsOfAPoint,
                                   legs[entrant]});
    }
    return std::move(bracket_);
  }

 private:
  struct Step {
    // Each takes the best position in its heat that is left.
    Group through;
    Tiers out;
  };

  const Heat& AddHeat(const Group& entrants, int winners, bool all_places) {
    std::vector<Heat>& heats = bracket_.stages.back().heats;
    const LegId first = {static_cast<int>(bracket_.stages.size()) - 1,
                         static_cast<int>(heats.size())};
    return heats.emplace_back(
        DecideHeat(rules_, results_, first, entrants, winners, all_places));
  }

  std::optional<Step> PlayStep(const Group& field, Stage stage) {
    bracket_.stages.push_back(std::move(stage));
    const bool is_last = std::ssize(field) <= width_;
    const int through = is_last ? 1 : width_ / 2;
    std::map<int, int> by_position;
    Step step = {.out = Tiers(width_)};
    bool is_decided = true;
    for (const Group& positions :
         KnockoutHeats(static_cast<int>(field.size()), width_, through)) {
      Group entrants;
      for (const int position : positions) entrants.push_back(field[position]);
      const Heat& heat = AddHeat(entrants, through, is_last);
      is_decided &= heat.is_decided;
      for (int place = 0; const int index : OrderOf(heat)) {
        if (place < through) {
          by_position[positions[place]] = entrants[index];
        } else {
          step.out[place].push_back(entrants[index]);
        }
        ++place;
      }
    }
    if (!is_decided) return std::nullopt;
    for (const auto& [position, entrant] : by_position)
      step.through.push_back(entrant);
    std::erase(step.out, Group());
    return step;
  }

  std::string NameOfStep(int field) const {
    if (field <= width_) return "Final";
    if (field <= width_ / (width_ / 2) * width_) return "Semi-finals";
    return width_ == 2 && field <= 8 ? "Quarter-finals"
                                     : absl::StrCat("Round of ", field);
  }

  std::optional<Tiers> KnockOut(Group field, const std::string& name) {
    Tiers tiers;
    while (field.size() > 1) {
      std::optional<Step> step = PlayStep(
          field,
          {name.empty() ? NameOfStep(static_cast<int>(field.size())) : name});
      if (!step) return std::nullopt;
      tiers.insert(tiers.begin(), step->out.begin(), step->out.end());
      field = std::move(step->through);
    }
    tiers.insert(tiers.begin(), std::move(field));
    return tiers;
  }

  std::optional<Tiers> KnockOutTwice() {
    Group winners = field_;
    Group losers;
    // Those who have lost once join the losers when these are no more than
    // they.
    std::deque<Group> dropped;
    Tiers tiers;
    for (int round = 1, losers_round = 0;; ++round) {
      while (!dropped.empty() && losers.size() <= dropped.front().size()) {
        losers.insert(losers.begin(), dropped.front().begin(),
                      dropped.front().end());
        dropped.pop_front();
      }
      if (winners.size() == 1 && losers.size() == 1) break;
      std::optional<Step> upper = Step{winners};
      std::optional<Step> lower = Step{losers};
      if (winners.size() > 1)
        upper = PlayStep(winners, {absl::StrCat("Winners' round ", round)});
      if (losers.size() > 1)
        lower = PlayStep(
            losers, {absl::StrCat("Losers' round ", ++losers_round), true});
      if (!upper || !lower) return std::nullopt;
      if (!upper->out.empty()) dropped.emplace_back();
      for (const Group& tier : upper->out)
        std::ranges::copy(tier, std::back_inserter(dropped.back()));
      tiers.insert(tiers.begin(), lower->out.begin(), lower->out.end());
      winners = upper->through;
      losers = lower->through;
    }
    const Group last_two = {winners[0], losers[0]};
    std::optional<Tiers> top = KnockOut(last_two, "Grand final");
    if (top && top->front() != winners)
      top = KnockOut(last_two, "Grand final, second heat");
    if (top) top->insert(top->end(), tiers.begin(), tiers.end());
    return top;
  }

  Tiers Table() const {
    std::map<int, Group, std::greater<>> by_points;
    for (const int entrant : field_)
      by_points[parts_[entrant]].push_back(entrant);
    Tiers tiers;
    for (auto& [points, tier] : by_points) tiers.push_back(std::move(tier));
    return tiers;
  }

  // Empty after the last stage.
  std::vector<Group> RoundRobinHeats(int stage,
                                     const Meetings& meetings) const {
    Group order = field_;
    std::ranges::stable_sort(order, std::greater(),
                             [&](int it) { return meetings.CountUnmet(it); });
    if (meetings.CountUnmet(order[0]) == 0) return {};
    return width_ == 2 ? CirclePairs(rules_.entrants, stage)
                       : meetings.Split(order, width_);
  }

  std::vector<Group> SwissHeats(int stage, const Meetings& meetings) const {
    const int entrants = rules_.entrants;
    const int stages =
        entrants <= width_
            ? 1
            : std::min<int>(entrants - 1, std::bit_width(entrants - 1U) + 1);
    if (stage == stages) return {};
    Group order;
    for (const Group& tier : Table()) {
      // Among equals, the upper seeds meet the lower ones.
      const size_t heats = (tier.size() + width_ - 1) / width_;
      for (size_t first = 0; first < heats; ++first) {
        for (size_t i = first; i < tier.size(); i += heats)
          order.push_back(tier[i]);
      }
    }
    const bool has_bye = width_ == 2 && entrants % 2 == 1;
    if (has_bye) std::erase(order, stage);
    std::vector<Group> heats = meetings.Split(order, width_);
    if (has_bye) heats.push_back({stage});
    return heats;
  }

  // A heat is worth a point, of which each gets the share of rivals that it
  // beat.
  void AddToTable(const Heat& heat) {
    const int rivals = static_cast<int>(heat.players.size()) - 1;
    for (const Heat::Player& player : heat.players) {
      int halves = -1;  // It ties with itself.
      for (const Heat::Player& other : heat.players)
        halves +=
            (player.points >= other.points) + (player.points > other.points);
      parts_[player.entrant] +=
          rivals > 0 ? halves * kPartsOfAPoint / (2 * rivals)
          : rules_.format == Format::kSwiss ? kPartsOfAPoint
                                            : 0;
    }
  }

  std::optional<Tiers> PlayTable() {
    Meetings meetings(rules_.entrants);
    for (int stage = 0;; ++stage) {
      const std::vector<Group> groups = rules_.format == Format::kSwiss
                                            ? SwissHeats(stage, meetings)
                                            : RoundRobinHeats(stage, meetings);
      if (groups.empty()) return PlayOffTies();
      bracket_.stages.push_back({absl::StrCat("Round ", stage + 1)});
      bool is_decided = true;
      for (Group group : groups) {
        std::ranges::sort(group);
        meetings.Add(group);
        const Heat& heat = AddHeat(group, /*winners=*/0, /*all_places=*/false);
        if (heat.is_decided) AddToTable(heat);
        is_decided &= heat.is_decided;
      }
      if (!is_decided) return std::nullopt;
    }
  }

  std::optional<Tiers> PlayOffTies() {
    Tiers tiers = Table();
    int place = 1;
    for (size_t i = 0; i < tiers.size() && place <= kPlacesPlayedOff;
         ++i, ++place) {
      const std::optional<Tiers> parted =
          KnockOut(tiers[i], absl::StrCat("Play-off for place ", place));
      if (!parted) return std::nullopt;
      const auto tied = tiers.erase(tiers.begin() + static_cast<int>(i));
      tiers.insert(tied, parted->begin(), parted->end());
    }
    return tiers;
  }

  const BracketRules& rules_;
  const LegResults& results_;
  const int width_ = std::max(rules_.seats, 2);
  Group field_ = Group(rules_.entrants);
  // By entrant.
  std::vector<int> parts_ = std::vector<int>(rules_.entrants);
  Bracket bracket_;
};

}  // namespace

Bracket DrawBracket(const BracketRules& rules, const LegResults& results) {
  return Drawing(rules, results).Draw();
}

}  // namespace botarena
