// The server's end of a call in which it alone speaks, apart from any
// transport.
#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"

namespace botarena::server {

// It is polled, by one thread that serves many, so no method may wait.
class NewsSource {
 public:
  struct News {
    // Serialised.
    std::optional<std::string> message;
    // Ends the call, after the message if there is one.
    std::optional<absl::Status> end;
    // Whether to ask again as soon as possible, and not at the usual pace.
    bool more_soon = false;
  };

  virtual ~NewsSource() = default;

  // Called only when the last message has been written.
  virtual News Next() = 0;
  // A message that tells the caller nothing new.
  virtual std::string Heartbeat() const = 0;
  // Whether the call must end even if its caller is not reading.
  virtual bool HasLostItsPlace() const = 0;
};

}  // namespace botarena::server
