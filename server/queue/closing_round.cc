#include "server/queue/closing_round.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "sdk/games/support/random.h"
#include "sdk/games/support/status.h"
#include "server/store/builds.h"
#include "server/store/rounds.h"
#include "server/store/uploads_in_play.h"
#include "server/support/log.h"
#include "server/support/secrets.h"

namespace botarena::server {

std::vector<Fixture> DrawFixtures(std::vector<int64_t> entrants, int seats,
                                  int matches, int64_t filler,
                                  const std::function<int64_t()>& draw_seed) {
  entrants.resize(std::max<size_t>(entrants.size(), seats), filler);
  Random random(SecretSeed());
  std::vector<Fixture> fixtures;
  // In each pass they sit in a new circle, and every run of neighbours plays.
  for (int played = 0; played < matches; played += seats) {
    random.Shuffle(entrants);
    const int64_t shared_seed = draw_seed();
    for (size_t first = 0; first < entrants.size(); ++first) {
      Fixture& fixture =
          fixtures.emplace_back(seats == 1 ? shared_seed : draw_seed());
      for (int seat = 0; seat < seats; ++seat) {
        fixture.version_ids.push_back(
            entrants[(first + seat) % entrants.size()]);
      }
    }
  }
  return fixtures;
}

absl::Status BeginClosingRound(Sql& sql, const Ladder& ladder, int64_t filler,
                               const std::function<int64_t()>& draw_seed) {
  ARENA_ASSIGN_OR_RETURN(const Stage stage, ReadStage(sql, ladder.name));
  ARENA_ASSIGN_OR_RETURN(const auto builds, ReadPendingBuilds(sql));
  if (stage.closing_round ||
      std::ranges::count(builds, ladder.name, &PendingBuild::ladder) > 0) {
    return absl::OkStatus();
  }
  ARENA_ASSIGN_OR_RETURN(const std::vector<Player> uploads,
                         ReadUploadsInPlay(sql, ladder.name));
  std::map<int64_t, int64_t> newest_by_account;
  for (const Player& upload : uploads) {
    newest_by_account[upload.entrant.account_id] = upload.entrant.version_id;
  }
  if (newest_by_account.empty()) return absl::OkStatus();

  const auto entrants = std::views::values(newest_by_account);
  const std::vector<Fixture> fixtures = DrawFixtures(
      {entrants.begin(), entrants.end()}, ladder.game->facts().seats,
      ladder.closing_matches, filler, draw_seed);
  ARENA_ASSIGN_OR_RETURN(
      const int64_t round_id,
      AddClosingRound(sql, ladder, stage, std::ssize(fixtures)));
  Log(Severity::kInfo, ladder.name, " has closed, and its closing round has ",
      fixtures.size(), " matches");
  return AddFixtures(sql, round_id, fixtures);
}

}  // namespace botarena::server
