// The server's end of a call in which it alone speaks, apart from any
// transport.
#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "sdk/base/clock.h"

namespace botarena::server {

// Well within the time after which a proxy closes a quiet stream, which is a
// minute for nginx. A heartbeat also finds a peer whose host has vanished.
inline constexpr Duration kHeartbeatInterval = std::chrono::seconds(10);

// It is polled, by one thread that serves many, so no method may wait.
class MessageSource {
 public:
  struct Update {
    // Serialised.
    std::optional<std::string> message;
    // Ends the call, after the message if there is one.
    std::optional<absl::Status> end;
    // Whether to ask again as soon as possible, and not at the usual pace.
    bool more_soon = false;
  };

  virtual ~MessageSource() = default;

  // Called only when the last message has been written.
  virtual Update Next() = 0;
  // A message that tells the caller nothing new.
  virtual std::string Heartbeat() const = 0;
  // Whether the call must end even if its caller is not reading.
  virtual bool HasLostItsPlace() const = 0;
};

}  // namespace botarena::server
