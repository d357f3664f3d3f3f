#include "sdk/process/error_drain.h"

#include <utility>

namespace botarena::child {
namespace {

// More than a log keeps of one frame, so that the log knows of the cut.
constexpr size_t kTailBytes = 68 * 1024;

}  // namespace

ErrorDrain::ErrorDrain(const Descriptor& pipe, const Descriptor& done)
    : pipe_(pipe), thread_([this, &done] { Run(done); }) {}

std::string ErrorDrain::Take() {
  const std::lock_guard lock(mutex_);
  ReadOnce();
  return std::exchange(tail_, "");
}

void ErrorDrain::Run(const Descriptor& done) {
  pollfd watched[] = {{done.get(), POLLIN}, {pipe_.get(), POLLIN}};
  while (PollUntil(watched, kNever) && watched[0].revents == 0) {
    const std::lock_guard lock(mutex_);
    if (ReadOnce() == ReadResult::kEnd) return;
  }
}

ReadResult ErrorDrain::ReadOnce() {
  const ReadResult result = ReadSome(pipe_.get(), tail_);
  if (tail_.size() > kTailBytes) tail_.erase(0, tail_.size() - kTailBytes);
  return result;
}

}  // namespace botarena::child
