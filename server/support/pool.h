// Threads that run jobs in the order given.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace botarena::server {

class Pool {
 public:
  enum class Priority {
    kNormal,
    // Gives way to running matches, and to the bots on this host.
    kBackground,
  };

  // In place of a number of threads: a job never waits, since a further thread
  // is started for it. Threads last as long as the pool.
  static constexpr int kAsNeeded = 0;

  explicit Pool(int threads, Priority priority = Priority::kNormal);
  ~Pool() { Finish(); }

  // Thread-safe. The job passes those of a higher `cost` that are waiting.
  // After Finish it is dropped.
  void Run(std::function<void()> job, int64_t cost = 0);

  // Runs the jobs that are queued, and ends the threads.
  void Finish();

 private:
  void Work();

  const bool grows_;
  const Priority priority_;
  std::mutex mutex_;
  std::condition_variable changed_;
  // All guarded by mutex_. Jobs are by cost, and then in the order given.
  std::multimap<int64_t, std::function<void()>> jobs_;
  bool finishing_ = false;
  size_t idle_threads_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace botarena::server
