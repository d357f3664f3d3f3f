#include "server/lobby/outbox.h"

#include <algorithm>

namespace botarena::server {
namespace {

// With one more item of any size, this is within gRPC's default of 4 MiB.
constexpr size_t kFullMessageBytes = 1 << 20;

}  // namespace

v1::PlayResponse& Outbox::Add(size_t bytes) {
  if (filling_.bytes >= kFullMessageBytes) {
    full_.push_back(std::exchange(filling_, {}));
  }
  if (filling_.bytes == 0) on_change_();
  bytes = std::max(bytes, kItemBytes);
  filling_.bytes += bytes;
  queued_bytes_ += bytes;
  return filling_.message;
}

void Outbox::Close(absl::Status status) {
  if (closing_) return;
  closing_ = std::move(status);
  on_change_();
}

bool Outbox::Take(v1::PlayResponse& message) {
  if (queued_bytes_ == 0) return false;
  Queued& oldest = full_.empty() ? filling_ : full_.front();
  message.Clear();
  message.Swap(&oldest.message);
  queued_bytes_ -= std::exchange(oldest.bytes, 0);
  if (!full_.empty()) full_.pop_front();
  return true;
}

}  // namespace botarena::server
