#include "server/lobby/dispatcher.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace botarena::server {
namespace {

using namespace std::chrono_literals;

// Charged as a job begins, so that one account does not get every free core.
constexpr Duration kAdvance = 10ms;
constexpr Duration kLongestWaitForCore = 30s;
constexpr Duration kFirstRest = 500ms;
constexpr Duration kLongestRest = 60s;
// Closing rounds are charged to nobody's account, and have this many shares.
constexpr int kClosingShares = 8;

work::Report::Built Fault(const std::string& reason) {
  work::Report::Built built;
  built.set_fault(reason);
  return built;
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
  cores_.push_back(std::move(core));
  queue_.SetCores(static_cast<int>(cores_.size()));
}

void Dispatcher::Remove(Core& core, const std::string& reason) {
  core.lost = reason;
  if (core.job && !core.job->submission_id.empty()) {
    queue_.EndBuild(core.job->submission_id, Fault(reason));
  }
  if (core.hang_up) core.hang_up();
  std::erase_if(cores_, [](const CorePointer& each) { return each->lost; });
  queue_.SetCores(static_cast<int>(cores_.size()));
}

void Dispatcher::OnBuilt(Core& core, work::Report::Built built) {
  if (!core.job || core.job->submission_id.empty()) return;
  if (built.fault().empty()) {
    Log(Severity::kInfo, "submission ", core.job->submission_id,
        built.succeeded() ? " is built" : " did not build");
  } else {
    OnFault(core, built.fault());
  }
  queue_.EndBuild(core.job->submission_id, std::move(built));
  Free(core);
}

void Dispatcher::OnEnded(Core& core) {
  if (core.match == nullptr) Free(core);
}

void Dispatcher::OnFault(Core& core, const std::string& fault) {
  Log(Severity::kWarning, "the worker ", core.worker, " failed: ", fault);
  core.rest = std::clamp(2 * core.rest, kFirstRest, kLongestRest);
  core.resting_until = clock_.Now() + core.rest;
}

int Dispatcher::RoomToWait() const {
  return static_cast<int>(std::ssize(cores_) - std::ssize(waiting_));
}

void Dispatcher::Wait(Table table) {
  waiting_.push_back({std::move(table), clock_.Now()});
  idle_ = false;
}

void Dispatcher::Dispatch(int room) {
  if (stopped_) return;
  if (auto newest = queue_.backlog(); newest != backlog_) {
    backlog_ = std::move(newest);
    lobby_.SetUploads(backlog_);
    // Other servers, and earlier runs of this one, have played matches too.
    for (const Field& field : backlog_->fields) {
      for (const Contender& contender : field.contenders) {
        int& begun = begun_[contender.player.entrant.version_id];
        begun = std::max(begun, contender.rated);
      }
    }
    builds_taken_.clear();
    out_of_fixtures_.clear();
    idle_ = false;
  }
  const Instant now = clock_.Now();
  while (!waiting_.empty() &&
         (cores_.empty() || now - waiting_[0].since > kLongestWaitForCore)) {
    SeatTheHouseInstead(std::move(waiting_[0].table));
    waiting_.pop_front();
  }

  for (const CorePointer& core : cores_) {
    if (idle_) return;
    if (core->job || core->draining || now < core->resting_until) continue;
    const std::optional<Claim> claim = BestClaim(/*may_play=*/room-- > 0);
    idle_ = !claim;
    if (!claim) return;
    core->job = {claim->account_id, now};
    shares_.Charge(claim->account_id, kAdvance);
    if (claim->build != nullptr) {
      StartBuild(core, claim->build->submission_id);
    } else if (claim->contender != nullptr) {
      const Contender& lead = *claim->contender;
      StartMatch(core, lobby_.TableFor(*claim->field->ladder, lead.player,
                                       /*ordinal=*/Begun(lead) + 1));
    } else if (claim->waiting) {
      const auto waiting = waiting_.begin() + static_cast<int>(*claim->waiting);
      StartMatch(core, std::move(waiting->table));
      waiting_.erase(waiting);
    } else {
      StartFixture(core, *claim->field->ladder);
    }
  }
}

void Dispatcher::Settle(const Table& table, bool counts) {
  if (table.core == nullptr) return;
  if (counts) {
    table.core->rest = {};
    queue_.Wake();
    return;
  }
  for (const Chair& chair : table.chairs) {
    if (chair.recipe) --begun_[chair.entrant.version_id];
  }
  if (table.fixture) queue_.GiveBack(*table.fixture);
  // A full disk would void match after match.
  table.core->resting_until =
      std::max(table.core->resting_until, clock_.Now() + kFirstRest);
}

void Dispatcher::Stop() {
  stopped_ = true;
  for (Waiting& waiting : std::exchange(waiting_, {})) {
    SeatTheHouseInstead(std::move(waiting.table));
  }
}

void Dispatcher::ForEachClaim(
    bool may_play, const std::function<void(const Claim&)>& visit) const {
  for (const PendingBuild& build : backlog_->builds) {
    if (build.leased || builds_taken_.contains(build.submission_id)) continue;
    visit({.account_id = build.account_id, .order = -1, .build = &build});
  }
  if (!may_play) return;
  for (size_t i = 0; i < waiting_.size(); ++i) {
    visit({.account_id = waiting_[i].table.host->ticket.entrant.account_id,
           .waiting = i});
  }
  const bool pars_are_behind = services_.scorekeeper.IsBehind(/*ranked=*/true);
  for (const Field& field : backlog_->fields) {
    const Ladder& ladder = *field.ladder;
    if (field.has_fixtures && !out_of_fixtures_.contains(&ladder)) {
      visit({.account_id = kNoAccount, .field = &field});
    }
    if (pars_are_behind && ladder.game->facts().seats == 1) continue;
    if (field.contenders.empty() || ladder.IsClosed()) continue;
    for (const Contender& contender : field.contenders) {
      const int begun = Begun(contender);
      const Need need =
          NeedOf(contender, begun, services_.config.most_upload_matches);
      if (need == Need::kNone) continue;
      visit({.account_id = contender.player.entrant.account_id,
             .need = need,
             .order = need == Need::kClearOrder ? contender.clearance : begun,
             .field = &field,
             .contender = &contender});
    }
  }
}

std::optional<Dispatcher::Claim> Dispatcher::BestClaim(bool may_play) {
  const auto key = [this](const Claim& claim) {
    return std::tuple(shares_.Turn(claim.account_id, claim.need), claim.order);
  };
  std::optional<Claim> best;
  Duration least_served = Duration::max();
  ForEachClaim(may_play, [&](const Claim& claim) {
    least_served = std::min(least_served, shares_.Served(claim.account_id));
    if (!best || key(claim) < key(*best)) best = claim;
  });
  if (best) shares_.CatchUp(least_served);
  return best;
}

void Dispatcher::StartBuild(const CorePointer& core,
                            const std::string& submission_id) {
  builds_taken_.insert(submission_id);
  const auto start = [this, core,
                      submission_id](std::optional<work::Order::Build>& build) {
    if (!build) return Free(*core);
    if (core->lost || stopped_) {
      return queue_.EndBuild(submission_id, Fault("its worker left"));
    }
    core->job->submission_id = submission_id;
    work::Order order;
    *order.mutable_build() = *std::move(build);
    *order.mutable_build()->mutable_allowance() =
        services_.config.build_allowance;
    core->send(std::move(order));
  };
  queue_.TakeBuild(submission_id, [this, start](auto build) {
    mailbox_.Post(
        [start, build = std::move(build)]() mutable { start(build); });
  });
}

void Dispatcher::StartFixture(const CorePointer& core, const Ladder& ladder) {
  const auto start = [this, core, &ladder](
                         const std::optional<Queue::LeasedFixture>& leased) {
    if (!leased) {
      out_of_fixtures_.insert(&ladder);
      return Free(*core);
    }
    if (core->lost || stopped_) return queue_.GiveBack(leased->fixture);
    Table table = {.ladder = &ladder, .fixture = leased->fixture};
    for (const Player& player : leased->players) {
      table.chairs.push_back(player.recipe ? Chair::For(player)
                                           : services_.house.FillerFor(ladder));
    }
    StartMatch(core, std::move(table));
  };
  queue_.TakeFixture(ladder, [this, start](auto leased) {
    mailbox_.Post([start, leased = std::move(leased)] { start(leased); });
  });
}

void Dispatcher::StartMatch(const CorePointer& core, Table table) {
  for (const Chair& chair : table.chairs) {
    if (chair.recipe) ++begun_[chair.entrant.version_id];
  }
  table.core = core;
  prepare_(std::move(table));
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
  idle_ = false;
}

int Dispatcher::Begun(const Contender& contender) const {
  return begun_.at(contender.player.entrant.version_id);
}

}  // namespace botarena::server
