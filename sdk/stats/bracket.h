// Who meets whom in a tournament. All of it follows from the rules and the
// results so far. See docs/tournaments.md.
#pragma once

#include <compare>
#include <map>
#include <string>
#include <vector>

namespace botarena {

struct BracketRules {
  enum class Format { kKnockout, kDoubleKnockout, kRoundRobin, kSwiss };

  Format format = Format::kKnockout;
  // They are numbered from 0, by their seeding. At least two.
  int entrants = 2;
  // With one seat, two entrants meet by playing the same level.
  int seats = 2;
  // The levels of a heat, before any play-off.
  int best_of = 1;
};

// A leg is one level of a heat, played in one order of seats.
struct LegId {
  auto operator<=>(const LegId&) const = default;

  int stage = 0;
  int heat = 0;
  int level = 0;
  int turn = 0;
};

// Takes a seat that a heat leaves empty. Its result counts for nothing.
inline constexpr int kStandIn = -1;

struct Leg {
  LegId id;
  // Entrants, in seat order.
  std::vector<int> seats;
  bool is_played = false;
};

// How one seat did in a leg. Higher is better in both.
struct LegFinish {
  double merit = 0;
  // Settles a tie that no play-off has.
  double score = 0;
};

// In seat order.
using LegResults = std::map<LegId, std::vector<LegFinish>>;

struct Heat {
  struct Player {
    int entrant = 0;
    // Rivals beaten in its legs. A tie is half.
    double points = 0;
    double score = 0;
    bool has_won = false;
  };

  // One alone has a bye.
  std::vector<Player> players;
  std::vector<Leg> legs;
  bool is_decided = false;
};

struct Stage {
  std::string name;
  bool is_losers = false;
  std::vector<Heat> heats;
};

struct Bracket {
  struct Place {
    int entrant = 0;
    // From 1, and shared by ties. 0 until the tournament is finished.
    int rank = 0;
    // From the table, or the heats won in a knock-out.
    double points = 0;
    int legs = 0;
  };

  // As far as they can be drawn. Their legs that are not played are due.
  std::vector<Stage> stages;
  bool is_finished = false;
  // Best first.
  std::vector<Place> places;
};

Bracket DrawBracket(const BracketRules& rules, const LegResults& results);

}  // namespace botarena
