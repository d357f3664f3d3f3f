// The work that the database holds, as it stood a moment ago.
#pragma once

#include <vector>

#include "server/config/toolbox.h"
#include "server/ladder/ladder.h"
#include "server/ranking/ratings.h"
#include "server/store/builds.h"
#include "server/store/uploads_in_play.h"

namespace botarena::server {

// Why an upload should play, the most pressing first.
enum class Need { kFirstMatches, kNarrowInterval, kClearOrder, kNone };

struct ActiveUpload {
  UploadedBot bot;
  // Its matches that are in its rating.
  int rated = 0;
  // Its matches that never will be, since no par was found for them.
  int without_par = 0;
  // The width of its interval, as a multiple of a narrow one's.
  double width = 0;
  // Its distance from the nearest other entrant on the leaderboard, as a
  // multiple of that at which their order is clear.
  double separation = 0;
};

// What one ladder has for the workers.
struct LadderWork {
  const Ladder* ladder = nullptr;
  // Empty once the ladder has closed.
  std::vector<ActiveUpload> uploads;
  // The matches that those are known to need.
  int matches_wanted = 0;
};

// A closing round, a dispute or an event that has fixtures left.
struct RoundWork {
  const Ladder* ladder = nullptr;
  int64_t round_id = 0;
  // Such as "the closing round".
  std::string name;
  // Whose share of the cores it takes.
  int64_t account_id = kNoAccount;
  int left = 0;
  // As in RoundState.
  int voids_in_a_row = 0;
  std::string void_cause;
  // The uploads in those matches.
  std::vector<UploadedBot> finalists;
  // Says why it cannot get on; else empty.
  std::string stuck;
};

struct Backlog {
  // The builds and matches that wait for a worker, or have one.
  int64_t CountJobs() const;

  // Only those of the ladders below.
  std::vector<PendingBuild> builds;
  std::vector<LadderWork> ladders;
  std::vector<RoundWork> rounds;
};

// Leaves out the uploads whose tool every running worker lacks.
absl::StatusOr<std::vector<ActiveUpload>> ReadActiveUploads(
    Sql& sql, Ratings& ratings, const Ladder& ladder,
    const Toolboxes& toolboxes);

// Fills in what `uploads` take from the round's `standings`.
void MeasureUncertainty(const Standings& standings, v1::Scale scale,
                        std::vector<ActiveUpload>& uploads);

// `begun` counts the upload's matches, rated or not. It needs no more once that
// is `most`.
Need NeedOf(const ActiveUpload& upload, int begun, int most);

// Of those that it needs, the ones that are certain.
int CountWantedMatches(const ActiveUpload& upload, int most);

}  // namespace botarena::server
