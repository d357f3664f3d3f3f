#include "server/scheduling/work_queue.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "sdk/base/status.h"
#include "server/scheduling/closing_round.h"
#include "server/scheduling/tournaments.h"
#include "server/store/leases.h"
#include "server/store/rounds.h"
#include "server/support/calendar.h"

namespace botarena::server {
namespace {

using std::chrono::milliseconds;

constexpr auto kPollInterval = milliseconds(250);
// However often it is woken, the thread rests this many times as long as it
// worked.
constexpr int kRestFactor = 10;
constexpr int64_t kForEver = std::numeric_limits<int64_t>::max();
constexpr auto kParRetryInterval = std::chrono::seconds(1);

absl::StatusOr<std::optional<WorkQueue::LeasedFixture>> LeaseWithPlayers(
    Sql& sql, const std::string& server_id, const FixtureFilter& filter) {
  while (true) {
    ARENA_ASSIGN_OR_RETURN(const std::optional<Fixture> fixture,
                           LeaseFixture(sql, server_id, filter));
    if (!fixture) return std::nullopt;
    WorkQueue::LeasedFixture leased = {*fixture};
    bool has_entrant = false;
    for (const int64_t id : fixture->version_ids) {
      ARENA_ASSIGN_OR_RETURN(UploadedBot bot, ReadUploadedBot(sql, id));
      // In an event nobody plays in a withdrawn bot's name.
      if (fixture->slot && std::exchange(bot.withdrawn, false))
        leased.fixture.forfeited_ids.push_back(id);
      has_entrant |= bot.recipe && !bot.withdrawn;
      leased.bots.push_back(std::move(bot));
    }
    if (has_entrant) return leased;
    ARENA_RETURN_IF_ERROR(CancelFixture(sql, *fixture));
  }
}

}  // namespace

WorkQueue::WorkQueue(const Config& config, Store& store, Ratings& ratings,
                     Scorekeeper& scorekeeper, const House& house)
    : config_(config),
      store_(store),
      ratings_(ratings),
      scorekeeper_(scorekeeper),
      house_(house) {
  backlog_.Set(std::make_shared<Backlog>());
  thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
}

WorkQueue::~WorkQueue() {
  thread_.request_stop();
  thread_.join();
  LogIfFailed("giving up leases", store_.WriteAndWait([this](Sql& sql) {
    ARENA_RETURN_IF_ERROR(RenewLeases(sql, server_id_, 0, {}, {}));
    return ExpireLeases(sql, 0).status();
  }));
  // Queued changes call back into this object, and a failed lease may have
  // queued one more.
  store_.Flush();
}

void WorkQueue::Wake() {
  const std::lock_guard lock(mutex_);
  awake_ = true;
  woken_.notify_one();
}

void WorkQueue::SetWorkers(std::vector<std::string> cores,
                           Toolboxes toolboxes) {
  workers_.Set({std::move(cores), std::move(toolboxes)});
  Wake();
}

template <typename Work>
void WorkQueue::Take(
    std::function<absl::StatusOr<std::optional<Work>>(Sql&)> lease,
    std::function<void(const Work&)> give_back, Leased<Work> leased) {
  const auto work = std::make_shared<std::optional<Work>>();
  store_.Write(
      [work, lease = std::move(lease)](Sql& sql) {
        work->reset();
        ARENA_ASSIGN_OR_RETURN(*work, lease(sql));
        return absl::OkStatus();
      },
      [work, give_back = std::move(give_back),
       leased = std::move(leased)](const absl::Status& status) {
        LogIfFailed("taking work from the queue", status);
        if (status.ok()) return leased(std::move(*work));
        if (*work) give_back(**work);
        leased(std::nullopt);
      });
}

void WorkQueue::TakeBuild(const BuildLease& lease,
                          Leased<work::Order::Build> leased) {
  Take<work::Order::Build>(
      [lease](Sql& sql) { return LeaseBuild(sql, lease); },
      [this, lease](const auto&) { GiveBack(lease, std::nullopt); },
      std::move(leased));
}

void WorkQueue::EndBuild(const BuildLease& lease, work::Report::Built built) {
  WriteWithRetry(
      [lease, built = std::make_shared<work::Report::Built>(std::move(built))](
          Sql& sql) { return FinishBuild(sql, lease, *built); });
}

void WorkQueue::TakeTrial(const BuildLease& lease, Leased<UploadedBot> leased) {
  Take<UploadedBot>(
      [lease](Sql& sql) { return LeaseTrial(sql, lease); },
      [this, lease](const auto&) { GiveBack(lease, std::nullopt); },
      std::move(leased));
}

void WorkQueue::GiveBack(const BuildLease& lease,
                         const std::optional<JobFailure>& failure) {
  WriteWithRetry([=](Sql& sql) { return ReturnBuild(sql, lease, failure); });
}

void WorkQueue::TakeFixture(FixtureFilter filter,
                            Leased<LeasedFixture> leased) {
  Take<LeasedFixture>(
      [this, filter = std::move(filter)](Sql& sql) {
        return LeaseWithPlayers(sql, server_id_, filter);
      },
      [this](const auto& taken) { GiveBack(taken.fixture, std::nullopt); },
      std::move(leased));
}

void WorkQueue::GiveBack(const Fixture& fixture,
                         const std::optional<JobFailure>& failure) {
  WriteWithRetry(
      [=](Sql& sql) { return ReturnFixture(sql, fixture, failure); });
}

void WorkQueue::WriteWithRetry(Store::Change change) {
  store_.Write(change, [this, change](const absl::Status& status) {
    if (status.ok()) return Wake();
    const std::lock_guard lock(mutex_);
    to_retry_.push_back(change);
  });
}

void WorkQueue::Run(const std::stop_token& stop) {
  absl::Status last_failure;
  while (!stop.stop_requested()) {
    const Duration started = ThreadCpuTime();
    const absl::Status status = Poll();
    if (status != std::exchange(last_failure, status)) {
      LogIfFailed("reading the queue", status);
    }
    const Duration rest = kRestFactor * (ThreadCpuTime() - started);
    std::unique_lock lock(mutex_);
    woken_.wait_for(lock, stop, std::min(rest, config_.lease / 4),
                    [] { return false; });
    woken_.wait_for(lock, stop, kPollInterval, [this] { return awake_; });
    awake_ = false;
    std::vector<Store::Change> changes = std::exchange(to_retry_, {});
    lock.unlock();
    for (Store::Change& change : changes) WriteWithRetry(std::move(change));
  }
}

absl::Status WorkQueue::Poll() {
  ARENA_RETURN_IF_ERROR(KeepLeases());
  if (const Instant now = SteadyNow(); now >= next_par_retry_) {
    next_par_retry_ = now + kParRetryInterval;
    ARENA_RETURN_IF_ERROR(scorekeeper_.RetryFailedPars());
  }
  ARENA_ASSIGN_OR_RETURN(const Toolboxes toolboxes, ReadToolboxes(store_));
  const Ladders::List ladders = config_.ladders->current();
  const auto backlog = std::make_shared<Backlog>();
  ARENA_ASSIGN_OR_RETURN(backlog->builds, ReadPendingBuilds(store_));
  std::erase_if(backlog->builds, [&ladders](const PendingBuild& build) {
    return std::ranges::count(ladders, build.ladder, &Ladder::name) == 0;
  });
  for (const Ladder* ladder : ladders)
    ARENA_RETURN_IF_ERROR(AddLadderWork(*ladder, toolboxes, *backlog));
  ARENA_RETURN_IF_ERROR(AddEventWork(toolboxes, *backlog));
  backlog_.Set(backlog);
  return absl::OkStatus();
}

absl::Status WorkQueue::KeepLeases() {
  // Alone on its database, a server takes over at once and need not renew.
  const bool alone = !store_.is_shared();
  const Workers workers = workers_.Get();
  if (workers == workers_told_ && (alone || SteadyNow() < next_renewal_)) {
    return absl::OkStatus();
  }
  const Duration lease = config_.lease;
  int expired = 0;
  ARENA_RETURN_IF_ERROR(store_.WriteAndWait([&](Sql& sql) {
    if (alone && !workers_told_) {
      ARENA_RETURN_IF_ERROR(ExpireLeases(sql, kForEver).status());
    }
    const int64_t now = UnixMillis();
    ARENA_RETURN_IF_ERROR(RenewLeases(
        sql, server_id_, alone ? kForEver : now + lease / milliseconds(1),
        workers.cores, workers.toolboxes));
    ARENA_ASSIGN_OR_RETURN(expired, ExpireLeases(sql, now));
    return absl::OkStatus();
  }));
  workers_told_ = workers;
  next_renewal_ = SteadyNow() + lease / 4;
  if (expired == 0) return absl::OkStatus();
  Log(Severity::kWarning, "another server is gone; taking over its work");
  return scorekeeper_.ComputeMissingPars(/*round_id=*/std::nullopt);
}

absl::Status WorkQueue::AddLadderWork(const Ladder& ladder,
                                      const Toolboxes& toolboxes,
                                      Backlog& backlog) {
  LadderWork& ladder_work = backlog.ladders.emplace_back(&ladder);
  const RoundState before = ladder.state->Get();
  ARENA_ASSIGN_OR_RETURN(RoundState state, ReadRoundState(store_, ladder.name));
  if (state.round_id != before.round_id && !state.closing_round) {
    // Until the reload that began it arrives here, this ladder has other rules.
    ARENA_ASSIGN_OR_RETURN(const Round round,
                           ReadRound(store_, state.round_id));
    if (round.definition != ladder.Definition()) return absl::OkStatus();
  }
  if (ladder.Admits(v1::ENTRY_UPLOAD))
    state.languages = InstalledLanguages(config_.languages, toolboxes);
  // Nothing else tells of other servers' results.
  if (store_.is_shared() && ladder.scale() == v1::SCALE_ELO)
    ratings_.Refresh(state.round_id);
  RoundWork round = {.ladder = &ladder,
                     .round_id = state.round_id,
                     .name = state.closing_round ? "the closing round"
                                                 : "matches that are run again",
                     .voids_in_a_row = state.voids_in_a_row,
                     .void_cause = state.void_cause};
  if (state.closing_round) {
    ARENA_RETURN_IF_ERROR(
        FollowClosingRound(state.round_id, *state.closing_round));
    round.left = state.closing_round->planned() - state.closing_round->played();
    if (state.awaits_draw) ARENA_RETURN_IF_ERROR(DrawNextPass(state.round_id));
  } else {
    ARENA_ASSIGN_OR_RETURN(round.left, CountFixtures(store_, state.round_id));
    if (state.closed) {
      if (round.left == 0)
        ARENA_RETURN_IF_ERROR(Close(ladder, backlog.builds, toolboxes, state));
    } else if (!before.closed && before.extensions == state.extensions &&
               ladder.IsClosed()) {
      Wake();
      ARENA_RETURN_IF_ERROR(store_.WriteAndWait(
          [&](Sql& sql) { return FollowDeadline(sql, ladder); }));
    } else {
      ARENA_ASSIGN_OR_RETURN(
          ladder_work.uploads,
          ReadActiveUploads(store_, ratings_, ladder, toolboxes));
    }
  }
  for (const ActiveUpload& upload : ladder_work.uploads)
    ladder_work.matches_wanted +=
        CountWantedMatches(upload, config_.most_upload_matches);
  if (round.left > 0) {
    ARENA_RETURN_IF_ERROR(ExamineRound(store_, toolboxes, round));
    if (state.closed) state.stuck = round.stuck;
    backlog.rounds.push_back(std::move(round));
  }
  if (!state.stuck.empty()) {
    if (state.closing_round) state.closing_round->clear_expected_end();
    if (before.stuck.empty())
      Log(Severity::kWarning, ladder.name, " is stuck: ", state.stuck);
  }
  state.generation = before.generation;
  ladder.state->Update([&state](RoundState& now) {
    if (now.generation == state.generation) now = std::move(state);
  });
  return absl::OkStatus();
}

absl::Status WorkQueue::AddEventWork(const Toolboxes& toolboxes,
                                     Backlog& backlog) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<Event> events,
                         ReadRunningEvents(store_));
  for (const Event& event : events) {
    const absl::StatusOr<const Ladder*> ladder =
        config_.ladders->Find(event.ladder);
    if (!ladder.ok()) continue;
    ARENA_ASSIGN_OR_RETURN(RoundWork round,
                           ReadEventWork(store_, event, toolboxes));
    round.ladder = *ladder;
    if (round.left > 0) {
      backlog.rounds.push_back(std::move(round));
    } else {
      ARENA_RETURN_IF_ERROR(Advance(**ladder, event));
    }
  }
  return absl::OkStatus();
}

