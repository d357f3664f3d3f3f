#include "server/lobby/dispatcher.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "server/queue/closing_round.h"

namespace botarena::server {
namespace {

using namespace std::chrono_literals;

// Charged as a job begins, so that one account does not get every free core.
constexpr Duration kAdvance = 10ms;
constexpr Duration kLongestWaitForCore = 30s;
constexpr Duration kFirstRest = 500ms;
constexpr Duration kLongestRest = 15s;
// Closing rounds are charged to nobody's account, and have this many shares.
constexpr int kClosingShares = 8;

bool CanRun(const Toolbox& toolbox, const Table& table) {
  return std::ranges::all_of(table.chairs, [&toolbox](const Chair& chair) {
    return toolbox.Has(chair.tools);
  });
}

}  // namespace

Dispatcher::Dispatcher(Services& services, EngineClock& clock, Mailbox& mailbox,
                       Lobby& lobby, std::function<void(Table)> prepare)
    : services_(services),
      clock_(clock),
      mailbox_(mailbox),
      lobby_(lobby),
      prepare_(std::move(prepare)),
      queue_(services) {}

void Dispatcher::Add(CorePointer core) {
  core->last_heard = clock_.Now();
  Core& added = *cores_.emplace_back(std::move(core));
  SetTools(added, *added.toolbox);
}

void Dispatcher::Remove(Core& core, const std::string& reason) {
  core.lost = reason;
  if (core.job && !core.job->submission_id.empty()) {
    build_backoff_.OnMishap(core.job->submission_id, clock_.Now());
    queue_.GiveBack(queue_.LeaseOn(core.job->submission_id), Mishap{reason});
  }
  if (core.hang_up) core.hang_up();
  std::erase_if(cores_, [](const CorePointer& each) { return each->lost; });
  TellOfWorkers();
}

void Dispatcher::SetTools(Core& core, Toolbox toolbox) {
  const auto alike = std::ranges::find_if(cores_, [&](const CorePointer& it) {
    return it->toolbox->paths() == toolbox.paths();
  });
  core.toolbox = alike != cores_.end()
                     ? (*alike)->toolbox
                     : std::make_shared<const Toolbox>(std::move(toolbox));
  TellOfWorkers();
}

void Dispatcher::TellOfWorkers() {
  std::set<std::shared_ptr<const Toolbox>> toolboxes;
  for (const CorePointer& core : cores_) toolboxes.insert(core->toolbox);
  queue_.SetWorkers(static_cast<int>(cores_.size()),
                    {toolboxes.begin(), toolboxes.end()});
}

void Dispatcher::OnBuilt(Core& core, work::Report::Built built) {
  if (!core.job || core.job->submission_id.empty()) return;
  const std::string& id = core.job->submission_id;
  if (built.fault().empty()) {
    Log(Severity::kInfo, "submission ", id,
        built.succeeded() ? " is built" : " did not build");
  } else {
    build_backoff_.OnMishap(id, clock_.Now());
    OnFault(core, built.fault());
  }
  queue_.EndBuild(queue_.LeaseOn(id), std::move(built));
  Free(core);
}

void Dispatcher::OnEnded(Core& core) {
  if (core.match == nullptr) Free(core);
}

void Dispatcher::OnFault(Core& core, const std::string& fault) {
  Log(Severity::kWarning, "the worker ", core.worker, " failed: ", fault);
  core.is_sound = false;
  const bool tells_of_core = !core.job || !core.job->is_stuck;
  if (tells_of_core) {
    core.rest = std::clamp(2 * core.rest, kFirstRest, kLongestRest);
  }
  core.resting_until = clock_.Now() + (tells_of_core ? core.rest : kFirstRest);
  // Any other core is asked first from now on.
  std::ranges::stable_partition(
      cores_, [&core](const CorePointer& each) { return each.get() != &core; });
}

int Dispatcher::RoomToWait() const {
  return static_cast<int>(std::ssize(cores_) - std::ssize(waiting_));
}

void Dispatcher::Wait(Table table) {
  waiting_.push_back({std::move(table), clock_.Now()});
  idle_.clear();
}

void Dispatcher::Dispatch(int room) {
  if (stopped_) return;
  if (auto newest = queue_.backlog(); newest != backlog_) {
    TakeBacklog(std::move(newest));
  }
  const Instant now = clock_.Now();
  while (!waiting_.empty() &&
         (cores_.empty() || now - waiting_[0].since > kLongestWaitForCore)) {
    SeatTheHouseInstead(std::move(waiting_[0].table));
    waiting_.pop_front();
  }

  for (const CorePointer& core : cores_) {
    if (core->job || core->draining || now < core->resting_until ||
        idle_.contains(core->toolbox.get())) {
      continue;
    }
    if (const auto claim = BestClaim(*core->toolbox, /*may_play=*/room > 0)) {
      --room;
      Start(core, *claim);
    } else {
      idle_.insert(core->toolbox.get());
    }
  }
}

void Dispatcher::TakeBacklog(std::shared_ptr<const Backlog> backlog) {
  backlog_ = std::move(backlog);
  lobby_.SetUploads(backlog_);
  auto before = std::exchange(progress_, {});
  for (const Field& field : backlog_->fields) {
    for (const Contender& contender : field.contenders) {
      const int64_t id = contender.player.entrant.version_id;
      const int ended = contender.rated + contender.without_par;
      const Progress last = before[id];
      // Other servers have played matches too, and a withdrawal takes some
      // away.
      const int struck = std::max(last.ended - ended, 0);
      progress_[id] = {std::max(last.begun - struck, ended), ended};
    }
  }
  builds_taken_.clear();
  out_of_fixtures_.clear();
  idle_.clear();
}

void Dispatcher::Settle(const Table& table,
                        const std::optional<Mishap>& mishap) {
  if (table.core == nullptr) return;
  if (!mishap) {
    table.core->rest = {};
    queue_.Wake();
    return;
  }
  CountBegun(table, -1);
  const Instant now = clock_.Now();
  // A server that stops says nothing about the job.
  const std::optional<Mishap> counted = stopped_ ? std::nullopt : mishap;
  if (table.fixture) {
    round_backoff_.OnMishap(table.ladder->name, now);
    queue_.GiveBack(*table.fixture, counted);
  } else if (table.trial) {
    build_backoff_.OnMishap(table.trial->submission_id, now);
    queue_.GiveBack(*table.trial, counted);
  }
  // A full disk would void match after match.
  table.core->resting_until =
      std::max(table.core->resting_until, now + kFirstRest);
}

void Dispatcher::Stop() {
  stopped_ = true;
  for (Waiting& waiting : std::exchange(waiting_, {})) {
    SeatTheHouseInstead(std::move(waiting.table));
  }
}

void Dispatcher::ForEachClaim(
    const Toolbox& toolbox, bool may_play,
    const std::function<void(const Claim&)>& visit) const {
  const Instant now = clock_.Now();
  for (const PendingBuild& build : backlog_->builds) {
    if (!build.leased && !builds_taken_.contains(build.submission_id) &&
        toolbox.Has(build.tools) && (may_play || !build.on_trial) &&
        build_backoff_.IsDue(build.submission_id, build.mishaps, now)) {
      visit({.account_id = build.account_id, .order = -1, .build = &build});
    }
  }
  if (!may_play) return;
  for (size_t i = 0; i < waiting_.size(); ++i) {
    const Table& table = waiting_[i].table;
    if (!CanRun(toolbox, table)) continue;
    visit({.account_id = table.host->ticket.entrant.account_id, .waiting = i});
  }
  const bool pars_are_behind = services_.scorekeeper.IsBehind(/*ranked=*/true);
  for (const Field& field : backlog_->fields) {
    const Ladder& ladder = *field.ladder;
    if (field.has_fixtures &&
        !out_of_fixtures_.contains(std::pair(&ladder, &toolbox)) &&
        round_backoff_.IsDue(ladder.name, field.voids_in_a_row, now)) {
      visit({.account_id = kNoAccount, .field = &field});
    }
    if (pars_are_behind && ladder.game->facts().seats == 1) continue;
    if (field.contenders.empty() || ladder.IsClosed()) continue;
    for (const Contender& contender : field.contenders) {
      const int begun = progress_.at(contender.player.entrant.version_id).begun;
      const Need need =
          NeedOf(contender, begun, services_.config.most_upload_matches);
      if (need == Need::kNone || !toolbox.Has(contender.player.tools)) continue;
      visit({.account_id = contender.player.entrant.account_id,
             .need = need,
             .order = need == Need::kClearOrder ? contender.clearance : begun,
             .field = &field,
             .contender = &contender});
    }
  }
}

std::optional<Dispatcher::Claim> Dispatcher::BestClaim(const Toolbox& toolbox,
                                                       bool may_play) {
  const auto key = [this](const Claim& claim) {
    return std::tuple(shares_.Turn(claim.account_id, claim.need), claim.order);
  };
  std::optional<Claim> best;
  Duration least_served = Duration::max();
  ForEachClaim(toolbox, may_play, [&](const Claim& claim) {
    least_served = std::min(least_served, shares_.Served(claim.account_id));
    if (!best || key(claim) < key(*best)) best = claim;
  });
  if (best) shares_.CatchUp(least_served);
  return best;
}

void Dispatcher::Start(const CorePointer& core, const Claim& claim) {
  core->job = {claim.account_id, clock_.Now()};
  shares_.Charge(claim.account_id, kAdvance);
  if (const PendingBuild* build = claim.build) {
    core->job->is_stuck = build->mishaps >= kMishapsToBeStuck;
    builds_taken_.insert(build->submission_id);
    build->on_trial ? StartTrial(core, *build) : StartBuild(core, *build);
  } else if (claim.contender != nullptr) {
    const Ladder& ladder = *claim.field->ladder;
    const Player& lead = claim.contender->player;
    Table table = lobby_.TableFor(
        ladder, lead, /*ordinal=*/progress_[lead.entrant.version_id].begun + 1);
    for (Chair& chair : table.chairs) {
      if (core->toolbox->Has(chair.tools)) continue;
      chair = services_.house.FillerFor(ladder);
    }
    StartMatch(core, std::move(table));
  } else if (claim.waiting) {
    const auto waiting = waiting_.begin() + static_cast<int>(*claim.waiting);
    StartMatch(core, std::move(waiting->table));
    waiting_.erase(waiting);
  } else {
    core->job->is_stuck = claim.field->voids_in_a_row >= kMishapsToBeStuck;
    StartFixture(core, *claim.field);
  }
}

template <typename Work>
Queue::Leased<Work> Dispatcher::OnLease(
    std::function<void(std::optional<Work>)> start) {
  return [this, start = std::move(start)](std::optional<Work> work) {
    mailbox_.Post(
        [start, work = std::move(work)]() mutable { start(std::move(work)); });
  };
}

void Dispatcher::StartBuild(const CorePointer& core,
                            const PendingBuild& build) {
  const BuildLease lease = queue_.LeaseOn(build.submission_id);
  const auto start = [this, core,
                      lease](std::optional<work::Order::Build> leased) {
    if (!leased) return Free(*core);
    if (core->lost || stopped_) return queue_.GiveBack(lease, std::nullopt);
    core->job->submission_id = lease.submission_id;
    work::Order order;
    *order.mutable_build() = *std::move(leased);
    *order.mutable_build()->mutable_allowance() =
        services_.config.build_allowance;
    core->send(std::move(order));
  };
  queue_.TakeBuild(lease, OnLease<work::Order::Build>(start));
}

void Dispatcher::StartTrial(const CorePointer& core,
                            const PendingBuild& build) {
  const BuildLease lease = queue_.LeaseOn(build.submission_id);
  const Ladder& ladder =
      *std::ranges::find(services_.config.ladders, build.ladder, &Ladder::name);
  const auto start = [this, core, lease,
                      &ladder](const std::optional<Player>& upload) {
    if (!upload) return Free(*core);
    if (core->lost || stopped_) return queue_.GiveBack(lease, std::nullopt);
    Table table = {
        .ladder = &ladder, .chairs = {Chair::For(*upload)}, .trial = lease};
    while (std::ssize(table.chairs) < ladder.game->facts().seats) {
      table.chairs.push_back(services_.house.FillerFor(ladder));
    }
    StartMatch(core, std::move(table));
  };
  queue_.TakeTrial(lease, OnLease<Player>(start));
}

void Dispatcher::StartFixture(const CorePointer& core, const Field& field) {
  const Ladder& ladder = *field.ladder;
  const auto start = [this, core, &ladder](
                         const std::optional<Queue::LeasedFixture>& leased) {
    if (!leased) {
      out_of_fixtures_.emplace(&ladder, core->toolbox.get());
      return Free(*core);
    }
    const Fixture& fixture = leased->fixture;
    if (core->lost || stopped_) return queue_.GiveBack(fixture, std::nullopt);
    Table table = {.ladder = &ladder, .fixture = fixture};
    for (const Player& player : leased->players) {
      Chair& chair =
          table.chairs.emplace_back(player.recipe && !player.withdrawn
                                        ? Chair::For(player)
                                        : services_.house.FillerFor(ladder));
      chair.forfeits = std::ranges::count(fixture.forfeited_ids,
                                          chair.entrant.version_id) > 0;
    }
    StartMatch(core, std::move(table));
  };
  queue_.TakeFixture({.round_id = ladder.stage->Get().round_id,
                      .barred = BarredBy(*core->toolbox, field.finalists),
                      .is_sound = core->is_sound},
                     OnLease<Queue::LeasedFixture>(start));
}

void Dispatcher::StartMatch(const CorePointer& core, Table table) {
  CountBegun(table, 1);
  table.core = core;
  prepare_(std::move(table));
}

void Dispatcher::CountBegun(const Table& table, int change) {
  if (table.trial) return;
  for (const Chair& chair : table.chairs) {
    const auto found = progress_.find(chair.entrant.version_id);
    if (found != progress_.end()) found->second.begun += change;
  }
}

void Dispatcher::SeatTheHouseInstead(Table table) {
  for (Chair& chair : table.chairs) {
    if (chair.recipe) chair = services_.house.FillerFor(*table.ladder);
  }
  prepare_(std::move(table));
}

void Dispatcher::Free(Core& core) {
  const std::optional<Core::Job> job = std::exchange(core.job, std::nullopt);
  if (!job) return;
  const Duration taken = clock_.Now() - job->began;
  shares_.Charge(job->account_id, job->account_id == kNoAccount
                                      ? taken / kClosingShares
                                      : taken);
  idle_.clear();
}

}  // namespace botarena::server
