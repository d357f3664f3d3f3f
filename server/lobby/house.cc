#include "server/lobby/house.h"

#include "sdk/games/support/status.h"
#include "sdk/match/local_match.h"
#include "sdk/match/version.h"
#include "server/support/secrets.h"

namespace botarena::server {

absl::Status House::Enrol() {
  return store_.WriteAndWait([this](Sql& sql) {
    for (const Ladder& ladder : config_.ladders) {
      for (const BuiltinBot& bot : PlayersOf(*ladder.game).bots) {
        Entrant& entrant =
            entrants_[{&ladder, &bot}] = {.bot = kBuiltinPrefix + bot.name,
                                          .version = Version(),
                                          .entry = v1::ENTRY_HOUSE};
        ARENA_RETURN_IF_ERROR(
            server::Enrol(sql, ladder.name, config_.limits, entrant));
      }
    }
    return absl::OkStatus();
  });
}

void House::PlayBaselines() {
  const auto play_all = [this] {
    // One match each at a time, so that no ladder waits for a slower one.
    for (int wanted = 1; wanted <= config_.house_matches; ++wanted) {
      for (const Ladder& ladder : config_.ladders) {
        if (ladder.fixed_level || ladder.IsClosed()) continue;
        for (const BuiltinBot& bot : PlayersOf(*ladder.game).bots) {
          if (stop_.stop_requested()) return absl::OkStatus();
          ARENA_RETURN_IF_ERROR(PlayBaselineIfLacking(ladder, bot, wanted));
        }
      }
    }
    return absl::OkStatus();
  };
  background_.Run(
      [play_all] { LogIfFailed("the house's matches", play_all()); });
}

Chair House::ChairFor(const Ladder& ladder, const BuiltinBot& bot) const {
  return {.builtin = &bot, .entrant = entrants_.at({&ladder, &bot})};
}

Chair House::FillerFor(const Ladder& ladder) const {
  return ChairFor(ladder, **FindBuiltinBot(*ladder.game, "builtin:greedy"));
}

absl::Status House::PlayBaselineIfLacking(const Ladder& ladder,
                                          const BuiltinBot& bot, int wanted) {
  const Entrant& entrant = entrants_.at({&ladder, &bot});
  const Stage stage = ladder.stage->Get();
  if (stage.closed) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(
      const int64_t played,
      CountMatches(store_, stage.round_id, entrant.version_id));
  if (played >= wanted) return absl::OkStatus();

  MatchPlan plan = {.id = NewId(), .ladder = &ladder};
  plan.RankIn(stage);
  ARENA_ASSIGN_OR_RETURN(plan.level,
                         LoadRankedLevel(ladder.setup, SecretSeed()));
  // No clock: a built-in bot's budget is in work.
  LocalMatch match = {
      .level = plan.level, .bot_seed = SecretSeed(), .stop = stop_.get_token()};
  // The bots that follow it in the list are its company, and it moves on by a
  // seat with each match.
  const std::vector<BuiltinBot>& bots = PlayersOf(*ladder.game).bots;
  const int seats = ladder.game->facts().seats;
  for (int seat = 0; seat < seats; ++seat) {
    const size_t index = (&bot - bots.data()) + (seat + wanted) % seats;
    const Chair chair = ChairFor(ladder, bots[index % bots.size()]);
    plan.entrants.push_back(chair.entrant);
    match.seats.push_back(
        {chair.entrant.bot, chair.builtin->make, chair.entrant.version});
  }
  v1::Record record = PlayLocally(match).record;
  if (stop_.stop_requested()) return absl::OkStatus();
  if (seats == 1) plan.par = scorekeeper_.OrderPar(plan);
  return scorekeeper_.KeepAndWait(plan, std::move(record)).status();
}

}  // namespace botarena::server