absl::Status WorkQueue::Advance(const Ladder& ladder, const Event& event) {
  std::vector<Fixture> fixtures;
  if (event.is_tournament()) {
    ARENA_ASSIGN_OR_RETURN(
        const Tournament tournament,
        Tournament::Read(store_, event, Audience::kOrganiser));
    fixtures = tournament.DueFixtures(house_.VersionOfFiller(ladder));
  }
  Wake();
  return store_.WriteAndWait([&](Sql& sql) {
    ARENA_ASSIGN_OR_RETURN(const Round now, ReadRound(sql, event.round_id));
    if (now.revision != event.revision) return absl::OkStatus();
    ARENA_RETURN_IF_ERROR(AddFixtures(sql, now.id, fixtures));
    ARENA_RETURN_IF_ERROR(FreezeIfCounted(sql, now.id));
    return ReviseRound(sql, now.id);
  });
}

absl::Status WorkQueue::Close(const Ladder& ladder,
                              const std::vector<PendingBuild>& builds,
                              const Toolboxes& toolboxes, RoundState& state) {
  if (ladder.fixed_level) return absl::OkStatus();
  bool awaits_builds = false;
  for (const PendingBuild& build : builds) {
    if (build.ladder != ladder.name) continue;
    awaits_builds = true;
    const std::string cause =
        WhyBuildIsStuck(toolboxes, build.tools, build.failures, build.trouble);
    if (cause.empty()) continue;
    state.stuck =
        absl::StrCat("it waits for an upload of ", build.bot, ", but ", cause);
  }
  if (awaits_builds) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(const auto uploads,
                         ReadUploadsInPlay(store_, ladder.name));
  if (uploads.empty()) return absl::OkStatus();

  ARENA_ASSIGN_OR_RETURN(const Round round, ReadRound(store_, state.round_id));
  ARENA_ASSIGN_OR_RETURN(const auto standings, ratings_.Exact(round));
  const int64_t filler = house_.VersionOfFiller(ladder);
  Wake();
  return store_.WriteAndWait([&](Sql& sql) {
    return BeginClosingRound(sql, ladder, *standings, filler,
                             config_.draw_seed);
  });
}

