// What is saved under $XDG_CONFIG_HOME/botarena. See docs/commands.md.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "sdk/cpp/endpoint.h"

namespace botarena {

// The variable's value without outer spaces; empty if it is not set.
std::string Environment(const char* name);

// `server` or else $ARENA_SERVER, the last login or the default, with the TLS
// settings that were saved for it.
absl::StatusOr<Endpoint> FindEndpoint(std::string server);

// Makes `endpoint` the default, and keeps its scheme and certificates.
absl::Status SaveEndpoint(const Endpoint& endpoint);

// The token saved for one arena. Another database at the same address has
// another file, so a fresh server never meets a stale token.
class TokenFile {
 public:
  TokenFile(const Address& address, const std::string& arena_id);

  // Empty if none is saved.
  absl::StatusOr<std::string> Read() const;
  // A different token that it replaces is kept beside it, as it may be the only
  // key to an account.
  absl::Status Write(const std::string& token) const;
  // Returns the saved token, or saves one from `make`. It holds a lock, so
  // programs that start together share one account.
  absl::StatusOr<std::string> ReadOrMake(
      const std::function<absl::StatusOr<std::string>()>& make) const;

 private:
  std::filesystem::path path_;
};

// Where a running server leaves the key by which it knows its own user.
// Whatever answers at another port or host is not sent the key, whichever id it
// claims.
class KeyFile {
 public:
  KeyFile(const Address& address, const std::string& arena_id);

  // Empty if there is none, or the address is not on loopback.
  std::string Read() const;
  absl::Status Write(const std::string& key) const;
  void Remove() const;

 private:
  bool on_loopback_;
  std::filesystem::path path_;
};

// A token that gives access to /metrics and nothing else.
std::string MetricsTokenFor(const std::string& admin_token);

}  // namespace botarena
