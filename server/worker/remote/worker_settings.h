// How `arena-server worker` is set up.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sdk/cpp/endpoint.h"
#include "server/worker/worker_host.h"

namespace botarena::server {

struct WorkerSettings {
  Endpoint server;
  std::string token;
  std::string name;
  int cores = 1;
  WorkerHostOptions host_options;
  // If given, this file exists while any worker is connected.
  std::filesystem::path health_file;
};

// Empty means not given.
struct WorkerFlags {
  std::string server;
  std::string ca;
  std::string token_file;
  std::string name;
  std::optional<int> cores;
  std::vector<std::string> toolchains;
  std::string health_file;
};

absl::StatusOr<WorkerSettings> LoadWorkerSettings(const WorkerFlags& flags);

}  // namespace botarena::server
