// A small value that any thread may read or replace.
#pragma once

#include <mutex>
#include <utility>

namespace botarena::server {

template <typename T>
class Shared {
 public:
  T Get() const {
    const std::lock_guard lock(mutex_);
    return value_;
  }

  void Set(T value) {
    const std::lock_guard lock(mutex_);
    value_ = std::move(value);
  }

  // These hold the lock, and copy nothing.
  auto Read(const auto& read) const {
    const std::lock_guard lock(mutex_);
    return read(value_);
  }
  void Update(const auto& change) {
    const std::lock_guard lock(mutex_);
    change(value_);
  }

 private:
  mutable std::mutex mutex_;
  T value_ = {};  // Guarded by mutex_.
};

}  // namespace botarena::server
