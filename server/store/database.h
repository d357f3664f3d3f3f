// The two kinds of database, and what cannot be said to both alike. A
// database's `location` is the path of an SQLite file, or a postgresql:// URL.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "sdk/process/descriptor.h"
#include "server/store/sql.h"

namespace botarena::server {

// Between attempts to reach a database that has gone away.
inline constexpr auto kReconnectPause = std::chrono::milliseconds(100);

enum class Dialect { kSqlite, kPostgres };
enum class Access { kRead, kWrite };

Dialect DialectOf(const std::string& location);

// For messages: it has no password.
std::string NameOfDatabase(const std::string& location);

// A connection for one thread at a time. Once it has answered Unavailable it is
// lost for good, and its open transaction with it.
absl::StatusOr<std::unique_ptr<Sql>> OpenDatabase(const std::string& location,
                                                  Access access);

// Keeps a second server off an SQLite file, since a server that is alone on its
// database takes over all the work that it finds there.
// The claim lasts until the descriptor closes. Servers may share PostgreSQL, so
// for that it is not open.
absl::StatusOr<child::Descriptor> ClaimDatabase(const std::string& location);

// Begins a transaction, once no other that began this way is open.
absl::Status BeginWriting(Sql& sql, Dialect dialect);

// In the order in which they were made.
absl::StatusOr<std::vector<std::string>> ListTables(Sql& sql, Dialect dialect);

}  // namespace botarena::server
