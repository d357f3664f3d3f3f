// A connection to a database, without regard to which kind.
//
// A statement is written once, in what SQLite and PostgreSQL share:
// - Numbers are whole and have 64 bits. PostgreSQL widens a SUM, so cast it to
//   BIGINT. A condition is no number, but can be read as one, or as a bool.
// - Text is ordered by its bytes. PostgreSQL stores U+FFFD for a NUL or for
//   broken UTF-8, so exact bytes go in a Blob, and a Blob only in a BLOB
//   column.
// - Ids rise, but with gaps. Rows have no order without ORDER BY, and the two
//   sort NULL to opposite ends.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "google/protobuf/message_lite.h"
#include "sdk/base/status.h"

namespace botarena::server {

struct Blob {
  std::string bytes;
};

using Value = std::variant<std::monostate, int64_t, std::string, Blob>;

using Row = std::vector<Value>;
using Rows = std::vector<Row>;

// Moves a column's value into `target`, which is text, a Blob, a message that
// was stored as one, or a number, bool or enum. False if it is of another type.
template <typename T>
bool TakeColumn(Value& value, T& target) {
  if constexpr (std::is_base_of_v<google::protobuf::MessageLite, T>) {
    const Blob* blob = std::get_if<Blob>(&value);
    return blob != nullptr && target.ParseFromString(blob->bytes);
  } else {
    auto* held =
        std::get_if<std::conditional_t<std::is_class_v<T>, T, int64_t>>(&value);
    if (held != nullptr) target = static_cast<T>(std::move(*held));
    return held != nullptr;
  }
}

// Only an optional takes NULL.
template <typename T>
bool TakeColumn(Value& value, std::optional<T>& target) {
  return std::holds_alternative<std::monostate>(value) ||
         TakeColumn(value, target.emplace());
}

inline absl::Status DamagedRow() {
  return absl::DataLossError(
      "the database is damaged (a stored value cannot be read); restore it "
      "from a backup");
}

// For statements that take several rows, and so spare round trips.
// "(?1, ?2), (?3, ?4)" for four values in two columns.
inline std::string Placeholders(size_t values, size_t columns) {
  std::string text = "(?1";
  for (size_t i = 1; i < values; ++i) {
    absl::StrAppend(&text, i % columns == 0 ? "), (?" : ", ?", i + 1);
  }
  return text + ")";
}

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

  // Each row as a tuple. A column that TakeColumn refuses is an error.
  template <typename... Columns>
  absl::StatusOr<std::vector<std::tuple<Columns...>>> Select(
      const std::string& statement, const std::vector<Value>& arguments = {}) {
    return Convert<std::tuple<Columns...>>(
        statement, arguments, [](Row& row, auto& tuple) {
          return std::apply(
              [&row](auto&... targets) { return TakeRow(row, targets...); },
              tuple);
        });
  }

  // Each row as a struct, whose `members` take the columns in order.
  template <typename Struct, typename... Columns>
  absl::StatusOr<std::vector<Struct>> SelectInto(
      const std::string& statement, const std::vector<Value>& arguments,
      Columns Struct::*... members) {
    return Convert<Struct>(statement, arguments, [=](Row& row, Struct& target) {
      return TakeRow(row, target.*members...);
    });
  }

  // The only column of each row.
  template <typename Column>
  absl::StatusOr<std::vector<Column>> SelectColumn(
      const std::string& statement, const std::vector<Value>& arguments = {}) {
    return Convert<Column>(statement, arguments, [](Row& row, Column& target) {
      return TakeRow(row, target);
    });
  }

  // The only column of the first row. Empty if there is no row, or it is NULL.
  template <typename Column>
  absl::StatusOr<std::optional<Column>> SelectValue(
      const std::string& statement, const std::vector<Value>& arguments = {}) {
    ARENA_ASSIGN_OR_RETURN(
        auto values, SelectColumn<std::optional<Column>>(statement, arguments));
    return values.empty() ? std::nullopt : std::move(values[0]);
  }

  // The same for a count, sum or id, with 0 for none.
  absl::StatusOr<int64_t> Number(const std::string& statement,
                                 const std::vector<Value>& arguments = {}) {
    ARENA_ASSIGN_OR_RETURN(const auto number,
                           SelectValue<int64_t>(statement, arguments));
    return number.value_or(0);
  }

 private:
  template <typename... Columns>
  static bool TakeRow(Row& row, Columns&... targets) {
    auto value = row.begin();
    return row.size() == sizeof...(targets) &&
           (TakeColumn(*value++, targets) && ...);
  }

  template <typename Typed>
  absl::StatusOr<std::vector<Typed>> Convert(
      const std::string& statement, const std::vector<Value>& arguments,
      auto take) {
    ARENA_ASSIGN_OR_RETURN(Rows rows, Query(statement, arguments));
    std::vector<Typed> typed(rows.size());
    for (size_t i = 0; i < rows.size(); ++i) {
      if (!take(rows[i], typed[i])) return DamagedRow();
    }
    return typed;
  }
};

}  // namespace botarena::server
