// The parts of a bracket: splitting a field into heats, and deciding one.
#pragma once

#include <vector>

#include "sdk/stats/bracket.h"

namespace botarena {

// Entrants, or positions in a list of them.
using Group = std::vector<int>;

// Plays `entrants` off as far as `results` go, until it is certain who holds
// the first `winners` places and, if `all_places`, in which order all come.
// With no winners it plays all its levels at once, and may end in a tie.
Heat DecideHeat(const BracketRules& rules, const LegResults& results,
                LegId first, const Group& entrants, int winners,
                bool all_places);

// The indices of its players, best first.
Group OrderOf(const Heat& heat);

// One step of a knock-out among `field` positions, of which `through` leave
// each heat of up to `width`. The first positions get any byes, and the strong
// meet the weak. In the order in which a bracket is drawn.
std::vector<Group> KnockoutHeats(int field, int width, int through);

// Who has shared a heat with whom.
class Meetings {
 public:
  explicit Meetings(int entrants);

  void Add(const Group& heat);
  int CountUnmet(int entrant) const { return unmet_[entrant]; }
  // Even heats of up to `width`, of neighbours in `order` as far as they are
  // new to each other.
  std::vector<Group> Split(Group order, int width) const;

 private:
  int CountMet(int entrant, const Group& heat, int but) const;

  std::vector<std::vector<bool>> has_met_;
  std::vector<int> unmet_;
};

// The pairs of one `stage` of a round robin. An odd field has a bye in each.
std::vector<Group> CirclePairs(int entrants, int stage);

}  // namespace botarena
