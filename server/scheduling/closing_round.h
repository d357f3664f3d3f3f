// The last round of a closed ladder, in which all entrants play equally often.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "server/config/toolbox.h"
#include "server/ladder/ladder.h"
#include "server/ranking/standings.h"
#include "server/scheduling/backlog.h"
#include "server/store/fixtures.h"
#include "server/store/uploads_in_play.h"

namespace botarena::server {

// With one seat, everyone plays the same `matches` seeds, a seed at a time.
// With more, `matches` is rounded up until each can take every seat equally
// often, and `filler` takes the seats for which there are too few entrants. If
// it is 0, they take several each.
std::vector<Fixture> DrawFixtures(std::vector<int64_t> entrants, int seats,
                                  int matches, int64_t filler,
                                  const std::function<int64_t()>& draw_seed);

// For an entrant who joins a round of several seats after its end. It meets all
// `rivals` in turn. If its matches are too few for that, it meets the leader of
// `standings` and others at even steps down them. Each table plays from every
// seat. `matches` and `filler` are as above.
std::vector<Fixture> DrawForLatecomer(
    int64_t latecomer, std::vector<int64_t> rivals, const Standings& standings,
    int seats, int matches, int64_t filler,
    const std::function<int64_t()>& draw_seed);

// Begins the round among one upload of each account, chosen by the `standings`
// of the round before. Does nothing if it has begun, if the ladder is open, or
// if one of its uploads has yet to be built or tried, or a match to be run
// again.
absl::Status BeginClosingRound(Sql& sql, const Ladder& ladder,
                               const Standings& standings, int64_t filler,
                               const std::function<int64_t()>& draw_seed);

// In a short round with many entrants the strongest might never meet, so its
// last passes seat the leaders of `standings` together. Does nothing
// unless the round awaits such a pass, and is as it was when `round` was read.
absl::Status DrawPassByRating(Sql& sql, const Round& round,
                              const Standings& standings,
                              const std::function<int64_t()>& draw_seed);

// The `finalists` that are not withdrawn and need a tool that `toolbox` lacks.
std::set<int64_t> BarredBy(const Toolbox& toolbox,
                           const std::vector<UploadedBot>& finalists);

// Says why a build or trial cannot get on. Empty if it can.
std::string WhyBuildIsStuck(const Toolboxes& toolboxes, const Tools& tools,
                            int failures, const std::string& trouble);

// Fills in the finalists of a round that has fixtures left, and why it is
// stuck.
absl::Status ExamineRound(Sql& sql, const Toolboxes& toolboxes,
                          RoundWork& round);

}  // namespace botarena::server
