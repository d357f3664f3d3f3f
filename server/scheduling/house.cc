#include "server/scheduling/house.h"

#include "sdk/base/status.h"
#include "sdk/base/version.h"
#include "sdk/match/local_match.h"
#include "sdk/stats/seating.h"
#include "server/support/secrets.h"

namespace botarena::server {

namespace {

std::string VersionOfHouse(const Ladder& ladder) {
  constexpr size_t kDigits = 12;
  return ladder.kept_game ? ladder.game->facts().version.substr(0, kDigits)
                          : Version();
}

}  // namespace

absl::Status House::Enrol(Sql& sql, const Ladder& ladder) {
  for (const BuiltinBot& bot : PlayersOf(*ladder.game).bots) {
    Entrant entrant = {.bot = kBuiltinPrefix + bot.name,
                       .version = VersionOfHouse(ladder),
                       .entry = v1::ENTRY_HOUSE};
    ARENA_RETURN_IF_ERROR(
        server::Enrol(sql, ladder.name, config_.limits, entrant));
    entrants_.Update([&](auto& entrants) {
      entrants[{&ladder, &bot}] = entrant;
    });
  }
  return absl::OkStatus();
}

void House::PlayBaselines() {
  const auto play_all = [this] {
    // One match each at a time, so that no ladder waits for a slower one.
    for (int wanted = 1; wanted <= config_.house_matches; ++wanted) {
      for (const Ladder* listed : config_.ladders->current()) {
        const Ladder& ladder = *listed;
        if (ladder.fixed_level || ladder.IsClosed()) continue;
        for (const BuiltinBot& bot : PlayersOf(*ladder.game).bots) {
          if (stop_.stop_requested()) return absl::OkStatus();
          if (!bot.is_baseline) continue;
          ARENA_RETURN_IF_ERROR(PlayBaselineIfLacking(ladder, bot, wanted));
        }
      }
    }
    return absl::OkStatus();
  };
  background_.Run(
      [play_all] { LogIfFailed("the house's matches", play_all()); });
}

HouseBot House::Find(const Ladder& ladder, const BuiltinBot& bot) const {
  return {&bot, entrants_.Read([&](const auto& entrants) {
            return entrants.at({&ladder, &bot});
          })};
}

HouseBot House::FillerFor(const Ladder& ladder) const {
  return Find(ladder, *PlayersOf(*ladder.game).filler());
}

int64_t House::VersionOfFiller(const Ladder& ladder) const {
  return ladder.seats() > 1 && ladder.HasFiller()
             ? FillerFor(ladder).entrant.version_id
             : 0;
}

absl::Status House::PlayBaselineIfLacking(const Ladder& ladder,
                                          const BuiltinBot& bot, int wanted) {
  const Entrant entrant = Find(ladder, bot).entrant;
  const RoundState state = ladder.state->Get();
  if (state.closed) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(
      const int64_t played,
      CountMatches(store_, state.round_id, entrant.version_id));
  if (played >= wanted) return absl::OkStatus();

  MatchPlan plan = {.id = NewId(), .ladder = &ladder};
  plan.RankIn(state);
  ARENA_ASSIGN_OR_RETURN(
      plan.level, LoadRankedLevel(*ladder.game, ladder.setup, SecretSeed()));
  // There is no clock, since a built-in bot counts its budget in work.
  LocalMatch match = {
      .level = plan.level, .bot_seed = SecretSeed(), .stop = stop_.get_token()};
  // Its opponents are the bots that follow it in the game's list.
  const std::vector<BuiltinBot>& bots = PlayersOf(*ladder.game).bots;
  const int seats = ladder.seats();
  std::vector<HouseBot> seated;
  for (size_t i = &bot - bots.data(); std::ssize(seated) < seats; ++i) {
    const BuiltinBot& next = bots[i % bots.size()];
    if (next.is_baseline) seated.push_back(Find(ladder, next));
  }
  RotateSeats(seated, wanted);
  for (const HouseBot& each : seated) {
    plan.entrants.push_back(each.entrant);
    match.seats.push_back(
        {each.entrant.bot, each.bot->make, each.entrant.version});
  }
  PlayedMatch baseline = PlayLocally(match);
  if (stop_.stop_requested()) return absl::OkStatus();
  if (ladder.HasPar()) plan.par = scorekeeper_.OrderPar(plan);
  return scorekeeper_.StoreResultAndWait(plan, std::move(baseline)).status();
}

}  // namespace botarena::server
