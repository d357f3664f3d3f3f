// arena-server: referees, records and ranks matches until it is told to stop.
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "absl/synchronization/mutex.h"
#include "sdk/cli/flags.h"
#include "server/server.h"
#include "server/store/copy.h"
#include "server/store/database.h"
#include "server/store/games.h"
#include "server/worker/remote/remote_worker.h"

namespace botarena::server {
namespace {

using Parser = botarena::Flags;

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;
constexpr int kMostCores = 4096;
constexpr char kDatabaseForms[] = "FILE|postgresql://...";

// Every connection takes a descriptor, and the usual soft limit is 1,024.
void RaiseDescriptorLimit() {
  rlimit limit = {};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// Call it before any thread starts, so that only sigwait sees the signals that
// it returns.
sigset_t PrepareToRun(bool with_hangup) {
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  if (with_hangup) sigaddset(&stop_signals, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
  // Instead of these signals, the write fails with an error.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  RaiseDescriptorLimit();
  // Debian's build checks the order of gRPC's locks on every message.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  return stop_signals;
}

int Fail(const absl::Status& error, int exit_status) {
  Log(Severity::kError, error.message());
  return exit_status;
}

int Serve(const Flags& flags) {
  const sigset_t signals = PrepareToRun(/*with_hangup=*/true);
  absl::StatusOr<Config> config = LoadConfig(flags, ReadLastGameOf);
  if (!config.ok()) return Fail(config.status(), kBadUsage);
  SetLogThreshold(config->log_level);
  HostClock clock;
  auto server = Server::Start(*std::move(config), clock);
  if (!server.ok()) return Fail(server.status(), kFailed);
  int received = 0;
  while (sigwait(&signals, &received) == 0 && received == SIGHUP)
    (*server)->Reload();
  Log(Severity::kInfo, "shutting down");
  server->reset();
  Log(Severity::kInfo, "stopped");
  return 0;
}

int Work(const WorkerFlags& flags) {
  const sigset_t stop_signals = PrepareToRun(/*with_hangup=*/false);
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

struct Move {
  std::string from;
  std::string to;
};

int Migrate(const Move& move) {
  const absl::Status status =
      CopyArena(move.from, move.to, [](const std::string& table, int64_t rows) {
        Log(Severity::kInfo, table, ": ", rows, " copied");
      });
  if (!status.ok()) {
    return Fail(status, absl::IsInvalidArgument(status) ? kBadUsage : kFailed);
  }
  Log(Severity::kInfo, "the arena is now in ", NameOfDatabase(move.to));
  return 0;
}

Parser DeclareMigrate(Parser& program, Move& move) {
  Parser command = program.Command(
      "migrate", "Copy an arena to a new database; stop its servers first");
  command.Example(
      "arena-server migrate --db arena.db "
      "--to postgresql://arena@db.example.org/arena");
  command.RequiredText("--db", kDatabaseForms, move.from,
                       "The arena, which is left as it is");
  command.RequiredText("--to", kDatabaseForms, move.to,
                       "A new file, or an empty database");
  return command;
}

Parser DeclareWorker(Parser& program, WorkerFlags& flags) {
  Parser command = program.Command(
      "worker", "Build and run uploads for a server on another host");
  command.Example(
      "arena-server worker --server tls://arena.example.org:7420 "
      "--token-file worker-token");
  command.RequiredText("--server", "[tls://|plain://]HOST:PORT", flags.server,
                       "The server's gRPC address");
  command.Text("--ca", "FILE", flags.ca,
               "Use TLS, and trust these certificates");
  command.Text("--token-file", "FILE", flags.token_file,
               "The workers' token, if it is not in ARENA_WORKER_TOKEN");
  command.Count("--workers", flags.cores, 1, kMostCores, "Cores to use (all)");
  command.Text("--name", "NAME", flags.name,
               "Stored with its matches (the host's name)");
  command.List("--toolchain", "FOLDER", flags.toolchains,
               "A folder of tools outside /usr that builds may use");
  command.Text("--health-file", "FILE", flags.health_file,
               "Exists while the worker is connected");
  return command;
}

int Main(int argc, char** argv) {
  Parser program("arena-server",
                 "Referees, records and ranks the matches of Bot Arena.");
  program.Example("arena-server --config arena.toml --listen 0.0.0.0:7420");
  Flags flags;
  program.Text("--config", "FILE", flags.config,
               "A TOML file; the flags override it");
  program.Text("--listen", "HOST:PORT", flags.listen,
               absl::StrCat("For bots and `arena` (", kDefaultServer, ")"));
  program.Text("--http", "HOST:PORT", flags.http,
               absl::StrCat("For the site (", kDefaultSite,
                            "; off with --listen or --config)"));
  program.Text("--db", kDatabaseForms, flags.db, "The database (arena.db)");
  program.List("--game", "FOLDER", flags.games,
               "Add a ladder for this game folder");
  program.Count("--workers", flags.workers, 0, kMostCores,
                "Cores of this host that build and run uploads");
  program.Switch("--plaintext", flags.plaintext,
                 "Listen beyond loopback without TLS, as behind a proxy");
  WorkerFlags worker_flags;
  const Parser worker = DeclareWorker(program, worker_flags);
  Move move;
  const Parser migrate = DeclareMigrate(program, move);
  program.AllowNoCommand();

  if (const std::optional<int> status = program.Parse(argc, argv)) {
    return *status;
  }
  if (worker.WasChosen()) return Work(worker_flags);
  if (migrate.WasChosen()) return Migrate(move);
  return Serve(flags);
}

}  // namespace
}  // namespace botarena::server

int main(int argc, char** argv) { return botarena::server::Main(argc, argv); }
