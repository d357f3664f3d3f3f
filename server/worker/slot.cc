#include "server/worker/slot.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <unistd.h>

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

#include "sdk/games/catalog.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/child/descriptor.h"
#include "server/worker/build.h"
#include "server/worker/seat.h"
#include "server/worker/workshop_parts.h"

namespace botarena::server {
namespace {

// Not open if another slot has the core, in any worker of this user and TMPDIR.
child::Descriptor Claim(int core) {
  std::error_code error;
  const std::filesystem::path file =
      std::filesystem::temp_directory_path(error) /
      absl::StrCat("botarena-core-", getuid(), "-", core);
  child::Descriptor claim(
      open(file.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
  if (flock(claim.get(), LOCK_EX | LOCK_NB) != 0) claim.Close();
  return claim;
}

// Keeps the calling thread, and all that it starts, on one of the process's
// cores, which is its own while it holds the claim. They are dealt from the
// last, since the first is the system's busiest. If none is free, `index`
// picks.
child::Descriptor KeepToCore(int index) {
  cpu_set_t allowed;
  if (sched_getaffinity(getpid(), sizeof allowed, &allowed) != 0) return {};
  std::vector<int> cores;
  for (int core = CPU_SETSIZE - 1; core >= 0; --core) {
    if (CPU_ISSET(core, &allowed)) cores.push_back(core);
  }
  child::Descriptor claim;
  int chosen = cores[index % cores.size()];
  for (const int core : cores) {
    claim = Claim(core);
    if (!claim.is_open()) continue;
    chosen = core;
    break;
  }
  CPU_ZERO(&allowed);
  CPU_SET(chosen, &allowed);
  sched_setaffinity(0, sizeof allowed, &allowed);
  return claim;
}

}  // namespace

class Slot::Loop {
 public:
  Loop(Workshop::Parts& parts, int index, Fetch fetch,
       std::function<void(work::Report)> report)
      : parts_(parts),
        fetch_(std::move(fetch)),
        report_(std::move(report)),
        thread_([this, index](const std::stop_token& quit) {
          const child::Descriptor claim = KeepToCore(index);
          Run(quit);
        }) {}

  ~Loop() {
    const std::lock_guard lock(mutex_);
    thread_.request_stop();
    job_.request_stop();
  }

  void Take(work::Order order) {
    const std::lock_guard lock(mutex_);
    if (order.has_end()) std::exchange(job_, {}).request_stop();
    orders_.push_back({std::move(order), job_.get_token()});
    arrived_.notify_one();
  }

 private:
  struct Queued {
    work::Order order;
    // Stops at the next End.
    std::stop_token stop;
  };

  std::optional<Queued> Next(const std::stop_token& quit) {
    std::unique_lock lock(mutex_);
    arrived_.wait(lock, quit, [&] { return !orders_.empty(); });
    if (quit.stop_requested()) return std::nullopt;
    Queued next = std::move(orders_.front());
    orders_.pop_front();
    return next;
  }

  void Run(const std::stop_token& quit) {
    while (const std::optional<Queued> next = Next(quit)) {
      const auto is_moot = [&] {
        return next->stop.stop_requested() && !next->order.has_end();
      };
      if (is_moot()) continue;
      work::Report report;
      if (const absl::Status done = Do(*next, report); !done.ok()) {
        seats_.clear();
        faulted_ = true;
        report.set_fault(Printable(done.message()));
      }
      if (report.kind_case() != work::Report::KIND_NOT_SET && !is_moot()) {
        report_(std::move(report));
      }
    }
    seats_.clear();
  }

  absl::Status Do(const Queued& next, work::Report& report) {
    const auto& [order, stop] = next;
    if (order.has_turn()) {
      if (faulted_) return absl::OkStatus();
      return PlayTurn(order.turn(), report);
    }
    seats_.clear();
    faulted_ = false;
    if (order.has_match()) return Seat(order.match(), stop);
    if (order.has_build()) {
      *report.mutable_built() = BuildUpload(order.build(), parts_.sandbox,
                                            parts_.cache, parts_.meter, stop);
    } else if (order.has_end()) {
      report.mutable_ended();
    } else {
      return Invalid("the worker was given an order that it does not know");
    }
    return absl::OkStatus();
  }

  absl::Status Seat(const work::Order::Match& match,
                    const std::stop_token& stop) {
    ARENA_ASSIGN_OR_RETURN(const Game* game, FindGame(match.game()));
    for (const work::Order::Match::Seat& seat : match.seats()) {
      if (stop.stop_requested()) break;
      ARENA_ASSIGN_OR_RETURN(
          SharedFolder build,
          Within("cannot get the build of " + seat.submission_id(),
                 parts_.cache.Get(seat.submission_id(), fetch_)));
      seats_.try_emplace(seat.seat_id(),
                         SandboxedSeat::Setting{.sandbox = parts_.sandbox,
                                                .meter = parts_.meter,
                                                .game = *game,
                                                .recipe = seat.recipe(),
                                                .allowance = match.allowance(),
                                                .build = std::move(build),
                                                .stop = stop});
    }
    return absl::OkStatus();
  }

  absl::Status PlayTurn(const work::Order::Turn& turn, work::Report& report) {
    for (const uint32_t seat_id : turn.dismissed()) seats_.erase(seat_id);
    // Even a turn without questions is answered.
    report.mutable_answers();
    ARENA_RETURN_IF_ERROR(AnswerEach(turn.starts(), report));
    return AnswerEach(turn.frames(), report);
  }

  absl::Status AnswerEach(const auto& questions, work::Report& report) {
    for (const auto& question : questions) {
      const auto seat = seats_.find(question.seat_id());
      if (seat == seats_.end()) {
        return Invalid("the worker has no seat ", question.seat_id());
      }
      absl::StatusOr<work::Report::Answer> answer =
          seat->second.Answer(question);
      if (seat->second.is_suspect()) report.set_suspect_seat_id(seat->first);
      ARENA_ASSIGN_OR_RETURN(*report.mutable_answers()->add_answers(),
                             std::move(answer));
    }
    return absl::OkStatus();
  }

  Workshop::Parts& parts_;
  Fetch fetch_;
  std::function<void(work::Report)> report_;

  // Only for the slot's thread.
  std::map<uint32_t, SandboxedSeat> seats_;
  bool faulted_ = false;

  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<Queued> orders_;  // Guarded by mutex_.
  std::stop_source job_;       // Guarded by mutex_.
  std::jthread thread_;
};

Slot::Slot(Workshop& workshop, int index, Fetch fetch,
           std::function<void(work::Report)> report)
    : loop_(std::make_unique<Loop>(*workshop.parts_, index, std::move(fetch),
                                   std::move(report))) {}

Slot::~Slot() = default;

void Slot::Take(work::Order order) { loop_->Take(std::move(order)); }

}  // namespace botarena::server
