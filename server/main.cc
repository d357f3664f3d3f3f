// arena-server: referees, records and ranks matches until it is told to stop.
#include <sys/resource.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "sdk/match/version.h"
#include "server/server.h"

namespace botarena::server {
namespace {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;

// Every connection takes a descriptor, and the usual soft limit is 1,024.
void RaiseDescriptorLimit() {
  rlimit limit = {};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

int Serve(const Flags& flags) {
  // Blocked before any thread starts, so that only sigwait sees them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
  // The failed write reports these.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  RaiseDescriptorLimit();

  absl::StatusOr<Config> config = LoadConfig(flags);
  if (!config.ok()) {
    Log(Severity::kError, config.status().message());
    return kBadUsage;
  }
  SetLogThreshold(config->log_level);
  HostClock clock;
  auto server = Server::Start(*std::move(config), clock);
  if (!server.ok()) {
    Log(Severity::kError, server.status().message());
    return kFailed;
  }
  int received = 0;
  sigwait(&stop_signals, &received);
  Log(Severity::kInfo, "shutting down");
  server->reset();
  Log(Severity::kInfo, "stopped");
  return 0;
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
  app.add_option("--db", flags.db, "The SQLite database (arena.db)")
      ->type_name("FILE");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  }
  return Serve(flags);
}

}  // namespace
}  // namespace botarena::server

int main(int argc, char** argv) { return botarena::server::Main(argc, argv); }
