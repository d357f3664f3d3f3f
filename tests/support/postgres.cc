#include "tests/support/postgres.h"

#include <libpq-fe.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace botarena::test {
namespace {

constexpr int kNobody = 65534;

// One of PostgreSQL's programs, none of which will run as root.
Invocation Program(const std::string& name, std::vector<std::string> words) {
  static const std::string kFolder(
      absl::StripAsciiWhitespace(RunToEnd({{"pg_config", "--bindir"}}).out));
  words.insert(words.begin(), absl::StrCat(kFolder, "/", name));
  if (geteuid() == 0) {
    words.insert(words.begin(),
                 {absl::StrCat("--reuid=", kNobody),
                  absl::StrCat("--regid=", kNobody), "--clear-groups"});
  }
  words.insert(words.begin(),
               {"env", "-C", "/", "LC_ALL=C", "setpriv", "--pdeathsig=QUIT"});
  return {words};
}

// Binds without listening, which leaves the port open to a program that names
// it, and to no other.
int ReservePort(int socket) {
  const int yes = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  sockaddr_in address = {.sin_family = AF_INET,
                         .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(socket, generic, size) != 0 ||
      getsockname(socket, generic, &size) != 0) {
    throw std::runtime_error("cannot find a free port");
  }
  return ntohs(address.sin_port);
}

}  // namespace

Postgres::Postgres(bool durable)
    : durable_(durable),
      reservation_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)),
      port_(ReservePort(reservation_)) {
  const std::string password_file = folder_.Write("password", kPassword);
  if (geteuid() == 0 && (chown(folder_.path().c_str(), kNobody, kNobody) != 0 ||
                         chown(password_file.c_str(), kNobody, kNobody) != 0)) {
    throw std::runtime_error("cannot give PostgreSQL a folder");
  }
  const Exit made = RunToEnd(Program(
      "initdb",
      {"--pgdata", folder_.path() / "data", "--username=arena", "--pwfile",
       password_file, "--auth=scram-sha-256", "--encoding=UTF8",
       "--locale-provider=icu", "--icu-locale=en", "--no-sync"}));
  if (made.status != 0) throw std::runtime_error("initdb: " + made.err);
  Start();
}

Postgres::~Postgres() {
  Crash();
  close(reservation_);
}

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
      "postgres", {"-D", folder_.path() / "data", "-p", absl::StrCat(port_),
                   "--listen_addresses=127.0.0.1", "--unix_socket_directories=",
                   durable_ ? "--fsync=on" : "--fsync=off"}));
  process_->AwaitErr("ready to accept connections");
}

std::string Postgres::UrlOf(const std::string& database) const {
  return absl::StrCat("postgresql://arena:", kPassword, "@127.0.0.1:", port_,
                      "/", database);
}

void Postgres::End(int signal) {
  if (process_ == nullptr) return;
  process_->Signal(signal);
  process_->Wait();
  process_.reset();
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
