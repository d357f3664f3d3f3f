#include "server/store/postgres.h"

#include <libpq-fe.h>
#include <poll.h>

#include <map>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "sdk/games/support/status.h"
#include "server/store/postgres_values.h"

namespace botarena::server {
namespace {

constexpr int kBinary = 1;
constexpr int kLongestSilenceMs = 60'000;

// The timeouts free the writers' lock from a server that has frozen or lost its
// network. Plans are kept, and one that reads a whole table because it is small
// would outlast its being small.
constexpr char kSettings[] =
    "SET idle_in_transaction_session_timeout = '4s'; "
    "SET tcp_user_timeout = '4s'; "
    "SET enable_seqscan = off; SET jit = off";

using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

// Turns ?1 into $1, outside quotes.
std::string WithDollars(std::string statement) {
  bool quoted = false;
  for (char& letter : statement) {
    if (letter == '\'') quoted = !quoted;
    if (letter == '?' && !quoted) letter = '$';
  }
  return statement;
}

std::string OnOneLine(absl::string_view message) {
  return absl::StrJoin(
      absl::StrSplit(message, absl::ByAnyChar(" \t\n"), absl::SkipEmpty()),
      " ");
}

absl::StatusOr<Rows> ToRows(const PGresult* result) {
  Rows rows(PQntuples(result));
  const int columns = PQnfields(result);
  for (int row = 0; row < std::ssize(rows); ++row) {
    std::vector<Value>& values = rows[row].values;
    values.resize(columns);
    for (int column = 0; column < columns; ++column) {
      if (PQgetisnull(result, row, column) != 0) continue;
      const std::string_view bytes(PQgetvalue(result, row, column),
                                   PQgetlength(result, row, column));
      ARENA_ASSIGN_OR_RETURN(values[column],
                             FromPostgres(PQftype(result, column), bytes));
    }
  }
  return rows;
}

class Postgres final : public PostgresSql {
 public:
  absl::Status Open(const std::string& url, Access access) {
    // The URL comes last, so that it overrides the others.
    const char* const keys[] = {"connect_timeout", "tcp_user_timeout",
                                "fallback_application_name", "dbname", nullptr};
    const char* const values[] = {"5", "10000", "arena-server", url.c_str()};
    connection_.reset(PQconnectdbParams(keys, values, /*expand_dbname=*/1));
    if (PQstatus(db()) != CONNECTION_OK) return Lose(PQerrorMessage(db()));
    PQsetNoticeProcessor(
        db(), [](void* /*context*/, const char* /*notice*/) {}, nullptr);
    const absl::string_view encoding =
        PQparameterStatus(db(), "server_encoding");
    if (encoding != "UTF8" && encoding != "SQL_ASCII") {
      return Invalid("the database's encoding is ", encoding,
                     "; make one with `createdb -E UTF8 -T template0`");
    }
    PQsetnonblocking(db(), 1);
    const std::string settings = absl::StrCat(
        kSettings, "; SET client_encoding = UTF8",
        access == Access::kRead ? "; SET default_transaction_read_only = on"
                                : "");
    return Answer(PQsendQuery(db(), settings.c_str())).status();
  }

  absl::StatusOr<Rows> Query(const std::string& text,
                             const std::vector<Value>& arguments) override {
    if (connection_ == nullptr) return lost_;
    const int count = static_cast<int>(arguments.size());
    std::vector<std::string> scratch(count);
    std::vector<Oid> types;
    std::vector<const char*> starts;
    std::vector<int> sizes;
    for (int i = 0; i < count; ++i) {
      const std::string_view bytes = ToPostgres(arguments[i], scratch[i]);
      types.push_back(PostgresTypeOf(arguments[i]));
      starts.push_back(bytes.data());
      sizes.push_back(static_cast<int>(bytes.size()));
    }
    ARENA_ASSIGN_OR_RETURN(const std::string name, Prepare(text, types));
    const std::vector<int> formats(count, kBinary);
    ARENA_ASSIGN_OR_RETURN(
        const Result result,
        Answer(PQsendQueryPrepared(db(), name.c_str(), count, starts.data(),
                                   sizes.data(), formats.data(), kBinary)));
    return ToRows(result.get());
  }

