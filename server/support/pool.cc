#include "server/support/pool.h"

#include <sys/resource.h>
#include <unistd.h>

#include <system_error>
#include <utility>

namespace botarena::server {

Pool::Pool(int threads, Priority priority)
    : grows_(threads == kAsNeeded), priority_(priority) {
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back([this] { Work(); });
  }
}

void Pool::Run(std::function<void()> job, int64_t cost) {
  {
    const std::lock_guard lock(mutex_);
    if (finishing_) return;
    jobs_.emplace(cost, std::move(job));
    try {
      if (grows_ && jobs_.size() > idle_threads_)
        threads_.emplace_back([this] { Work(); });
    } catch (const std::system_error&) {
      // The host has no thread to spare, so the job waits for one of ours.
    }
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

void Pool::Work() {
  if (priority_ == Priority::kBackground) {
    // On Linux each thread has a niceness of its own.
    constexpr int kNicer = 10;
    setpriority(PRIO_PROCESS, gettid(),
                getpriority(PRIO_PROCESS, gettid()) + kNicer);
  }
  while (true) {
    std::unique_lock lock(mutex_);
    ++idle_threads_;
    changed_.wait(lock, [this] { return finishing_ || !jobs_.empty(); });
    --idle_threads_;
    if (jobs_.empty()) return;
    const std::function<void()> job = std::move(jobs_.begin()->second);
    jobs_.erase(jobs_.begin());
    lock.unlock();
    job();
  }
}

}  // namespace botarena::server
