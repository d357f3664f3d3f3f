#include "server/store/postgres.h"

#include <libpq-fe.h>
#include <poll.h>
#include <utf8.h>

#include <map>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "sdk/base/status.h"

namespace botarena::server {
namespace {

constexpr int kBinary = 1;
constexpr auto kLongestSilence = std::chrono::seconds(60);
// A pooler takes connections even while PostgreSQL is away.
constexpr auto kLongestFirstSilence = std::chrono::seconds(5);
constexpr absl::string_view kReadOnlyTransaction = "25006";

// The timeouts free the writers' lock from a server that has frozen or lost its
// network. Whole-table scans are off, since a plan that was made for a small
// table is still used when it has grown.
constexpr char kSettings[] =
    "SET idle_in_transaction_session_timeout = '4s'; "
    "SET tcp_user_timeout = '4s'; "
    "SET enable_seqscan = off; SET jit = off";

using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

// Values travel in PostgreSQL's binary form, and these are its types' ids.
constexpr Oid kBool = 16;
constexpr Oid kBytea = 17;
constexpr Oid kInt8 = 20;
constexpr Oid kInt2 = 21;
constexpr Oid kInt4 = 23;
constexpr Oid kText = 25;

// Signed, with the highest byte first.
int64_t ReadInteger(std::string_view bytes) {
  uint64_t bits = (bytes[0] & 0x80) != 0 ? ~uint64_t{0} : 0;
  for (const char byte : bytes) bits = bits << 8 | static_cast<uint8_t>(byte);
  return static_cast<int64_t>(bits);
}

// 0 for NULL, whose type follows from its place in the statement.
Oid PostgresTypeOf(const Value& value) {
  if (std::holds_alternative<int64_t>(value)) return kInt8;
  if (std::holds_alternative<std::string>(value)) return kText;
  return std::holds_alternative<Blob>(value) ? kBytea : 0;
}

// The bytes of `value`, which lie in it or in `scratch`. Null for NULL.
std::string_view ToPostgres(const Value& value, std::string& scratch) {
  if (const auto* blob = std::get_if<Blob>(&value)) return blob->bytes;
  if (const auto* number = std::get_if<int64_t>(&value)) {
    for (int shift = 56; shift >= 0; shift -= 8) {
      scratch += static_cast<char>(*number >> shift);
    }
    return scratch;
  }
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr) return {};
  scratch = utf8::replace_invalid(
      absl::StrReplaceAll(*text, {{absl::string_view("\0", 1), "\uFFFD"}}));
  return scratch;
}

Value FromPostgres(Oid type, std::string_view bytes) {
  switch (type) {
    case kBool:
    case kInt2:
    case kInt4:
    case kInt8:
      return ReadInteger(bytes);
    case kBytea:
      return Blob{std::string(bytes)};
    default:
      return std::string(bytes);
  }
}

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

// The URL's parts, by libpq's keywords. Empty if it is malformed.
std::optional<std::map<std::string, std::string>> PartsOfUrl(
    const std::string& url) {
  const std::unique_ptr<PQconninfoOption[], decltype(&PQconninfoFree)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (options == nullptr) return std::nullopt;
  std::map<std::string, std::string> parts;
  for (int i = 0; options[i].keyword != nullptr; ++i) {
    if (options[i].val != nullptr) parts[options[i].keyword] = options[i].val;
  }
  return parts;
}

absl::StatusOr<Rows> ToRows(const PGresult* result) {
  Rows rows(PQntuples(result));
  const int columns = PQnfields(result);
  for (int row = 0; row < std::ssize(rows); ++row) {
    Row& values = rows[row];
    values.resize(columns);
    for (int column = 0; column < columns; ++column) {
      if (PQgetisnull(result, row, column) != 0) continue;
      const std::string_view bytes(PQgetvalue(result, row, column),
                                   PQgetlength(result, row, column));
      values[column] = FromPostgres(PQftype(result, column), bytes);
    }
  }
  return rows;
}

class Postgres final : public PostgresSql {
 public:
  // The URL must be well formed.
  absl::Status Open(const std::string& url, Access access) {
    access_ = access;
    // Of several hosts, libpq would otherwise take the first that answers.
    const bool has_choice = absl::StrContains((*PartsOfUrl(url))["host"], ',');
    // The URL comes last, so that it overrides the others.
    const char* const keys[] = {
        "connect_timeout",      "tcp_user_timeout", "fallback_application_name",
        "target_session_attrs", "dbname",           nullptr};
    const char* const values[] = {"5", "10000", "arena-server",
                                  has_choice ? "read-write" : "", url.c_str()};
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
    ARENA_RETURN_IF_ERROR(
        Answer(PQsendQuery(db(), settings.c_str()), kLongestFirstSilence)
            .status());
    if (access == Access::kRead) return absl::OkStatus();
    // A standby may lag, so a writer must not even read its receipts there.
    ARENA_ASSIGN_OR_RETURN(const bool is_read_only, IsReadOnly(*this));
    return is_read_only ? Lose("it is read-only") : absl::OkStatus();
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
      payloads.emplace_back(notification->extra);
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
  absl::StatusOr<Result> Answer(
      int was_sent, std::chrono::seconds patience = kLongestSilence) {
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
      if (poll(&socket, 1, static_cast<int>(patience.count() * 1000)) == 0) {
        return Lose(absl::StrCat("no answer for ", patience.count(), " s"));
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
    if (code == kReadOnlyTransaction && access_ == Access::kWrite) {
      return Lose("it has become read-only");
    }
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

  Access access_ = Access::kRead;
  // Null once it is lost, and then `lost_` says why.
  std::unique_ptr<PGconn, decltype(&PQfinish)> connection_{nullptr, PQfinish};
  absl::Status lost_;
  std::map<std::pair<std::string, std::vector<Oid>>, std::string> names_;
};

}  // namespace

absl::StatusOr<bool> IsReadOnly(Sql& sql) {
  // reset_val passes over what a reader has set for its own session.
  ARENA_ASSIGN_OR_RETURN(
      const int64_t is_read_only,
      sql.Number(
          "SELECT pg_is_in_recovery() OR reset_val = 'on' FROM pg_settings "
          "WHERE name = 'default_transaction_read_only'"));
  return is_read_only != 0;
}

absl::StatusOr<std::string> WithoutSecrets(const std::string& url) {
  const auto parsed = PartsOfUrl(url);
  auto parts = parsed.value_or(std::map<std::string, std::string>());
  const std::string place =
      absl::StrCat(parts["host"], parts["port"].empty() ? "" : ":",
                   parts["port"], "/", parts["dbname"]);
  // A bare / or @ in a password spills it into the other parts.
  if (!parsed || absl::StrContains(place, "@")) {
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
