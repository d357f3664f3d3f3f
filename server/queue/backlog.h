// The work that the database holds, as it stood a moment ago.
#pragma once

#include <vector>

#include "server/config/ladder.h"
#include "server/ranking/ratings.h"
#include "server/store/builds.h"
#include "server/store/uploads_in_play.h"
#include "server/worker/toolbox.h"

namespace botarena::server {

// Why an upload should play, the most pressing first.
enum class Need { kFirstMatches, kNarrowInterval, kClearOrder, kNone };

struct Contender {
  Player player;
  // Its matches that are in its rating.
  int rated = 0;
  // Its matches that never will be, since no par was found for them.
  int without_par = 0;
  // The width of its interval, as a multiple of a narrow one's.
  double width = 0;
  // Its distance from the nearest other entrant on the leaderboard, as a
  // multiple of that at which their order is clear.
  double clearance = 0;
};

// What one ladder has for the workers.
struct Field {
  const Ladder* ladder = nullptr;
  // Empty once the ladder has closed.
  std::vector<Contender> contenders;
  // Whether its closing round has matches left.
  bool has_fixtures = false;
  // The uploads in those matches.
  std::vector<Player> finalists;
  // As in Stage.
  int voids_in_a_row = 0;
};

struct Backlog {
  // Those of the fields' ladders.
  std::vector<PendingBuild> builds;
  std::vector<Field> fields;
};

// Leaves out the uploads whose tool every running worker lacks.
absl::StatusOr<std::vector<Contender>> ReadContenders(
    Sql& sql, Ratings& ratings, const Ladder& ladder,
    const Toolboxes& toolboxes);

// Fills in what `contenders` take from the round's `standings`.
void Appraise(const Standings& standings, v1::Scale scale,
              std::vector<Contender>& contenders);

// `begun` counts the matches that are not in its rating yet, too. It needs none
// once it has begun `most`.
Need NeedOf(const Contender& contender, int begun, int most);

}  // namespace botarena::server
