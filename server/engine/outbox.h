// What is waiting to be written to one Play stream.
#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "botarena/v1/play.pb.h"

namespace botarena::server {

// Gathers items into as few messages as the size limit of a client allows. The
// engine fills it and the transport empties it, both on the engine's thread.
// Items are serialised at once, so their owners can fill them in again.
class Outbox {
 public:
  // `on_change` is called when there is something new for the transport.
  explicit Outbox(std::function<void()> on_change)
      : on_change_(std::move(on_change)) {}

  void Add(const v1::Start& start);
  void Add(const v1::Frame& frame);
  void Add(const v1::DroppedMove& dropped);
  void Add(const v1::Result& result);
  void AddResumeToken(const std::string& token);
  void AddFarewell(const std::string& farewell, bool may_rejoin);
  // Ends the stream after what is queued. Only the first call counts.
  void Close(absl::Status status);

  // The oldest v1::PlayResponse, serialised; empty if there is none.
  std::string TakeBytes();
  // The same, parsed; false if there is none.
  bool Take(v1::PlayResponse& message);

  const std::optional<absl::Status>& closing() const { return closing_; }
  // The peer is reading slowly: start no more matches for it.
  bool backed_up() const { return queued_bytes_ > (4 << 20); }
  // The peer is not reading: cancel its stream.
  bool overflowed() const { return queued_bytes_ > (32 << 20); }

 private:
  void AddItem(int field, const google::protobuf::MessageLite& item);
  void AddText(int field, const std::string& text);
  // Appends a field of `size` bytes, and returns where they go.
  uint8_t* AddField(int field, size_t size);

  std::function<void()> on_change_;
  // Oldest first.
  std::list<std::string> messages_;
  size_t queued_bytes_ = 0;
  std::optional<absl::Status> closing_;
};

}  // namespace botarena::server
