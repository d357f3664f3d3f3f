#include "server/worker/remote/worker_settings.h"

#include <sys/utsname.h>

#include "sdk/base/cores.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/cpp/logins.h"

namespace botarena::server {
namespace {

constexpr char kTokenVariable[] = "ARENA_WORKER_TOKEN";

absl::StatusOr<std::string> FindToken(const std::string& file) {
  if (!file.empty()) return ReadTokenFile(file);
  const std::string token = Environment(kTokenVariable);
  if (!token.empty()) return WithContext(kTokenVariable, CleanToken(token));
  return Invalid("give --token-file or ", kTokenVariable,
                 "; the server writes the token beside its database, as "
                 "NAME.worker-token");
}

std::string HostName() {
  utsname system = {};
  uname(&system);
  return system.nodename;
}

}  // namespace

absl::StatusOr<WorkerSettings> LoadWorkerSettings(const WorkerFlags& flags) {
  WorkerSettings settings = {
      .name = flags.name.empty() ? HostName() : flags.name,
      .cores = flags.cores.value_or(CountCores()),
      .host_options = {.toolchains = flags.toolchains,
                       .secrets = {flags.token_file}},
      .health_file = flags.health_file};
  ARENA_ASSIGN_OR_RETURN(
      settings.server, WithContext("--server", Endpoint::Parse(flags.server)));
  if (!flags.ca.empty()) ARENA_RETURN_IF_ERROR(settings.server.Trust(flags.ca));
  ARENA_RETURN_IF_ERROR(settings.server.CheckSafeForTokens());
  ARENA_ASSIGN_OR_RETURN(settings.token, FindToken(flags.token_file));
  return settings;
}

}  // namespace botarena::server
