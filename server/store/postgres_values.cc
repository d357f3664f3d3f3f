#include "server/store/postgres_values.h"

#include <utf8.h>

#include "absl/strings/str_replace.h"

namespace botarena::server {
namespace {

constexpr PostgresType kBool = 16;
constexpr PostgresType kBytea = 17;
constexpr PostgresType kInt8 = 20;
constexpr PostgresType kInt2 = 21;
constexpr PostgresType kInt4 = 23;
constexpr PostgresType kText = 25;
constexpr PostgresType kNumeric = 1700;

// Signed, with the highest byte first.
int64_t ReadInteger(std::string_view bytes) {
  uint64_t bits = (bytes[0] & 0x80) != 0 ? ~uint64_t{0} : 0;
  for (const char byte : bytes) bits = bits << 8 | static_cast<uint8_t>(byte);
  return static_cast<int64_t>(bits);
}

// The whole part of a NUMERIC, which is the type of a SUM. Four words of two
// bytes come before its digits, which are in base 10,000.
absl::StatusOr<Value> ReadNumeric(std::string_view bytes) {
  const auto word = [bytes](int64_t index) {
    return ReadInteger(bytes.substr(2 * index, 2));
  };
  const int64_t digits = word(0);
  const int64_t highest_power = word(1);
  const int64_t sign = word(2) == 0 ? 1 : -1;
  int64_t number = 0;
  for (int64_t i = 0; i <= highest_power; ++i) {
    const int64_t digit = i < digits ? word(4 + i) : 0;
    if (__builtin_mul_overflow(number, 10'000, &number) ||
        __builtin_add_overflow(number, sign * digit, &number)) {
      return absl::InternalError("database: integer overflow");
    }
  }
  return number;
}

}  // namespace

PostgresType PostgresTypeOf(const Value& value) {
  if (std::holds_alternative<int64_t>(value)) return kInt8;
  if (std::holds_alternative<std::string>(value)) return kText;
  return std::holds_alternative<Blob>(value) ? kBytea : 0;
}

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

absl::StatusOr<Value> FromPostgres(PostgresType type, std::string_view bytes) {
  switch (type) {
    case kBool:
    case kInt2:
    case kInt4:
    case kInt8:
      return ReadInteger(bytes);
    case kNumeric:
      return ReadNumeric(bytes);
    case kBytea:
      return Blob{std::string(bytes)};
    default:
      return std::string(bytes);
  }
}

}  // namespace botarena::server
