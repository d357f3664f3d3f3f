// Early returns for absl::Status and absl::StatusOr.
#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

// Returns the given status from the enclosing function unless it is OK.
#define ARENA_RETURN_IF_ERROR(...)                                 \
  do {                                                             \
    if (absl::Status to_return = (__VA_ARGS__); !to_return.ok()) { \
      return to_return;                                            \
    }                                                              \
  } while (false)

// Moves the value of a StatusOr into `target`, which may be a declaration, or
// returns its error from the enclosing function.
#define ARENA_ASSIGN_OR_RETURN(target, ...) \
  ARENA_ASSIGN_THROUGH(ARENA_JOIN(status_or_, __LINE__), target, __VA_ARGS__)

#define ARENA_ASSIGN_THROUGH(temporary, target, ...)         \
  auto temporary = (__VA_ARGS__);                            \
  if (!temporary.ok()) return std::move(temporary).status(); \
  target = *std::move(temporary)
#define ARENA_JOIN(a, b) ARENA_JOIN_EXPANDED(a, b)
#define ARENA_JOIN_EXPANDED(a, b) a##b

namespace botarena {

// An InvalidArgument error whose message is the pieces joined.
template <typename... Pieces>
absl::Status Invalid(const Pieces&... pieces) {
  return absl::InvalidArgumentError(absl::StrCat(pieces...));
}

// Puts "`context`: " before an error's message.
inline absl::Status WithContext(absl::string_view context,
                                const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(context, ": ", status.message())};
}

template <typename T>
absl::StatusOr<T> WithContext(absl::string_view context,
                              absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return WithContext(context, result.status());
}

}  // namespace botarena
