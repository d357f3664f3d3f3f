#include "server/queue/queue.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "sdk/games/support/status.h"
#include "server/queue/closing_round.h"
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

}  // namespace

Queue::Queue(Services& services)
    : services_(services), store_(*services.store) {
  backlog_.Set(std::make_shared<Backlog>());
  thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
}

Queue::~Queue() {
  thread_.request_stop();
  thread_.join();
  LogIfFailed("giving up leases", store_.WriteAndWait([this](Sql& sql) {
    ARENA_RETURN_IF_ERROR(RenewLeases(sql, server_id_, 0, 0));
    return ExpireLeases(sql, 0).status();
  }));
  // Changes call back into this object, and a lease that failed just now has
  // queued another behind that one.
  store_.Flush();
}

void Queue::Wake() {
  const std::lock_guard lock(mutex_);
  awake_ = true;
  woken_.notify_one();
}

void Queue::SetCores(int cores) {
  cores_ = cores;
  Wake();
}

void Queue::TakeBuild(const std::string& submission_id,
                      Leased<work::Order::Build> leased) {
  const auto build = std::make_shared<std::optional<work::Order::Build>>();
  store_.Write(
      [=, this](Sql& sql) {
        ARENA_ASSIGN_OR_RETURN(*build,
                               LeaseBuild(sql, server_id_, submission_id));
        return absl::OkStatus();
      },
      [=, this, leased = std::move(leased)](const absl::Status& status) {
        LogIfFailed("taking a build", status);
        if (!status.ok() && std::exchange(*build, std::nullopt)) {
          // A commit whose answer was lost may have been made.
          work::Report::Built lost;
          lost.set_fault(std::string(status.message()));
          EndBuild(submission_id, lost);
        }
        leased(std::move(*build));
      });
}

void Queue::EndBuild(const std::string& submission_id,
                     work::Report::Built built) {
  Insist([this, submission_id,
          built = std::make_shared<work::Report::Built>(std::move(built))](
             Sql& sql) {
    return FinishBuild(sql, server_id_, submission_id, *built);
  });
}

void Queue::TakeFixture(const Ladder& ladder, Leased<LeasedFixture> leased) {
  const auto taken = std::make_shared<std::optional<LeasedFixture>>();
  store_.Write(
      [this, taken, round_id = ladder.stage->Get().round_id](Sql& sql) {
        taken->reset();
        ARENA_ASSIGN_OR_RETURN(const std::optional<Fixture> fixture,
                               LeaseFixture(sql, server_id_, round_id));
        if (!fixture) return absl::OkStatus();
        std::vector<Player>& players = taken->emplace(*fixture).players;
        for (const int64_t id : fixture->version_ids) {
          ARENA_ASSIGN_OR_RETURN(players.emplace_back(), ReadPlayer(sql, id));
        }
        return absl::OkStatus();
      },
      [this, taken, leased = std::move(leased)](const absl::Status& status) {
        LogIfFailed("taking a closing round's match", status);
        if (!status.ok() && *taken) {
          GiveBack((*taken)->fixture);
          taken->reset();
        }
        leased(std::move(*taken));
      });
}

void Queue::GiveBack(const Fixture& fixture) {
  Insist([fixture](Sql& sql) { return ReturnFixture(sql, fixture); });
}

void Queue::Insist(Store::Change change) {
  store_.Write(change, [this, change](const absl::Status& status) {
    if (status.ok()) return Wake();
    const std::lock_guard lock(mutex_);
    to_retry_.push_back(change);
  });
}

void Queue::Run(const std::stop_token& stop) {
  absl::Status last_failure;
  while (!stop.stop_requested()) {
    const Duration started = ThreadCpuTime();
    const absl::Status status = Poll();
    if (status != std::exchange(last_failure, status)) {
      LogIfFailed("reading the queue", status);
    }
    const Duration rest = kRestFactor * (ThreadCpuTime() - started);
    std::unique_lock lock(mutex_);
    woken_.wait_for(lock, stop, std::min(rest, services_.config.lease / 4),
                    [] { return false; });
    woken_.wait_for(lock, stop, kPollInterval, [this] { return awake_; });
    awake_ = false;
    std::vector<Store::Change> changes = std::exchange(to_retry_, {});
    lock.unlock();
    for (Store::Change& change : changes) Insist(std::move(change));
  }
}

