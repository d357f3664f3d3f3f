// What is waiting to be written to one Play stream.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "botarena/v1/play.pb.h"

namespace botarena::server {

// Gathers items into as few messages as the size limit of a client allows. The
// engine fills it and the transport empties it, both on the engine's thread.
class Outbox {
 public:
  // An item is counted as at least this large.
  static constexpr size_t kItemBytes = 1024;

  // `on_change` is called when there is something new for the transport.
  explicit Outbox(std::function<void()> on_change)
      : on_change_(std::move(on_change)) {}

  // The message to add one item of about `bytes` to.
  v1::PlayResponse& Add(size_t bytes = kItemBytes);
  // Ends the stream after what is queued. Only the first call counts.
  void Close(absl::Status status);

  // Swaps the oldest message with `message`; false if there is none.
  bool Take(v1::PlayResponse& message);

  const std::optional<absl::Status>& closing() const { return closing_; }
  // The peer is reading slowly: start no more matches for it.
  bool backed_up() const { return queued_bytes_ > (4 << 20); }
  // The peer is not reading: cancel its stream.
  bool overflowed() const { return queued_bytes_ > (32 << 20); }

 private:
  struct Queued {
    v1::PlayResponse message;
    size_t bytes = 0;
  };

  std::function<void()> on_change_;
  std::deque<Queued> full_;
  // Kept between messages, so that its lists are used again.
  Queued filling_;
  size_t queued_bytes_ = 0;
  std::optional<absl::Status> closing_;
};

}  // namespace botarena::server
