#include "server/scheduling/closing_round.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "absl/strings/str_join.h"
#include "sdk/base/random.h"
#include "sdk/base/status.h"
#include "sdk/stats/closing_draw.h"
#include "server/ranking/entries.h"
#include "server/store/builds.h"
#include "server/store/rounds.h"
#include "server/store/uploads_in_play.h"
#include "server/support/log.h"
#include "server/support/secrets.h"

namespace botarena::server {

namespace {

int CountPasses(int matches, int seats) {
  return (matches + seats - 1) / seats;
}

double RatingOrLowest(const Standings& standings, int64_t version_id) {
  const RatedVersion* rated = standings.Find(version_id);
  return rated ? rated->standing.rating()
               : std::numeric_limits<double>::lowest();
}

// Pads `players` with `filler` or, if that is 0, with themselves in turn.
void FillSeats(std::vector<int64_t>& players, int seats, int64_t filler) {
  for (size_t again = 0; std::ssize(players) < seats; ++again) {
    players.push_back(filler != 0 ? filler : int64_t{players[again]});
  }
}

// Adds a fixture for each group of `seats` neighbours in `circle`.
void DrawPass(const std::vector<int64_t>& circle, int seats,
              const std::function<int64_t()>& draw_seed,
              std::vector<Fixture>& fixtures) {
  const int64_t shared_seed = draw_seed();
  for (size_t first = 0; first < circle.size(); ++first) {
    Fixture& fixture =
        fixtures.emplace_back(seats == 1 ? shared_seed : draw_seed());
    for (int seat = 0; seat < seats; ++seat) {
      fixture.version_ids.push_back(circle[(first + seat) % circle.size()]);
    }
  }
}

}  // namespace

std::vector<Fixture> DrawFixtures(std::vector<int64_t> entrants, int seats,
                                  int matches, int64_t filler,
                                  const std::function<int64_t()>& draw_seed) {
  FillSeats(entrants, seats, filler);
  Random random(SecretSeed());
  std::vector<Fixture> fixtures;
  for (int pass = 0; pass < CountPasses(matches, seats); ++pass) {
    random.Shuffle(entrants);
    DrawPass(entrants, seats, draw_seed, fixtures);
  }
  return fixtures;
}

std::vector<Fixture> DrawForLatecomer(
    int64_t latecomer, std::vector<int64_t> rivals, const Standings& standings,
    int seats, int matches, int64_t filler,
    const std::function<int64_t()>& draw_seed) {
  std::ranges::sort(rivals, std::greater(),
                    [&](int64_t id) { return RatingOrLowest(standings, id); });
  if (rivals.empty()) rivals = {filler != 0 ? filler : latecomer};
  FillSeats(rivals, seats - 1, filler);
  const int64_t field = std::ssize(rivals);
  const int64_t chairs = int64_t{CountPasses(matches, seats)} * (seats - 1);
  Random random(SecretSeed());
  std::vector<Fixture> fixtures;
  std::vector<int64_t> table = {latecomer};
  for (int64_t chair = 0; chair < chairs; ++chair) {
    table.push_back(rivals[chair * std::max(field, chairs) / chairs % field]);
    if (std::ssize(table) < seats) continue;
    random.Shuffle(table);
    DrawPass(table, seats, draw_seed, fixtures);
    table = {latecomer};
  }
  return fixtures;
}

absl::Status BeginClosingRound(Sql& sql, const Ladder& ladder,
                               const Standings& standings, int64_t filler,
                               const std::function<int64_t()>& draw_seed) {
  ARENA_ASSIGN_OR_RETURN(const RoundState state,
                         ReadRoundState(sql, ladder.name));
  ARENA_ASSIGN_OR_RETURN(const auto builds, ReadPendingBuilds(sql));
  ARENA_ASSIGN_OR_RETURN(const int64_t reruns,
                         CountFixtures(sql, state.round_id));
  if (!state.closed || state.closing_round || reruns > 0 ||
      std::ranges::count(builds, ladder.name, &PendingBuild::ladder) > 0) {
    return absl::OkStatus();
  }
  ARENA_ASSIGN_OR_RETURN(const std::vector<UploadedBot> uploads,
                         ReadUploadsInPlay(sql, ladder.name));
  if (uploads.empty()) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(const Picks picks, ReadPicks(sql, ladder.name));
  const auto entries = ChooseEntries(uploads, picks, standings);
  const auto entrants = std::views::values(entries);
  const int seats = ladder.seats();
  const int count = static_cast<int>(entries.size());
  const int passes = CountPasses(ladder.terms->Get().closing_matches, seats);
  const int later = PassesByRating(count, seats, passes);
  const std::vector<Fixture> fixtures =
      DrawFixtures({entrants.begin(), entrants.end()}, seats,
                   (passes - later) * seats, filler, draw_seed);
  const int undrawn = later * count;
  const int64_t planned = std::ssize(fixtures) + undrawn;
  ARENA_ASSIGN_OR_RETURN(const int64_t round_id,
                         AddClosingRound(sql, ladder, state, planned, undrawn));
  Log(Severity::kInfo, ladder.name, " has closed, and its closing round has ",
      planned, " matches");
  for (const int64_t version_id : entrants) {
    ARENA_RETURN_IF_ERROR(AddFinalist(sql, round_id, version_id));
  }
  return AddFixtures(sql, round_id, fixtures);
}

absl::Status DrawPassByRating(Sql& sql, const Round& round,
                              const Standings& standings,
                              const std::function<int64_t()>& draw_seed) {
  ARENA_ASSIGN_OR_RETURN(const RoundState state,
                         ReadRoundState(sql, round.ladder));
  ARENA_ASSIGN_OR_RETURN(const Round now, ReadRound(sql, round.id));
  if (!state.awaits_draw || now.revision != round.revision) {
    return absl::OkStatus();
  }
  ARENA_ASSIGN_OR_RETURN(const auto finalists, ReadFinalists(sql, round.id));
  std::vector<double> ratings;
  for (const UploadedBot& finalist : finalists) {
    // The house takes a withdrawn bot's seats, among the weakest.
    ratings.push_back(RatingOrLowest(standings, finalist.entrant.version_id));
  }
  Random random(SecretSeed());
  std::vector<int64_t> circle;
  for (const int index : CircleByRating(ratings, random)) {
    circle.push_back(finalists[index].entrant.version_id);
  }
  std::vector<Fixture> fixtures;
  DrawPass(circle, round.seats, draw_seed, fixtures);
  ARENA_RETURN_IF_ERROR(CountAsDrawn(sql, round.id, std::ssize(fixtures)));
  return AddFixtures(sql, round.id, fixtures);
}

std::set<int64_t> BarredBy(const Toolbox& toolbox,
                           const std::vector<UploadedBot>& finalists) {
  std::set<int64_t> barred;
  for (const UploadedBot& finalist : finalists) {
    if (!finalist.withdrawn && !toolbox.Has(finalist.tools)) {
      barred.insert(finalist.entrant.version_id);
    }
  }
  return barred;
}

std::string WhyBuildIsStuck(const Toolboxes& toolboxes, const Tools& tools,
                            int failures, const std::string& trouble) {
  std::string cause = WhyNoWorker(toolboxes, tools);
  if (!cause.empty() || failures < kFailuresToBeStuck) return cause;
  return absl::StrCat("the workers keep failing at it (", trouble, ")");
}

namespace {

absl::StatusOr<std::string> WhyRoundIsStuck(Sql& sql, const RoundWork& round,
                                            const Toolboxes& toolboxes) {
  const std::vector<UploadedBot>& finalists = round.finalists;
  if (toolboxes.empty()) return WhyNoWorker(toolboxes, {});
  if (round.voids_in_a_row >= kFailuresToBeStuck) {
    return absl::StrCat("its matches keep being void (", round.void_cause, ")");
  }
  for (const auto& toolbox : toolboxes) {
    const FixtureFilter filter = {round.round_id,
                                  BarredBy(*toolbox, finalists)};
    if (filter.barred.empty()) return "";
    ARENA_ASSIGN_OR_RETURN(const auto playable, NextFixture(sql, filter));
    if (playable) return "";
  }
  ARENA_ASSIGN_OR_RETURN(const int64_t playing,
                         CountLeasedFixtures(sql, round.round_id));
  ARENA_ASSIGN_OR_RETURN(const auto next, NextFixture(sql, {round.round_id}));
  if (playing > 0 || !next) return "";
  std::vector<std::string> needs;
  for (const UploadedBot& finalist : finalists) {
    if (finalist.withdrawn || finalist.tools.empty() ||
        std::ranges::count(next->version_ids, finalist.entrant.version_id) ==
            0) {
      continue;
    }
    needs.push_back(absl::StrJoin(finalist.tools, " ") + " for " +
                    finalist.entrant.bot);
  }
  return absl::StrCat("no worker has ", absl::StrJoin(needs, " and "));
}

}  // namespace

absl::Status ExamineRound(Sql& sql, const Toolboxes& toolboxes,
                          RoundWork& round) {
  ARENA_ASSIGN_OR_RETURN(round.finalists, ReadFinalists(sql, round.round_id));
  ARENA_ASSIGN_OR_RETURN(round.stuck, WhyRoundIsStuck(sql, round, toolboxes));
  return absl::OkStatus();
}

}  // namespace botarena::server
