#include "server/engine/running_matches.h"

#include <set>
#include <utility>
#include <vector>

#include "sdk/base/status.h"
#include "sdk/match/results.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

absl::StatusOr<Level> LevelFor(const Table& table, const Config& config) {
  if (table.lead) {
    return table.lead->admitted.LevelAfter(table.lead_matches_before);
  }
  if (table.ladder->fixed_level) return *table.ladder->fixed_level;
  v1::Setup setup = table.ladder->setup;
  const Game& game = *table.ladder->game;
  if (!table.fixture) return LoadRankedLevel(game, setup, config.draw_seed());
  if (!table.fixture->is_classic)
    return LoadRankedLevel(game, setup, table.fixture->seed);
  setup.set_seed(table.fixture->seed);
  return LoadLevel(game, std::move(setup));
}

absl::StatusOr<MatchPlan> PlanFor(const Table& table, const Config& config,
                                  Scorekeeper& scorekeeper) {
  const AdmittedJoin* admitted = table.lead ? &table.lead->admitted : nullptr;
  MatchPlan plan = {.id = NewId(),
                    .ladder = table.ladder,
                    .recorded = admitted == nullptr || admitted->recorded,
                    .worker = table.worker ? table.worker->host_name : "",
                    .fixture = table.fixture,
                    .trial = table.trial};
  const RoundState state = table.ladder->state->Get();
  if (admitted ? admitted->ranked : !table.IsUnranked()) {
    if (table.fixture && table.fixture->round_id != state.round_id)
      return absl::UnavailableError(
          "this server has yet to see the match's round begin");
    if (state.closing_round && !table.fixture) {
      return absl::FailedPreconditionError("the ladder has closed");
    }
    plan.RankIn(state);
  }
  ARENA_ASSIGN_OR_RETURN(plan.level, WithContext("no level could be made",
                                                 LevelFor(table, config)));
  if (std::ssize(table.seats) != plan.level.seats())
    return absl::InternalError(
        "the match was planned for another number of seats");
  for (const auto& seat : table.seats) plan.entrants.push_back(seat->entrant());
  // A closing round's par waits until all have played the level.
  if (admitted
          ? admitted->with_par
          : table.ladder->HasPar() && plan.ranked() && !state.closing_round) {
    plan.par = scorekeeper.OrderPar(plan);
  }
  return plan;
}

void SendEnd(WorkerHandle& worker) {
  worker.match = nullptr;
  work::Order order;
  order.mutable_end();
  if (!worker.lost) worker.send(std::move(order));
}

// For a match that its referee or the store has made void.
JobFailure FailureOf(const LiveMatch& match, const std::string& reason) {
  const RulesReport report = match.referee().rules_report();
  JobFailure failure = {
      .cause = reason,
      .is_referees = match.referee().is_void() && !report.fault.ok()};
  std::set<int64_t> suspect_ids;
  for (const int seat : report.suspects) {
    const Entrant& entrant = match.plan().entrants[seat];
    // In a trial only the upload is new to the referee.
    if (entrant.entry != v1::ENTRY_HOUSE || !match.plan().trial)
      suspect_ids.insert(entrant.version_id);
  }
  failure.is_strike = suspect_ids.size() == 1;
  if (failure.is_strike) failure.suspect_id = *suspect_ids.begin();
  return failure;
}

// What anyone may know of a running match. It has no seed.
Channel::Listing ListingFor(const MatchPlan& plan, const Ladders& ladders) {
  Channel::Listing listing;
  v1::Match& match = listing.match;
  match.set_id(plan.id);
  match.set_ladder(plan.ladder->name);
  match.set_round(plan.round);
  match.set_game(plan.level.setup->game());
  match.set_game_version(plan.level.setup->game_version());
  *match.mutable_options() = plan.level.setup->options();
  for (const Entrant& entrant : plan.entrants) {
    v1::SeatResult& seat = *match.add_seats();
    seat.set_bot(entrant.bot);
    seat.set_version(entrant.version);
  }
  if (ladders.IsSealed(LevelKey(plan.level))) {
    listing.private_to = plan.entrants[0].account_id;
  }
  // An event's match may be secret, so nobody sees it before it is stored.
  constexpr int64_t kNobody = -1;
  if (plan.fixture && plan.fixture->slot) listing.private_to = kNobody;
  return listing;
}

}  // namespace

RunningMatches::RunningMatches(const Config& config, Scorekeeper& scorekeeper,
                               Broadcast& broadcast, EngineClock& clock,
                               Mailbox& mailbox, Listener listener)
    : config_(config),
      scorekeeper_(scorekeeper),
      broadcast_(broadcast),
      clock_(clock),
      mailbox_(mailbox),
      listener_(std::move(listener)) {}

void RunningMatches::Prepare(Table table) {
  ++unannounced_;
  if (!table.ladder->kept_game) return MakeLevel(std::move(table));
  const bool is_practice = table.lead && !table.lead->admitted.ranked;
  (is_practice ? practice_queue_ : ranked_queue_).push_back(std::move(table));
  GiveOutReferees();
}

void RunningMatches::Cancel(const Table& table) {
  for (Session* session : table.Sessions()) {
    --session->preparing;
    --session->begun;
  }
  listener_.on_done(table, absl::OkStatus(), std::nullopt);
}

