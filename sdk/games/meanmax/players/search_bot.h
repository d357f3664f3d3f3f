// The reference bot. Nobody knows the best play, and this is not it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "botarena/v1/envelope.pb.h"
#include "sdk/games/meanmax/players/rivals.h"
#include "sdk/games/support/random.h"

namespace botarena::meanmax {

// Improves a plan for the next few turns by trial and error: it changes an
// order or two, plays the plan out with the referee's rules against scripted
// rivals, and keeps the change unless it is worse. It starts from what is left
// of last turn's plan, and stops after a fixed amount of work.
class SearchBot {
 public:
  SearchBot(const Start& own, const v1::Start& start);

  Move Play(const Frame& frame);

 private:
  static constexpr int kDepth = 5;

  // One looter's order for one turn. Its target is relative to the looter, so
  // that it keeps its sense when an earlier order changes.
  struct Gene {
    // Follows PlaySteadily instead of `command`.
    bool scripted = true;
    Command command;
  };
  using Genes = std::array<Gene, kLooterKinds.size()>;
  using Plan = std::array<Genes, kDepth>;

  // A moment in the playing out of a plan.
  struct Moment {
    World world;
    // What the turns that led here were worth.
    double worth = 0;
  };
  // The moment before each turn of a plan, and the one after the last.
  using Line = std::vector<Moment>;

  Commands Express(const Genes& genes, const World& world) const;
  // Fills in the moments of `trial_` after turn `from`, going on from `best_`'s
  // moment before it. Returns the work done.
  int PlayOut(const Plan& plan, int from);
  // Makes `trial_` the best line from turn `from` on.
  void Keep(int from);
  // Returns the first turn that it changed.
  int Mutate(Plan& plan);
  Gene RandomGene(const Gene& old, const World& world, int slot);
  std::optional<Command> RandomSkill(const World& world, int slot);
  Vec RandomOffset(int reach);

  Start start_;
  int seat_;
  Random random_;
  Rivals rivals_;
  Plan plan_;
  Line best_;
  Line trial_;
  // What we played in `best_`'s first moment.
  Commands played_;
};

}  // namespace botarena::meanmax
