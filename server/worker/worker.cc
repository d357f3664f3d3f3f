#include "server/worker/worker.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>
#include <stop_token>
#include <utility>
#include <vector>

#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/games/catalog.h"
#include "sdk/process/descriptor.h"
#include "server/worker/build.h"

namespace botarena::server {
namespace {

// The lock is not open if another worker has the core, in any process with this
// user and TMPDIR.
child::Descriptor LockCore(int core) {
  std::error_code error;
  const std::filesystem::path file =
      std::filesystem::temp_directory_path(error) /
      absl::StrCat("botarena-core-", getuid(), "-", core);
  child::Descriptor core_lock(
      open(file.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
  if (flock(core_lock.get(), LOCK_EX | LOCK_NB) != 0) core_lock.Close();
  return core_lock;
}

// Pins the calling thread, and all that it starts, to a core, and returns the
// lock that reserves it. Cores are tried from the last, since the first is the
// system's busiest. If none is free, `index` picks one.
child::Descriptor PinToCore(int index) {
  cpu_set_t allowed;
  if (sched_getaffinity(getpid(), sizeof allowed, &allowed) != 0) return {};
  std::vector<int> cores;
  for (int core = CPU_SETSIZE - 1; core >= 0; --core) {
    if (CPU_ISSET(core, &allowed)) cores.push_back(core);
  }
  child::Descriptor core_lock;
  int chosen = cores[index % cores.size()];
  for (const int core : cores) {
    core_lock = LockCore(core);
    if (!core_lock.is_open()) continue;
    chosen = core;
    break;
  }
  CPU_ZERO(&allowed);
  CPU_SET(chosen, &allowed);
  sched_setaffinity(0, sizeof allowed, &allowed);
  return core_lock;
}

absl::Status AnswerEach(const auto& questions,
                        std::map<uint32_t, SandboxedSeat>& seats,
                        work::Report& report) {
  for (const auto& question : questions) {
    const auto seat = seats.find(question.seat_id());
    if (seat == seats.end()) {
      return Invalid("the worker has no seat ", question.seat_id());
    }
    absl::StatusOr<work::Report::Answer> answer = seat->second.Answer(question);
    if (seat->second.is_suspect()) report.set_suspect_seat_id(seat->first);
    ARENA_ASSIGN_OR_RETURN(*report.mutable_answers()->add_answers(),
                           std::move(answer));
  }
  return absl::OkStatus();
}

}  // namespace

Worker::Worker(WorkerHost& host, int index, FetchArtifact fetch,
               std::function<void(work::Report)> report)
    : host_(host),
      fetch_(std::move(fetch)),
      report_(std::move(report)),
      thread_([this, index](const std::stop_token& quit) {
        const child::Descriptor core_lock = PinToCore(index);
        Run(quit);
      }) {}

Worker::~Worker() {
  const std::lock_guard lock(mutex_);
  thread_.request_stop();
  job_.request_stop();
}

void Worker::Take(work::Order order) {
  const std::lock_guard lock(mutex_);
  if (order.has_end()) std::exchange(job_, {}).request_stop();
  orders_.push_back({std::move(order), job_.get_token()});
  arrived_.notify_one();
}

std::optional<Worker::QueuedOrder> Worker::AwaitOrder(
    const std::stop_token& quit) {
  std::unique_lock lock(mutex_);
  arrived_.wait(lock, quit, [&] { return !orders_.empty(); });
  if (quit.stop_requested()) return std::nullopt;
  QueuedOrder next = std::move(orders_.front());
  orders_.pop_front();
  return next;
}

void Worker::Run(const std::stop_token& quit) {
  while (const std::optional<QueuedOrder> next = AwaitOrder(quit)) {
    const auto is_cancelled = [&] {
      return next->stop.stop_requested() && !next->order.has_end();
    };
    if (is_cancelled()) continue;
    work::Report report;
    if (const absl::Status done = Execute(*next, report); !done.ok()) {
      seats_.clear();
      faulted_ = true;
      report.set_fault(Printable(done.message()));
    }
    if (report.kind_case() != work::Report::KIND_NOT_SET && !is_cancelled()) {
      report_(std::move(report));
    }
  }
  seats_.clear();
}

absl::Status Worker::Execute(const QueuedOrder& next, work::Report& report) {
  const auto& [order, stop] = next;
  if (order.has_turn()) {
    if (faulted_) return absl::OkStatus();
    return PlayTurn(order.turn(), report);
  }
  seats_.clear();
  faulted_ = false;
  if (order.has_match()) return BeginMatch(order.match(), stop);
  if (order.has_build()) {
    *report.mutable_built() = BuildUpload(order.build(), host_, stop);
  } else if (order.has_end()) {
    report.mutable_ended();
  } else {
    return Invalid("the worker was given an order that it does not know");
  }
  return absl::OkStatus();
}

absl::Status Worker::BeginMatch(const work::Order::Match& match,
                                const std::stop_token& stop) {
  ARENA_ASSIGN_OR_RETURN(const SharedGame game,
                         GameNamed(match.game(), match.own_game()));
  for (const work::Order::Match::Seat& seat : match.seats()) {
    if (stop.stop_requested()) break;
    ARENA_ASSIGN_OR_RETURN(
        SharedFolder build,
        WithContext("cannot get the build of " + seat.submission_id(),
                    host_.cache.Get(seat.submission_id(), fetch_)));
    seats_.try_emplace(seat.seat_id(),
                       SandboxedSeat::Settings{.host = host_,
                                               .game = game,
                                               .recipe = seat.recipe(),
                                               .allowance = match.allowance(),
                                               .build = std::move(build),
                                               .stop = stop});
  }
  return absl::OkStatus();
}

absl::Status Worker::PlayTurn(const work::Order::Turn& turn,
                              work::Report& report) {
  for (const uint32_t seat_id : turn.dismissed()) seats_.erase(seat_id);
  // Even a turn without questions is answered.
  report.mutable_answers();
  ARENA_RETURN_IF_ERROR(AnswerEach(turn.starts(), seats_, report));
  return AnswerEach(turn.frames(), seats_, report);
}

}  // namespace botarena::server
