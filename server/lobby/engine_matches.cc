// The life of a match in the engine: prepared, begun, concluded, announced.
#include <utility>

#include "sdk/games/support/status.h"
#include "sdk/match/results.h"
#include "server/lobby/engine.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

absl::StatusOr<Level> LevelFor(const Table& table, const Config& config) {
  if (table.host) {
    return table.host->ticket.LevelAfter(table.host_matches_before);
  }
  if (table.ladder->fixed_level) return *table.ladder->fixed_level;
  v1::Setup setup = table.ladder->setup;
  if (!table.fixture) return LoadRankedLevel(setup, config.draw_seed());
  if (!table.fixture->is_classic)
    return LoadRankedLevel(setup, table.fixture->seed);
  setup.set_seed(table.fixture->seed);
  return LoadLevel(std::move(setup));
}

absl::StatusOr<MatchPlan> PlanFor(const Table& table, Services& services) {
  const Ticket* ticket = table.host ? &table.host->ticket : nullptr;
  MatchPlan plan = {.id = NewId(),
                    .ladder = table.ladder,
                    .recorded = ticket == nullptr || ticket->recorded,
                    .worker = table.core ? table.core->worker : "",
                    .fixture = table.fixture,
                    .trial = table.trial};
  if (ticket ? ticket->ranked : !table.trial) {
    const Stage stage = table.ladder->stage->Get();
    if (stage.closing_round && !table.fixture) {
      return absl::FailedPreconditionError("the ladder has closed");
    }
    plan.RankIn(stage);
  }
  ARENA_ASSIGN_OR_RETURN(plan.level, Within("no level could be made",
                                            LevelFor(table, services.config)));
  for (const Chair& chair : table.chairs)
    plan.entrants.push_back(chair.entrant);
  // A closing round's par waits until all have played the level.
  if (ticket ? ticket->with_par
             : table.chairs.size() == 1 && !table.fixture && !table.trial) {
    plan.par = services.scorekeeper.OrderPar(plan);
  }
  return plan;
}

void SendEnd(Core& core) {
  core.match = nullptr;
  work::Order order;
  order.mutable_end();
  if (!core.lost) core.send(std::move(order));
}

// What anyone may know of a running match. It has no seed.
Channel::Listing ListingFor(const MatchPlan& plan,
                            const std::vector<Ladder>& ladders) {
  Channel::Listing listing;
  v1::Match& match = listing.match;
  match.set_id(plan.id);
  match.set_ladder(plan.ladder->name);
  match.set_round(plan.round);
  match.set_game(plan.level.setup->game());
  *match.mutable_options() = plan.level.setup->options();
  for (const Entrant& entrant : plan.entrants) {
    v1::SeatResult& seat = *match.add_seats();
    seat.set_bot(entrant.bot);
    seat.set_version(entrant.version);
  }
  if (IsSealed(ladders, LevelKey(plan.level))) {
    listing.private_to = plan.entrants[0].account_id;
  }
  return listing;
}

}  // namespace

int Engine::Room() const {
  return services_.config.limits.live_matches - unannounced_;
}

void Engine::SeatAgain(const std::shared_ptr<Session>& session) {
  if (session == nullptr) return;
  lobby_.ArrangeFor(session, Room(),
                    [this](Table table) { Prepare(std::move(table)); });
}

void Engine::Prepare(Table table) {
  ++unannounced_;
  chores_.Run([this, table = std::move(table)] {
    mailbox_.Post([this, table, plan = PlanFor(table, services_)] {
      Begin(table, plan);
    });
  });
}

void Engine::Begin(Table table, absl::StatusOr<MatchPlan> plan) {
  for (Session* session : table.Sessions()) --session->preparing;
  if (!plan.ok() || stopping_) {
    if (table.core) SendEnd(*table.core);
    Release(table, plan.status(), Mishap{std::string(plan.status().message())});
    return;
  }
  const uint32_t id = next_seat_id_;
  next_seat_id_ += table.chairs.size();
  const std::shared_ptr<Channel> channel =
      services_.broadcast.Open(ListingFor(*plan, services_.config.ladders));
  const MatchPointer match = playing_[id] = std::make_shared<LiveMatch>(
      *std::move(plan), std::move(table), id, channel, DelegateFor(id));
  for (int seat = 0; seat < match->referee().seats(); ++seat) {
    if (const auto& session = match->table().chairs[seat].session) {
      session->places[match->SeatId(seat)] = {match.get(), seat};
    }
  }
  if (const auto& core = match->table().core) core->match = match.get();
  match->Begin(services_.config.match_allowance, clock_.Now());
  SeatAgain(match->table().host);
  ConcludeIfOver(*match);
}

