#include "server/engine/dispatcher.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "server/scheduling/closing_round.h"

namespace botarena::server {
namespace {

using namespace std::chrono_literals;

// Charged as a job begins, so that one account does not get every free worker.
constexpr Duration kAdvance = 10ms;
constexpr Duration kLongestWaitForWorker = 30s;
constexpr Duration kFirstRest = 500ms;
constexpr Duration kLongestRest = 15s;
// Closing rounds and tournaments are charged to nobody's account, and together
// have this many shares.
constexpr int kClosingShares = 8;

// It is no ladder's name.
std::string KeyOfRound(int64_t round_id) { return absl::StrCat("#", round_id); }

bool CanRun(const Toolbox& toolbox, const Seat& seat) {
  return seat.tools() == nullptr || toolbox.Has(*seat.tools());
}

}  // namespace

Dispatcher::Dispatcher(const Config& config, const Scorekeeper& scorekeeper,
                       const House& house, WorkQueue& queue, EngineClock& clock,
                       Mailbox& mailbox, Lobby& lobby, RunningMatches& matches)
    : config_(config),
      scorekeeper_(scorekeeper),
      house_(house),
      queue_(queue),
      clock_(clock),
      mailbox_(mailbox),
      lobby_(lobby),
      matches_(matches) {}

void Dispatcher::Add(WorkerPointer worker) {
  worker->last_heard = clock_.Now();
  WorkerHandle& added = *workers_.emplace_back(std::move(worker));
  SetTools(added, *added.toolbox);
}

void Dispatcher::Remove(WorkerHandle& worker, const std::string& reason) {
  worker.lost = reason;
  if (worker.job && !worker.job->submission_id.empty()) {
    build_backoff_.OnFailure(worker.job->submission_id, clock_.Now());
    queue_.GiveBack(queue_.LeaseOn(worker.job->submission_id),
                    JobFailure{reason});
  }
  if (worker.hang_up) worker.hang_up();
  std::erase_if(workers_, [](const WorkerPointer& each) { return each->lost; });
  PublishWorkers();
}

void Dispatcher::SetTools(WorkerHandle& worker, Toolbox toolbox) {
  const auto alike =
      std::ranges::find_if(workers_, [&](const WorkerPointer& it) {
        return it->toolbox->paths() == toolbox.paths();
      });
  worker.toolbox = alike != workers_.end()
                       ? (*alike)->toolbox
                       : std::make_shared<const Toolbox>(std::move(toolbox));
  PublishWorkers();
}

void Dispatcher::PublishWorkers() {
  std::set<std::shared_ptr<const Toolbox>> toolboxes;
  std::vector<std::string> cores;
  for (const WorkerPointer& worker : workers_) {
    toolboxes.insert(worker->toolbox);
    cores.push_back(Printable(worker->host_name));
  }
  queue_.SetWorkers(std::move(cores), {toolboxes.begin(), toolboxes.end()});
}

void Dispatcher::OnBuilt(WorkerHandle& worker, work::Report::Built built) {
  if (!worker.job || worker.job->submission_id.empty()) return;
  const std::string& id = worker.job->submission_id;
  if (built.fault().empty()) {
    Log(Severity::kInfo, "submission ", id,
        built.succeeded() ? " is built" : " did not build");
  } else {
    build_backoff_.OnFailure(id, clock_.Now());
    OnFault(worker, built.fault());
  }
  queue_.EndBuild(queue_.LeaseOn(id), std::move(built));
  Free(worker);
}

void Dispatcher::OnEnded(WorkerHandle& worker) {
  if (worker.match == nullptr) Free(worker);
}

void Dispatcher::OnFault(WorkerHandle& worker, const std::string& fault) {
  Log(Severity::kWarning, "the worker ", worker.host_name, " failed: ", fault);
  worker.is_sound = false;
  const bool tells_of_worker = !worker.job || !worker.job->is_stuck;
  if (tells_of_worker) {
    worker.rest = std::clamp(2 * worker.rest, kFirstRest, kLongestRest);
  }
  worker.resting_until =
      clock_.Now() + (tells_of_worker ? worker.rest : kFirstRest);
  // Any other worker is asked first from now on.
  std::ranges::stable_partition(workers_, [&worker](const WorkerPointer& each) {
    return each.get() != &worker;
  });
}

int Dispatcher::RoomToWait() const {
  return static_cast<int>(std::ssize(workers_) - std::ssize(waiting_));
}

void Dispatcher::Wait(Table table) {
  waiting_.push_back({std::move(table), clock_.Now()});
  idle_.clear();
}

void Dispatcher::Dispatch() {
  if (stopped_) return;
  int room = matches_.Room();
  if (auto newest = queue_.backlog(); newest != backlog_) {
    OnNewBacklog(std::move(newest));
  }
  const Instant now = clock_.Now();
  while (!waiting_.empty() && (workers_.empty() || now - waiting_[0].since >
                                                       kLongestWaitForWorker)) {
    StartWithoutWorker(std::move(waiting_[0].table));
    waiting_.pop_front();
  }

  for (const WorkerPointer& worker : workers_) {
    // A job that turns out to have no table leaves the worker free.
    while (!worker->job && !worker->draining && now >= worker->resting_until &&
           !idle_.contains(worker->toolbox.get())) {
      if (const auto candidate =
              ChooseJob(*worker->toolbox, /*may_play=*/room > 0)) {
        Start(worker, *candidate);
        room -= worker->job.has_value();
      } else {
        idle_.insert(worker->toolbox.get());
      }
    }
  }
}

void Dispatcher::OnNewBacklog(std::shared_ptr<const Backlog> backlog) {
  backlog_ = std::move(backlog);
  lobby_.SetUploads(backlog_);
  auto before = std::exchange(progress_, {});
  for (const LadderWork& ladder_work : backlog_->ladders) {
    for (const ActiveUpload& upload : ladder_work.uploads) {
      const int64_t id = upload.bot.entrant.version_id;
      const int ended = upload.rated + upload.without_par;
      const Progress last = before[id];
      // Other servers have played matches too, and a withdrawal takes some
      // away.
      const int struck = std::max(last.ended - ended, 0);
      progress_[id] = {std::max(last.begun - struck, ended), ended};
    }
  }
  builds_taken_.clear();
  without_table_.clear();
  out_of_fixtures_.clear();
  idle_.clear();
}

void Dispatcher::OnMatchDone(const Table& table,
                             const std::optional<JobFailure>& failure) {
  if (table.worker == nullptr) return;
  if (!failure) {
    referee_voids_.erase(table.ladder);
    table.worker->rest = {};
    queue_.Wake();
    return;
  }
  CountBegun(table, -1);
  const Instant now = clock_.Now();
  // A match that the server's shutdown voids is no failure of its job.
  const std::optional<JobFailure> counted = stopped_ ? std::nullopt : failure;
  if (table.fixture) {
    round_backoff_.OnFailure(KeyOfRound(table.fixture->round_id), now);
    queue_.GiveBack(*table.fixture, counted);
  } else if (table.trial) {
    build_backoff_.OnFailure(table.trial->submission_id, now);
    queue_.GiveBack(*table.trial, counted);
  } else if (failure->is_referees) {
    ++referee_voids_[table.ladder];
    round_backoff_.OnFailure(table.ladder->name, now);
  }
  if (failure->is_referees) return;
  // The worker rests, or a full disk would void match after match at once.
  table.worker->resting_until =
      std::max(table.worker->resting_until, now + kFirstRest);
}

void Dispatcher::Stop() {
  stopped_ = true;
  for (Waiting& waiting : std::exchange(waiting_, {})) {
    StartWithoutWorker(std::move(waiting.table));
  }
}

void Dispatcher::ForEachCandidate(
    const Toolbox& toolbox, bool may_play,
    const std::function<void(const JobCandidate&)>& visit) const {
  const Instant now = clock_.Now();
  for (const PendingBuild& build : backlog_->builds) {
    if (!build.leased && !builds_taken_.contains(build.submission_id) &&
        toolbox.Has(build.tools) && (may_play || !build.on_trial) &&
        build_backoff_.IsDue(build.submission_id, build.failures, now)) {
      visit({.account_id = build.account_id, .order = -1, .build = &build});
    }
  }
  if (!may_play) return;
  for (size_t i = 0; i < waiting_.size(); ++i) {
    const Table& table = waiting_[i].table;
    if (!std::ranges::all_of(table.seats, [&](const auto& seat) {
          return CanRun(toolbox, *seat);
        }))
      continue;
    visit(
        {.account_id = table.lead->admitted.entrant.account_id, .waiting = i});
  }
  for (const RoundWork& round : backlog_->rounds) {
    if (!out_of_fixtures_.contains(std::pair(round.round_id, &toolbox)) &&
        round_backoff_.IsDue(KeyOfRound(round.round_id), round.voids_in_a_row,
                             now)) {
      // The one that is nearest its end goes first.
      visit({.account_id = round.account_id,
             .order = 1.0 * round.left,
             .round = &round});
    }
  }
  const bool pars_are_behind = scorekeeper_.IsBehind(/*ranked=*/true);
  for (const LadderWork& ladder_work : backlog_->ladders) {
    const Ladder& ladder = *ladder_work.ladder;
    if (pars_are_behind && ladder.HasPar()) continue;
    if (ladder_work.uploads.empty() || ladder.IsClosed()) continue;
    if (const auto voids = referee_voids_.find(&ladder);
        voids != referee_voids_.end() &&
        !round_backoff_.IsDue(ladder.name, voids->second, now)) {
      continue;
    }
    for (const ActiveUpload& upload : ladder_work.uploads) {
      if (without_table_.contains(upload.bot.entrant.version_id)) continue;
      const int begun = progress_.at(upload.bot.entrant.version_id).begun;
      const Need need = NeedOf(upload, begun, config_.most_upload_matches);
      if (need == Need::kNone || !toolbox.Has(upload.bot.tools)) continue;
      visit({.account_id = upload.bot.entrant.account_id,
             .need = need,
             .order = need == Need::kClearOrder ? upload.separation : begun,
             .ladder_work = &ladder_work,
             .upload = &upload});
    }
  }
}

std::optional<Dispatcher::JobCandidate> Dispatcher::ChooseJob(
    const Toolbox& toolbox, bool may_play) {
  const auto key = [this](const JobCandidate& candidate) {
    return std::tuple(shares_.Turn(candidate.account_id, candidate.need),
                      candidate.order);
  };
  std::optional<JobCandidate> best;
  Duration least_served = Duration::max();
  ForEachCandidate(toolbox, may_play, [&](const JobCandidate& candidate) {
    least_served = std::min(least_served, shares_.Served(candidate.account_id));
    if (!best || key(candidate) < key(*best)) best = candidate;
  });
  if (best) shares_.CatchUp(least_served);
  return best;
}

void Dispatcher::Start(const WorkerPointer& worker,
                       const JobCandidate& candidate) {
  worker->job = {candidate.account_id, clock_.Now()};
  shares_.Charge(candidate.account_id, kAdvance);
  if (const PendingBuild* build = candidate.build) {
    worker->job->is_stuck = build->failures >= kFailuresToBeStuck;
    builds_taken_.insert(build->submission_id);
    build->on_trial ? StartTrial(worker, *build) : StartBuild(worker, *build);
  } else if (candidate.upload != nullptr) {
    StartOwnMatch(worker, *candidate.ladder_work->ladder,
                  candidate.upload->bot);
  } else if (candidate.waiting) {
    const auto waiting =
        waiting_.begin() + static_cast<int>(*candidate.waiting);
    StartMatch(worker, std::move(waiting->table));
    waiting_.erase(waiting);
  } else {
    worker->job->is_stuck =
        candidate.round->voids_in_a_row >= kFailuresToBeStuck;
    StartFixture(worker, *candidate.round);
  }
}

void Dispatcher::StartOwnMatch(const WorkerPointer& worker,
                               const Ladder& ladder, const UploadedBot& lead) {
  const Entrant& entrant = lead.entrant;
  std::optional<Table> table = lobby_.TableFor(
      ladder, lead, /*ordinal=*/progress_[entrant.version_id].begun + 1,
      clock_.Now());
  if (table && SeatTheHouseInstead(*table, worker->toolbox.get())) {
    return StartMatch(worker, *std::move(table));
  }
  without_table_.insert(entrant.version_id);
  shares_.Charge(entrant.account_id, -kAdvance);
  worker->job.reset();
}

template <typename Work>
WorkQueue::Leased<Work> Dispatcher::OnLease(
    std::function<void(std::optional<Work>)> start) {
  return [this, start = std::move(start)](std::optional<Work> work) {
    mailbox_.Post(
        [start, work = std::move(work)]() mutable { start(std::move(work)); });
  };
}

void Dispatcher::StartBuild(const WorkerPointer& worker,
                            const PendingBuild& build) {
  const BuildLease lease = queue_.LeaseOn(build.submission_id);
  const auto start = [this, worker,
                      lease](std::optional<work::Order::Build> leased) {
    if (!leased) return Free(*worker);
    if (worker->lost || stopped_) return queue_.GiveBack(lease, std::nullopt);
    worker->job->submission_id = lease.submission_id;
    work::Order order;
    *order.mutable_build() = *std::move(leased);
    *order.mutable_build()->mutable_allowance() = config_.build_allowance;
    worker->send(std::move(order));
  };
  queue_.TakeBuild(lease, OnLease<work::Order::Build>(start));
}

void Dispatcher::StartTrial(const WorkerPointer& worker,
                            const PendingBuild& build) {
  const BuildLease lease = queue_.LeaseOn(build.submission_id);
  const Ladder& ladder =
      *std::ranges::find(backlog_->ladders, build.ladder,
                         [](const LadderWork& it) { return it.ladder->name; })
           ->ladder;
  const auto start = [this, worker, lease,
                      &ladder](const std::optional<UploadedBot>& upload) {
    if (!upload) return Free(*worker);
    if (worker->lost || stopped_) return queue_.GiveBack(lease, std::nullopt);
    Table table = {
        .ladder = &ladder, .seats = {SeatFor(*upload)}, .trial = lease};
    FillSeats(house_, ladder, table.seats);
    while (std::ssize(table.seats) < ladder.seats())
      table.seats.push_back(SeatFor(*upload));
    StartMatch(worker, std::move(table));
  };
  queue_.TakeTrial(lease, OnLease<UploadedBot>(start));
}

void Dispatcher::StartFixture(const WorkerPointer& worker,
                              const RoundWork& round) {
  const Ladder& ladder = *round.ladder;
  const auto start =
      [this, worker, &ladder, round_id = round.round_id](
          const std::optional<WorkQueue::LeasedFixture>& leased) {
        if (!leased) {
          out_of_fixtures_.emplace(round_id, worker->toolbox.get());
          return Free(*worker);
        }
        const Fixture& fixture = leased->fixture;
        if (worker->lost || stopped_)
          return queue_.GiveBack(fixture, std::nullopt);
        Table table = {.ladder = &ladder, .fixture = fixture};
        const auto plays = [](const UploadedBot& bot) {
          return bot.recipe && !bot.withdrawn;
        };
        // Without the house, a rival takes a withdrawn bot's seat too.
        const UploadedBot& rival = *std::ranges::find_if(leased->bots, plays);
        for (const UploadedBot& bot : leased->bots) {
          table.seats.push_back(plays(bot) ? SeatFor(bot)
                                : ladder.HasFiller()
                                    ? SeatFor(house_.FillerFor(ladder))
                                    : SeatFor(rival));
        }
        StartMatch(worker, std::move(table));
      };
  queue_.TakeFixture({.round_id = round.round_id,
                      .barred = BarredBy(*worker->toolbox, round.finalists),
                      .is_sound = worker->is_sound},
                     OnLease<WorkQueue::LeasedFixture>(start));
}

void Dispatcher::StartMatch(const WorkerPointer& worker, Table table) {
  CountBegun(table, 1);
  table.worker = worker;
  matches_.Prepare(std::move(table));
}

void Dispatcher::CountBegun(const Table& table, int change) {
  if (table.IsUnranked()) return;
  for (const auto& seat : table.seats) {
    const auto found = progress_.find(seat->entrant().version_id);
    if (found != progress_.end()) found->second.begun += change;
  }
}

bool Dispatcher::SeatTheHouseInstead(Table& table,
                                     const Toolbox* toolbox) const {
  for (std::shared_ptr<Seat>& seat : table.seats) {
    if (toolbox ? CanRun(*toolbox, *seat) : seat->tools() == nullptr) continue;
    if (!table.ladder->HasFiller()) return false;
    seat = SeatFor(house_.FillerFor(*table.ladder));
  }
  return true;
}

void Dispatcher::StartWithoutWorker(Table table) {
  if (!SeatTheHouseInstead(table, /*toolbox=*/nullptr))
    return matches_.Cancel(table);
  matches_.Prepare(std::move(table));
}

void Dispatcher::Free(WorkerHandle& worker) {
  const std::optional<WorkerHandle::Job> job =
      std::exchange(worker.job, std::nullopt);
  if (!job) return;
  const Duration taken = clock_.Now() - job->began;
  shares_.Charge(job->account_id, job->account_id == kNoAccount
                                      ? taken / kClosingShares
                                      : taken);
  idle_.clear();
}

}  // namespace botarena::server