void RunningMatches::GiveOutReferees() {
  // Practice may have no clock, so it leaves a quarter of the places free.
  const int all = config_.limits.referees;
  for (const auto& [queue, most] :
       {std::pair(&ranked_queue_, all), {&practice_queue_, all - all / 4}}) {
    for (; !queue->empty() && (referees_ < most || stopping_);
         queue->pop_front()) {
      ++referees_;
      MakeLevel(std::move(queue->front()));
    }
  }
}

void RunningMatches::FreeReferee(const Table& table) {
  if (!table.ladder->kept_game) return;
  --referees_;
  GiveOutReferees();
}

void RunningMatches::MakeLevel(Table table) {
  chores_.Run([this, table = std::move(table)] {
    mailbox_.Post([this, table, plan = PlanFor(table, config_, scorekeeper_)] {
      Begin(table, plan);
    });
  });
}

void RunningMatches::Continue(LiveMatch& match, Instant now) {
  match.SendDue(now);
  if (match.referee().over()) Conclude(match);
}

void RunningMatches::OnTick(Instant now) {
  // Most matches have nothing to do, and asking them so reads little memory.
  std::vector<LiveMatch*> due;
  for (const auto& [id, match] : playing_) {
    if (match->NeedsTick(now)) due.push_back(match.get());
  }
  for (LiveMatch* match : due) {
    match->OnTick(now);
    Continue(*match, now);
  }
}

void RunningMatches::OnStall(const std::string& reason) {
  ForEach(clock_.Now(), [&reason](LiveMatch& match) {
    if (match.has_clock() && match.table().lead) match.Void({reason});
  });
}

void RunningMatches::Stop(const std::string& reason) {
  stopping_ = true;
  GiveOutReferees();
  ForEach(clock_.Now(), [&reason](LiveMatch& match) { match.Void({reason}); });
}

void RunningMatches::Begin(Table table, absl::StatusOr<MatchPlan> plan) {
  for (Session* session : table.Sessions()) --session->preparing;
  if (!plan.ok() || stopping_) {
    if (table.worker) SendEnd(*table.worker);
    FreeReferee(table);
    --unannounced_;
    return listener_.on_done(table, plan.status(),
                             JobFailure{std::string(plan.status().message())});
  }
  const uint32_t id = next_seat_id_;
  next_seat_id_ += table.seats.size();
  const std::shared_ptr<Channel> channel =
      broadcast_.Open(ListingFor(*plan, *config_.ladders));
  Pool& pool = table.ladder->kept_game ? programs_ : builtin_bots_;
  LiveMatch& match = *(playing_[id] = std::make_shared<LiveMatch>(
                           *std::move(plan), std::move(table), id, channel,
                           clock_, RunnerFor(id, pool)));
  if (const auto& worker = match.table().worker) worker->match = &match;
  const Instant now = clock_.Now();
  match.Begin(config_.match_allowance, now);
  // The starts are queued first, so that the lobby sees a full outbox.
  match.SendDue(now);
  listener_.on_begun(match.table());
  Continue(match, now);
}

Waiting::Runner RunningMatches::RunnerFor(uint32_t first_seat_id, Pool& pool) {
  const auto resume = [this, first_seat_id](const Waiting::Task& then) {
    const auto found = playing_.find(first_seat_id);
    if (found == playing_.end()) return;
    LiveMatch& match = *found->second;
    then();
    match.referee().OnRules();
    Continue(match, clock_.Now());
  };
  return [this, &pool, resume](Waiting::Task work, Waiting::Task then) {
    pool.Run([this, resume, work = std::move(work), then = std::move(then)] {
      work();
      if (then) mailbox_.Post([resume, then] { resume(then); });
    });
  };
}

void RunningMatches::ForEach(Instant now,
                             const std::function<void(LiveMatch&)>& event) {
  for (auto next = playing_.begin(); next != playing_.end();) {
    LiveMatch& match = *(next++)->second;
    event(match);
    Continue(match, now);
  }
}

void RunningMatches::Conclude(LiveMatch& match) {
  const Table& table = match.table();
  bool has_forfeit = false;
  for (const auto& seat : table.seats) {
    seat->OnEnd();
    has_forfeit |= table.Forfeits(*seat);
  }
  if (table.worker) {
    // A forfeited match does not show that the worker is sound.
    table.worker->is_sound = !match.failure() && !has_forfeit;
    SendEnd(*table.worker);
  }
  FreeReferee(table);
  // From here on the match does not change, so other threads may read it.
  chores_.Run([this, over = playing_.extract(match.first_seat_id()).mapped()] {
    scorekeeper_.StoreResult(
        over->plan(),
        {over->referee().Record(), over->referee().log().Entries(),
         over->referee().rules_report()},
        [this, over](const v1::Match& result, const absl::Status& stored) {
          mailbox_.Post([this, over, result, stored] {
            Announce(*over, result, stored);
          });
        });
  });
}

void RunningMatches::Announce(const LiveMatch& match, const v1::Match& result,
                              const absl::Status& stored) {
  broadcast_.Close(result);
  for (const auto& seat : match.table().seats)
    seat->OnResult(result, clock_.Now());
  std::optional<JobFailure> failure = match.failure();
  if (IsVoid(result) && !failure)
    failure = FailureOf(match, result.seats(0).reason());
  --unannounced_;
  listener_.on_done(match.table(), stored, failure);
}

}  // namespace botarena::server
