// How other threads hand work to the engine's thread.
#pragma once

#include <functional>
#include <mutex>
#include <utility>
#include <vector>

namespace botarena::server {

class Mailbox {
 public:
  // `wake` is called, on the poster's thread, when a task finds the box empty,
  // and at once if tasks are waiting. Once this returns, the former `wake` is
  // never called again.
  void SetWaker(std::function<void()> wake) {
    const std::lock_guard lock(mutex_);
    wake_ = std::move(wake);
    if (!tasks_.empty() && wake_) wake_();
  }

  // Thread-safe.
  void Post(std::function<void()> task) {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    if (tasks_.size() == 1 && wake_) wake_();
  }

  // What has been posted, oldest first. Call this or Drain once for each wake,
  // on the engine's thread.
  std::vector<std::function<void()>> Take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(tasks_, {});
  }
  void Drain() {
    for (const std::function<void()>& task : Take()) task();
  }

 private:
  std::mutex mutex_;
  std::vector<std::function<void()>> tasks_;  // Guarded by mutex_.
  std::function<void()> wake_;                // Guarded by mutex_.
};

}  // namespace botarena::server
