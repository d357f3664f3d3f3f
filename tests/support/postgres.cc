#include "tests/support/postgres.h"

#include <libpq-fe.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace botarena::test {
namespace {

constexpr int kNobody = 65534;

// Neither PostgreSQL nor PgBouncer will run as root.
Invocation Unprivileged(std::vector<std::string> words) {
  if (geteuid() == 0) {
    words.insert(words.begin(),
                 {absl::StrCat("--reuid=", kNobody),
                  absl::StrCat("--regid=", kNobody), "--clear-groups"});
  }
  words.insert(words.begin(),
               {"env", "-C", "/", "LC_ALL=C", "setpriv", "--pdeathsig=QUIT"});
  return {words};
}

// One of PostgreSQL's programs.
Invocation Program(const std::string& name, std::vector<std::string> words) {
  static const std::string kFolder(
      absl::StripAsciiWhitespace(RunToEnd({{"pg_config", "--bindir"}}).out));
  words.insert(words.begin(), absl::StrCat(kFolder, "/", name));
  return Unprivileged(std::move(words));
}

void GiveToNobody(const std::string& path) {
  if (geteuid() == 0 && chown(path.c_str(), kNobody, kNobody) != 0) {
    throw std::runtime_error("cannot give away " + path);
  }
}

std::string UrlAt(int port, const std::string& database) {
  return absl::StrCat("postgresql://arena:", Postgres::kPassword,
                      "@127.0.0.1:", port, "/", database);
}

}  // namespace

Postgres::Postgres(bool durable) : durable_(durable) {
  const std::string password_file = folder_.Write("password", kPassword);
  GiveToNobody(folder_.path());
  GiveToNobody(password_file);
  const Exit made = RunToEnd(Program(
      "initdb",
      {"--pgdata", folder_.path() / "data", "--username=arena", "--pwfile",
       password_file, "--auth=scram-sha-256", "--encoding=UTF8",
       "--locale-provider=icu", "--icu-locale=en", "--no-sync"}));
  if (made.status != 0) throw std::runtime_error("initdb: " + made.err);
  Start();
}

Postgres::~Postgres() { Crash(); }

std::string Postgres::NewDatabase() {
  const std::string name = absl::StrCat("arena", ++databases_);
  PGconn* connection = PQconnectdb(UrlOf("postgres").c_str());
  PQclear(PQexec(connection, ("CREATE DATABASE " + name).c_str()));
  const std::string error = PQerrorMessage(connection);
  PQfinish(connection);
  if (!error.empty()) throw std::runtime_error(error);
  return UrlOf(name);
}

void Postgres::Stop() { End(SIGINT); }

void Postgres::Crash() { End(SIGQUIT); }

void Postgres::Start() {
  process_ = std::make_unique<Spawned>(Program(
      "postgres", {"-D", folder_.path() / "data", "-p", absl::StrCat(port()),
                   "--listen_addresses=127.0.0.1", "--unix_socket_directories=",
                   durable_ ? "--fsync=on" : "--fsync=off"}));
  process_->AwaitErr("ready to accept connections");
}

std::string Postgres::UrlOf(const std::string& database) const {
  return UrlAt(port(), database);
}

void Postgres::End(int signal) {
  if (process_ == nullptr) return;
  process_->Signal(signal);
  process_->Wait();
  process_.reset();
}

void SetReadOnly(const std::string& url, bool is_read_only) {
  const std::string value = is_read_only ? "on" : "off";
  const auto run = [&url](const std::string& statement) {
    return RunToEnd(Program("psql", {"-XAtc", statement, url})).out;
  };
  run("ALTER SYSTEM SET default_transaction_read_only = " + value);
  run("SELECT pg_reload_conf()");
  Await("the setting", [&] {
    return run("SHOW default_transaction_read_only") == value + "\n";
  });
}

PgBouncer::PgBouncer(const Postgres& postgres) {
  const std::string users = folder_.Write(
      "users", absl::StrCat("\"arena\" \"", Postgres::kPassword, "\"\n"));
  const std::string config = folder_.Write(
      "pgbouncer.ini",
      absl::StrCat(
          "[databases]\n* = host=127.0.0.1 port=", postgres.port(),
          "\n[pgbouncer]\npool_mode = session\ndefault_pool_size = 40\n"
          "listen_addr = 127.0.0.1\nlisten_port = ",
          port_.number(),
          "\nunix_socket_dir =\nauth_type = scram-sha-256\nauth_file = ", users,
          "\n"));
  for (const std::string& path : {folder_.path().string(), users, config})
    GiveToNobody(path);
  process_ =
      std::make_unique<Spawned>(Unprivileged({"/usr/sbin/pgbouncer", config}));
  process_->AwaitErr("process up");
}

std::string PgBouncer::Pooled(const std::string& url) const {
  return UrlAt(port_.number(), url.substr(url.rfind('/') + 1));
}

std::string NewPostgresDatabase() {
  static Postgres shared;
  return shared.NewDatabase();
}

std::string NewDatabase(const TemporaryFolder& folder) {
  const char* kind = std::getenv("ARENA_TEST_DB");
  if (kind != nullptr && std::string(kind) == "postgres") {
    return NewPostgresDatabase();
  }
  return folder.path() / "arena.db";
}

}  // namespace botarena::test