LiveMatch::Delegate Engine::DelegateFor(uint32_t first_seat_id) {
  const auto deliver = [this, first_seat_id](
                           int seat, const std::optional<v1::Move>& move) {
    const auto found = playing_.find(first_seat_id);
    if (found == playing_.end()) return;
    LiveMatch& match = *found->second;
    if (move) {
      match.OnMove(seat, *move, clock_.Now());
    } else {
      match.OnReady(seat, clock_.Now());
    }
    ConcludeIfOver(match);
  };
  return [this, deliver](int seat, auto work) {
    builtin_bots_.Run([this, deliver, seat, work = std::move(work)] {
      mailbox_.Post([deliver, seat, move = work()] { deliver(seat, move); });
    });
  };
}

void Engine::VoidAll(const std::string& reason, bool only_if_timed_here) {
  for (auto next = playing_.begin(); next != playing_.end();) {
    LiveMatch& match = *(next++)->second;
    const bool timed_here = match.has_clock() && match.table().host;
    if (only_if_timed_here && !timed_here) continue;
    match.Void({reason}, clock_.Now());
    ConcludeIfOver(match);
  }
}

void Engine::ConcludeIfOver(LiveMatch& match) {
  if (!match.referee().over()) return;
  for (int seat = 0; seat < match.referee().seats(); ++seat) {
    if (const auto& session = match.table().chairs[seat].session) {
      session->places.erase(match.SeatId(seat));
    }
  }
  if (const auto& core = match.table().core) {
    // A forfeit shows nothing of the core.
    core->is_sound =
        !match.mishap() &&
        std::ranges::none_of(match.table().chairs, &Chair::forfeits);
    SendEnd(*core);
  }
  // From here on the match does not change, so other threads may read it.
  chores_.Run([this, over = playing_.extract(match.SeatId(0)).mapped()] {
    services_.scorekeeper.Keep(
        over->plan(), over->referee().Record(), over->referee().log().Entries(),
        [this, over](const v1::Match& result, const absl::Status& stored) {
          mailbox_.Post([this, over, result, stored] {
            Announce(*over, result, stored);
          });
        });
  });
}

void Engine::Announce(const LiveMatch& match, const v1::Match& result,
                      const absl::Status& stored) {
  services_.broadcast.Close(result);
  for (int seat = 0; seat < match.referee().seats(); ++seat) {
    const auto& session = match.table().chairs[seat].session;
    if (session == nullptr) continue;
    v1::Result own;
    own.set_seat_id(match.SeatId(seat));
    own.set_seat(seat);
    *own.mutable_match() = result;
    // Its owner may see the line that it printed by mistake.
    if (result.seats(seat).outcome() == v1::OUTCOME_ILLEGAL_MOVE) {
      own.mutable_match()->mutable_seats(seat)->set_reason(
          match.referee().Record().seats(seat).result().reason());
    }
    Sessions::GiveResult(*session, std::move(own), clock_.Now());
  }
  std::optional<Mishap> mishap = match.mishap();
  if (IsVoid(result) && !mishap) mishap = Mishap{result.seats(0).reason()};
  Release(match.table(), stored, mishap);
}

void Engine::Release(const Table& table, const absl::Status& failure,
                     const std::optional<Mishap>& mishap) {
  --unannounced_;
  dispatcher_.Settle(table, mishap);
  for (Session* session : table.Sessions()) {
    --session->running;
    if (!failure.ok()) session->farewell = std::string(failure.message());
    sessions_.CloseIfDone(*session, clock_.Now());
  }
  SeatAgain(table.host);
}

}  // namespace botarena::server
