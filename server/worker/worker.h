// Builds uploads and plays their seats in the sandbox. A worker knows neither
// gRPC nor the store. See docs/sandbox.md.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "botarena/work/work.pb.h"
#include "server/worker/sandboxed_seat.h"
#include "server/worker/worker_host.h"

namespace botarena::server {

// One core, which does one job at a time on a thread of its own.
//
//   Build  is answered by `built`.
//   Match  is not answered, unless by `fault`.
//   Turn   is answered by `answers`, with an Answer for each start and frame,
//          or by `fault`. After a fault, turns are ignored.
//   End    interrupts at once, and is always answered by `ended`. What it
//          interrupts is not answered.
class Worker {
 public:
  // `host` must outlive the worker. The worker takes a core that no other
  // worker has, or else the one that `index` picks. `report` is called on the
  // worker's thread, which keeps to that core, and may call Take.
  Worker(WorkerHost& host, int index, FetchArtifact fetch,
         std::function<void(work::Report)> report);
  // Ends the job, without a report.
  ~Worker();

  // Never blocks. Thread-safe.
  void Take(work::Order order);

 private:
  struct QueuedOrder {
    work::Order order;
    // Fires at the next End.
    std::stop_token stop;
  };

  std::optional<QueuedOrder> AwaitOrder(const std::stop_token& quit);
  void Run(const std::stop_token& quit);
  absl::Status Execute(const QueuedOrder& next, work::Report& report);
  absl::Status BeginMatch(const work::Order::Match& match,
                          const std::stop_token& stop);
  absl::Status PlayTurn(const work::Order::Turn& turn, work::Report& report);

  WorkerHost& host_;
  FetchArtifact fetch_;
  std::function<void(work::Report)> report_;

  // Only for the worker's thread.
  std::map<uint32_t, SandboxedSeat> seats_;
  bool faulted_ = false;

  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<QueuedOrder> orders_;  // Guarded by mutex_.
  std::stop_source job_;            // Guarded by mutex_.
  std::jthread thread_;
};

}  // namespace botarena::server
