// Databases for tests: Debian's PostgreSQL on loopback, or a file for SQLite.
#pragma once

#include <memory>
#include <string>

#include "tests/support/reserved_port.h"
#include "tests/support/spawn.h"

namespace botarena::test {

// A running PostgreSQL of the test's own, which goes with the object. It also
// ends with the thread that started it, so that no crashed test leaves one.
class Postgres {
 public:
  static constexpr char kPassword[] = "s3cret-of-the-tests";

  // It syncs its commits to the disk only if it is `durable`. Either way they
  // survive Crash.
  explicit Postgres(bool durable = false);
  ~Postgres();

  // The URL of a new, empty database, which orders text as English does.
  std::string NewDatabase();
  int port() const { return port_.number(); }

  // Ends the connections and shuts down in good order.
  void Stop();
  // Ends at once, so that the next start has to recover.
  void Crash();
  // On the same port. Returns once it takes connections.
  void Start();
  void Restart() {
    Stop();
    Start();
  }

 private:
  std::string UrlOf(const std::string& database) const;
  void End(int signal);

  const bool durable_;
  TemporaryFolder folder_;
  // Kept from others while PostgreSQL is down.
  const ReservedPort port_;
  int databases_ = 0;
  std::unique_ptr<Spawned> process_;
};

// Makes the whole PostgreSQL at `url` refuse writes, or take them again, on the
// connections that are open too.
void SetReadOnly(const std::string& url, bool is_read_only);

// Debian's PgBouncer in session mode, in front of all of a Postgres's
// databases.
class PgBouncer {
 public:
  explicit PgBouncer(const Postgres& postgres);

  // The same database as `url`, through the pooler.
  std::string Pooled(const std::string& url) const;

 private:
  const TemporaryFolder folder_;
  const ReservedPort port_;
  std::unique_ptr<Spawned> process_;
};

// A new database on a PostgreSQL that all tests of the process share.
std::string NewPostgresDatabase();

// The location of a new database, for a test that runs on both kinds: a file in
// `folder` or, with ARENA_TEST_DB=postgres, NewPostgresDatabase().
std::string NewDatabase(const TemporaryFolder& folder);

}  // namespace botarena::test
