#include "sdk/cpp/logins.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdlib>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "sdk/base/digest.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

namespace fs = std::filesystem;

// The last part is the version of the layout.
fs::path ConfigFolder() {
  const std::string config = Environment("XDG_CONFIG_HOME");
  return (config.empty() ? fs::path(Environment("HOME")) / ".config"
                         : fs::path(config)) /
         "botarena" / "v1";
}

// This file exists if the last login to `address` was over TLS.
fs::path CaFile(const Address& address) {
  return ConfigFolder() / "tls" /
         absl::StrCat(address.host, "-", address.port, ".pem");
}

// This file exists if the last login to `address` said plain://.
fs::path PlainFile(const Address& address) {
  return ConfigFolder() / "plain" /
         absl::StrCat(address.host, "-", address.port);
}

// The id is hashed because the server chooses it, and it goes into a path.
std::string NameForArena(const std::string& arena_id) {
  return Sha256(arena_id).substr(0, 16);
}

}  // namespace

std::string Environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? std::string(absl::StripAsciiWhitespace(value)) : "";
}

absl::StatusOr<Endpoint> FindEndpoint(std::string server) {
  if (server.empty()) server = Environment("ARENA_SERVER");
  if (server.empty()) {
    server = ReadFile(ConfigFolder() / "server", kMaxFileBytes)
                 .value_or(kDefaultServer);
  }
  ARENA_ASSIGN_OR_RETURN(Endpoint endpoint, Endpoint::Parse(server));
  // A token that was saved over TLS is never sent in the clear.
  if (auto ca = ReadFile(CaFile(endpoint.address), kMaxFileBytes); ca.ok()) {
    endpoint.tls = true;
    endpoint.ca = *std::move(ca);
  }
  std::error_code absent;
  endpoint.plain |= fs::exists(PlainFile(endpoint.address), absent);
  return endpoint;
}

absl::Status SaveEndpoint(const Endpoint& endpoint) {
  std::error_code absent;
  if (endpoint.tls) {
    ARENA_RETURN_IF_ERROR(WriteFile(CaFile(endpoint.address), endpoint.ca));
  } else {
    fs::remove(CaFile(endpoint.address), absent);
  }
  if (endpoint.plain && !endpoint.tls) {
    ARENA_RETURN_IF_ERROR(WriteFile(PlainFile(endpoint.address), ""));
  } else {
    fs::remove(PlainFile(endpoint.address), absent);
  }
  return WriteFile(ConfigFolder() / "server", endpoint.ToString() + "\n");
}

TokenFile::TokenFile(const Address& address, const std::string& arena_id)
    : path_(ConfigFolder() / "tokens" /
            absl::StrCat(address.IsLoopback() ? "loopback" : address.host, "-",
                         NameForArena(arena_id))) {}

absl::StatusOr<std::string> TokenFile::Read() const {
  absl::StatusOr<std::string> token = ReadTokenFile(path_);
  return absl::IsNotFound(token.status()) ? "" : token;
}

absl::Status TokenFile::Write(const std::string& token) const {
  if (const std::string old = Read().value_or("");
      !old.empty() && old != token) {
    ARENA_RETURN_IF_ERROR(
        WriteFile(path_.string() + ".former-" + Sha256(old).substr(0, 8),
                  old + "\n", Readers::kOwnerOnly));
  }
  return WriteFile(path_, token + "\n", Readers::kOwnerOnly);
}

absl::StatusOr<std::string> TokenFile::ReadOrMake(
    const std::function<absl::StatusOr<std::string>()>& make) const {
  // If the folder cannot be made or opened, Write fails too and says why.
  std::error_code ignored;
  fs::create_directories(path_.parent_path(), ignored);
  const int folder = open(path_.parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  const absl::Cleanup unlock = [folder] { close(folder); };
  flock(folder, LOCK_EX);

  ARENA_ASSIGN_OR_RETURN(std::string token, Read());
  if (!token.empty()) return token;
  ARENA_ASSIGN_OR_RETURN(token, make());
  ARENA_RETURN_IF_ERROR(Write(token));
  return token;
}

KeyFile::KeyFile(const Address& address, const std::string& arena_id)
    : on_loopback_(address.IsLoopback()),
      path_(ConfigFolder() / "keys" /
            absl::StrCat(NameForArena(arena_id), "-", address.port)) {}

std::string KeyFile::Read() const {
  return on_loopback_ ? ReadTokenFile(path_).value_or("") : "";
}

absl::Status KeyFile::Write(const std::string& key) const {
  return WriteFile(path_, key + "\n", Readers::kOwnerOnly);
}

void KeyFile::Remove() const {
  std::error_code absent;
  fs::remove(path_, absent);
}

std::string MetricsTokenFor(const std::string& admin_token) {
  return Sha256("metrics " + admin_token);
}

}  // namespace botarena
