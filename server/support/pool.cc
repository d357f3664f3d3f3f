#include "server/support/pool.h"

#include <sys/resource.h>
#include <unistd.h>

#include <utility>

namespace botarena::server {

Pool::Pool(int threads, Priority priority) {
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back([this, priority] { Work(priority); });
  }
}

void Pool::Run(std::function<void()> job, int64_t cost) {
  {
    const std::lock_guard lock(mutex_);
    if (finishing_) return;
    jobs_.emplace(cost, std::move(job));
  }
  changed_.notify_one();
}

void Pool::Finish() {
  {
    const std::lock_guard lock(mutex_);
    finishing_ = true;
  }
  changed_.notify_all();
  threads_.clear();
}

void Pool::Work(Priority priority) {
  if (priority == Priority::kBackground) {
    // On Linux each thread has a niceness of its own.
    constexpr int kNicer = 10;
    setpriority(PRIO_PROCESS, gettid(),
                getpriority(PRIO_PROCESS, gettid()) + kNicer);
  }
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return finishing_ || !jobs_.empty(); });
    if (jobs_.empty()) return;
    const std::function<void()> job = std::move(jobs_.begin()->second);
    jobs_.erase(jobs_.begin());
    lock.unlock();
    job();
  }
}

}  // namespace botarena::server