absl::Status Queue::Poll() {
  ARENA_RETURN_IF_ERROR(KeepLeases());
  const auto backlog = std::make_shared<Backlog>();
  ARENA_ASSIGN_OR_RETURN(backlog->builds, ReadPendingBuilds(store_));
  for (const Ladder& ladder : services_.config.ladders) {
    ARENA_ASSIGN_OR_RETURN(Field field, Survey(ladder));
    if (ladder.IsClosed() && !field.contenders.empty()) {
      field.contenders.clear();
      if (!ladder.fixed_level &&
          std::ranges::count(backlog->builds, ladder.name,
                             &PendingBuild::ladder) == 0) {
        ARENA_RETURN_IF_ERROR(Close(ladder));
      }
    }
    backlog->fields.push_back(std::move(field));
  }
  backlog_.Set(backlog);
  return absl::OkStatus();
}

absl::Status Queue::KeepLeases() {
  // Alone on its database, a server takes over at once and need not renew.
  const bool alone = !store_.is_shared();
  const int cores = cores_;
  if (cores == cores_told_ && (alone || SteadyNow() < next_renewal_)) {
    return absl::OkStatus();
  }
  const Duration lease = services_.config.lease;
  int expired = 0;
  ARENA_RETURN_IF_ERROR(store_.WriteAndWait([&](Sql& sql) {
    if (alone && !cores_told_) {
      ARENA_RETURN_IF_ERROR(ExpireLeases(sql, kForEver).status());
    }
    const int64_t now = UnixMillis();
    ARENA_RETURN_IF_ERROR(
        RenewLeases(sql, server_id_,
                    alone ? kForEver : now + lease / milliseconds(1), cores));
    ARENA_ASSIGN_OR_RETURN(expired, ExpireLeases(sql, now));
    return absl::OkStatus();
  }));
  cores_told_ = cores;
  next_renewal_ = SteadyNow() + lease / 4;
  if (expired == 0) return absl::OkStatus();
  Log(Severity::kWarning, "another server is gone; taking over its work");
  return services_.scorekeeper.TakeUpPars(/*round_id=*/std::nullopt);
}

absl::StatusOr<Field> Queue::Survey(const Ladder& ladder) {
  const Stage before = ladder.stage->Get();
  ARENA_ASSIGN_OR_RETURN(Stage stage, ReadStage(store_, ladder.name));
  // Nothing else tells of other servers' results.
  if (store_.is_shared() && ladder.scale() == v1::SCALE_ELO) {
    services_.ratings.Refresh(stage.round_id);
  }
  Field field = {.ladder = &ladder};
  if (stage.closing_round) {
    v1::ClosingRound& round = *stage.closing_round;
    ARENA_RETURN_IF_ERROR(FollowClosingRound(stage.round_id, round));
    field.has_fixtures = round.played() < round.planned();
  }
  // The organiser may have closed it since it was read.
  if (stage.closed || ladder.stage->Get().closed == before.closed) {
    ladder.stage->Set(stage);
  }
  if (!stage.closing_round) {
    ARENA_ASSIGN_OR_RETURN(field.contenders,
                           ReadContenders(store_, services_.ratings, ladder));
  }
  return field;
}

absl::Status Queue::Close(const Ladder& ladder) {
  const int64_t filler =
      ladder.game->facts().seats > 1
          ? services_.house.FillerFor(ladder).entrant.version_id
          : 0;
  Wake();
  return store_.WriteAndWait([&](Sql& sql) {
    return BeginClosingRound(sql, ladder, filler, services_.config.draw_seed);
  });
}

absl::Status Queue::FollowClosingRound(int64_t round_id,
                                       v1::ClosingRound& round) {
  if (round.frozen()) return absl::OkStatus();
  ARENA_RETURN_IF_ERROR(services_.scorekeeper.TakeUpPars(round_id));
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
