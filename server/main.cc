// arena-server: referees, records and ranks matches until it is told to stop.
#include <sys/resource.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "sdk/match/version.h"
#include "server/remote/remote_worker.h"
#include "server/server.h"

namespace botarena::server {
namespace {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;
constexpr int kMostCores = 4096;

// Every connection takes a descriptor, and the usual soft limit is 1,024.
void RaiseDescriptorLimit() {
  rlimit limit = {};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// Call it before any thread starts, so that only sigwait sees the signals that
// it returns.
sigset_t PrepareToRun() {
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
  // The failed write reports these.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  RaiseDescriptorLimit();
  return stop_signals;
}

int Fail(const absl::Status& error, int exit_status) {
  Log(Severity::kError, error.message());
  return exit_status;
}

int Serve(const Flags& flags) {
  const sigset_t stop_signals = PrepareToRun();
  absl::StatusOr<Config> config = LoadConfig(flags);
  if (!config.ok()) return Fail(config.status(), kBadUsage);
  SetLogThreshold(config->log_level);
  HostClock clock;
  auto server = Server::Start(*std::move(config), clock);
  if (!server.ok()) return Fail(server.status(), kFailed);
  int received = 0;
  sigwait(&stop_signals, &received);
  Log(Severity::kInfo, "shutting down");
  server->reset();
  Log(Severity::kInfo, "stopped");
  return 0;
}

int Work(const WorkerFlags& flags) {
  const sigset_t stop_signals = PrepareToRun();
  absl::StatusOr<WorkerSettings> settings = LoadWorkerSettings(flags);
  if (!settings.ok()) return Fail(settings.status(), kBadUsage);
  Shared<std::optional<absl::Status>> outcome;
  const auto worker = RemoteWorker::Start(
      *std::move(settings), [&outcome](const absl::Status& status) {
        outcome.Set(status);
        kill(getpid(), SIGTERM);
      });
  if (!worker.ok()) return Fail(worker.status(), kFailed);
  int received = 0;
  sigwait(&stop_signals, &received);
  if (!outcome.Get()) {
    Log(Severity::kInfo,
        "finishing the jobs in hand; signal again to drop them");
    (*worker)->Drain();
    sigwait(&stop_signals, &received);
  }
  const absl::Status status = outcome.Get().value_or(absl::OkStatus());
  return status.ok() ? 0 : Fail(status, kFailed);
}

CLI::App* AddWorkerCommand(CLI::App& app, WorkerFlags& flags) {
  CLI::App* command = app.add_subcommand(
      "worker", "Build and run uploads for a server on another host");
  command->footer(
      "Example:\n  arena-server worker --server tls://arena.example.org:7420 "
      "--token-file worker-token");
  command->add_option("--server", flags.server, "The server's gRPC address")
      ->type_name("[tls://]HOST:PORT")
      ->required();
  command->add_option("--ca", flags.ca, "Use TLS, and trust these certificates")
      ->type_name("FILE");
  command
      ->add_option("--token-file", flags.token_file,
                   "The workers' token, if it is not in ARENA_WORKER_TOKEN")
      ->type_name("FILE");
  command->add_option("--workers", flags.cores, "Cores to use (all)")
      ->check(CLI::Range(1, kMostCores));
  command->add_option("--name", flags.name,
                      "Stored with its matches (the host's name)");
  command
      ->add_option("--toolchain", flags.toolchains,
                   "A folder of tools outside /usr that builds may use")
      ->check(CLI::ExistingDirectory.description(""))
      ->type_name("FOLDER");
  command
      ->add_option("--health-file", flags.health_file,
                   "Exists while the worker is connected")
      ->type_name("FILE");
  return command;
}

int Main(int argc, char** argv) {
  CLI::App app("Referees, records and ranks the matches of Bot Arena.",
               "arena-server");
  app.footer(
      "Example:\n  arena-server --config arena.toml --listen 0.0.0.0:7420");
  app.set_version_flag("--version", Version());
  Flags flags;
  app.add_option("--config", flags.config, "A TOML file; the flags override it")
      ->type_name("FILE");
  app.add_option("--listen", flags.listen,
                 absl::StrCat("For bots and `arena` (", kDefaultServer, ")"))
      ->type_name("HOST:PORT");
  app.add_option("--http", flags.http, "For the site and its JSON (off)")
      ->type_name("HOST:PORT");
  app.add_option("--db", flags.db, "The database (arena.db)")
      ->type_name("FILE|postgresql://...");
  app.add_option("--workers", flags.workers,
                 "Cores of this host that build and run uploads")
      ->check(CLI::Range(0, kMostCores));
  WorkerFlags worker_flags;
  const CLI::App* worker = AddWorkerCommand(app, worker_flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  }
  if (worker->parsed()) return Work(worker_flags);
  return Serve(flags);
}

}  // namespace
}  // namespace botarena::server

int main(int argc, char** argv) { return botarena::server::Main(argc, argv); }