absl::Status WorkQueue::DrawNextPass(int64_t round_id) {
  ARENA_ASSIGN_OR_RETURN(const Round round, ReadRound(store_, round_id));
  ARENA_ASSIGN_OR_RETURN(const auto standings, ratings_.Exact(round));
  return store_.WriteAndWait([&](Sql& sql) {
    return DrawPassByRating(sql, round, *standings, config_.draw_seed);
  });
}

absl::Status WorkQueue::FollowClosingRound(int64_t round_id,
                                           v1::ClosingRound& round) {
  if (round.frozen()) {
    paces_.erase(round_id);
    return absl::OkStatus();
  }
  ARENA_RETURN_IF_ERROR(scorekeeper_.ComputeMissingPars(round_id));
  const int left = round.planned() - round.played();
  if (left == 0) {
    return store_.WriteAndWait(
        [round_id](Sql& sql) { return FreezeIfCounted(sql, round_id); });
  }
  const int64_t now = UnixMillis();
  const Pace& first =
      paces_.try_emplace(round_id, now, round.played()).first->second;
  if (const int done = round.played() - first.played; done > 0) {
    *round.mutable_expected_end() =
        ToTimestamp(now + (now - first.time) * left / done);
  }
  return absl::OkStatus();
}

}  // namespace botarena::server
