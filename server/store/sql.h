// A connection to a database, without regard to which kind.
//
// A statement is written once, in what SQLite and PostgreSQL share:
// - Numbers are whole and have 64 bits, sums included. A condition is no
//   number, but reads as 0 or 1.
// - Text is ordered by its bytes. PostgreSQL stores U+FFFD for a NUL or for
//   broken UTF-8, so exact bytes go in a Blob, and a Blob only in a BLOB
//   column.
// - Ids rise, but with gaps. Rows have no order without ORDER BY, and the two
//   sort NULL to opposite ends.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"

namespace botarena::server {

struct Blob {
  std::string bytes;
};

using Value = std::variant<std::monostate, int64_t, std::string, Blob>;

// A column that is NULL, or of another type, reads as 0 or as empty.
struct Row {
  int64_t Long(int column) const {
    const auto* number = std::get_if<int64_t>(&values[column]);
    return number != nullptr ? *number : 0;
  }
  int Int(int column) const { return static_cast<int>(Long(column)); }
  // Text or a blob.
  std::string Text(int column) const {
    if (const auto* blob = std::get_if<Blob>(&values[column])) {
      return blob->bytes;
    }
    const auto* text = std::get_if<std::string>(&values[column]);
    return text != nullptr ? *text : "";
  }

  std::vector<Value> values;
};

using Rows = std::vector<Row>;

class Sql {
 public:
  virtual ~Sql() = default;

  // Runs one statement, in which ?1, ?2 and so on stand for `arguments`.
  // Statements are cached by their text, which must never hold a user's words.
  virtual absl::StatusOr<Rows> Query(const std::string& statement,
                                     const std::vector<Value>& arguments) = 0;

  absl::Status Run(const std::string& statement,
                   const std::vector<Value>& arguments = {}) {
    return Query(statement, arguments).status();
  }

  // The first column of the first row; 0 if there is none.
  absl::StatusOr<int64_t> Number(const std::string& statement,
                                 const std::vector<Value>& arguments = {}) {
    const absl::StatusOr<Rows> rows = Query(statement, arguments);
    if (!rows.ok()) return rows.status();
    return rows->empty() ? 0 : rows->front().Long(0);
  }
};

}  // namespace botarena::server