  absl::StatusOr<std::vector<std::string>> TakeNotifications() override {
    if (connection_ == nullptr) return lost_;
    pollfd socket = {.fd = PQsocket(db()), .events = POLLIN};
    while (poll(&socket, 1, 0) > 0) {
      if (PQconsumeInput(db()) == 0) return Lose(PQerrorMessage(db()));
    }
    std::vector<std::string> payloads;
    while (PGnotify* notification = PQnotifies(db())) {
      if (notification->be_pid != PQbackendPID(db())) {
        payloads.emplace_back(notification->extra);
      }
      PQfreemem(notification);
    }
    return payloads;
  }

 private:
  PGconn* db() const { return connection_.get(); }

  // Returns the statement's name.
  absl::StatusOr<std::string> Prepare(const std::string& text,
                                      const std::vector<Oid>& types) {
    std::pair key(text, types);
    if (const auto known = names_.find(key); known != names_.end()) {
      return known->second;
    }
    const std::string name = absl::StrCat("s", names_.size());
    ARENA_RETURN_IF_ERROR(
        Answer(PQsendPrepare(db(), name.c_str(), WithDollars(text).c_str(),
                             static_cast<int>(types.size()), types.data()))
            .status());
    return names_[std::move(key)] = name;
  }

  // The last result of a request. libpq's own calls would wait for ever on a
  // PostgreSQL that has frozen.
  absl::StatusOr<Result> Answer(int was_sent) {
    Result last(nullptr, PQclear);
    while (was_sent != 0) {
      const int unsent = PQflush(db());
      if (unsent == 0 && PQisBusy(db()) == 0) {
        PGresult* next = PQgetResult(db());
        if (next == nullptr) return Checked(std::move(last));
        last.reset(next);
        continue;
      }
      pollfd socket = {.fd = PQsocket(db()), .events = POLLIN};
      if (unsent < 0 || socket.fd < 0) break;
      if (unsent > 0) socket.events |= POLLOUT;
      if (poll(&socket, 1, kLongestSilenceMs) == 0) {
        return Lose("no answer for a minute");
      }
      if (PQconsumeInput(db()) == 0) break;
    }
    return Lose(PQerrorMessage(db()));
  }

  absl::StatusOr<Result> Checked(Result result) {
    const ExecStatusType status = PQresultStatus(result.get());
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) return result;
    const char* code = PQresultErrorField(result.get(), PG_DIAG_SQLSTATE);
    if (code == nullptr || PQstatus(db()) != CONNECTION_OK) {
      return Lose(PQerrorMessage(db()));
    }
    const char* detail =
        PQresultErrorField(result.get(), PG_DIAG_MESSAGE_PRIMARY);
    // The classes "insufficient resources" and "system error".
    if (absl::StartsWith(code, "53") || absl::StartsWith(code, "58")) {
      return absl::ResourceExhaustedError(
          absl::StrCat("the database is full or failing (", detail, ")"));
    }
    return absl::InternalError(absl::StrCat("database: ", detail));
  }

  absl::Status Lose(absl::string_view cause) {
    lost_ = absl::UnavailableError(
        absl::StrCat("cannot reach the database (", OnOneLine(cause), ")"));
    connection_.reset();
    return lost_;
  }

  // Null once it is lost, and then `lost_` says why.
  std::unique_ptr<PGconn, decltype(&PQfinish)> connection_{nullptr, PQfinish};
  absl::Status lost_;
  std::map<std::pair<std::string, std::vector<Oid>>, std::string> names_;
};

}  // namespace

absl::StatusOr<std::string> WithoutSecrets(const std::string& url) {
  const std::unique_ptr<PQconninfoOption[], decltype(&PQconninfoFree)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  std::map<std::string, std::string> parts;
  for (int i = 0; options != nullptr && options[i].keyword != nullptr; ++i) {
    if (options[i].val != nullptr) parts[options[i].keyword] = options[i].val;
  }
  const std::string place =
      absl::StrCat(parts["host"], parts["port"].empty() ? "" : ":",
                   parts["port"], "/", parts["dbname"]);
  // A bare / or @ in a password spills it into the other parts.
  if (options == nullptr || absl::StrContains(place, "@")) {
    return Invalid(
        "write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 "
        "for @, %2F for / and %25 for % in the password");
  }
  return absl::StrCat("postgresql://", parts["user"],
                      parts["user"].empty() ? "" : "@", place);
}

absl::StatusOr<std::unique_ptr<PostgresSql>> OpenPostgres(
    const std::string& url, Access access) {
  // libpq would quote a bad URL.
  ARENA_RETURN_IF_ERROR(WithoutSecrets(url).status());
  auto connection = std::make_unique<Postgres>();
  ARENA_RETURN_IF_ERROR(connection->Open(url, access));
  return connection;
}

}  // namespace botarena::server
