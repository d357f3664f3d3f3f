// Values in the binary form in which PostgreSQL takes and gives them.
#pragma once

#include <string>
#include <string_view>

#include "server/store/sql.h"

namespace botarena::server {

// The id of a type in PostgreSQL's catalogue.
using PostgresType = unsigned int;

// 0 for NULL, whose type follows from its place in the statement.
PostgresType PostgresTypeOf(const Value& value);

// The bytes of `value`, which lie in it or in `scratch`. Null for NULL.
std::string_view ToPostgres(const Value& value, std::string& scratch);

absl::StatusOr<Value> FromPostgres(PostgresType type, std::string_view bytes);

}  // namespace botarena::server
