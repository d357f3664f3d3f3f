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

// Makes `endpoint` the default, and keeps its TLS settings.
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
  // Programs that start together end up with one account.
  absl::StatusOr<std::string> ReadOrMake(
      const std::function<absl::StatusOr<std::string>()>& make) const;

 private:
  std::filesystem::path path_;
};

}  // namespace botarena
