// What the calls that list things a page at a time share.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "sdk/base/status.h"

namespace botarena::server {

// For a request's `limit`, which is 0 if it gives none. `items` is a plural.
inline absl::StatusOr<int> PageSize(int limit, const char* items) {
  constexpr int kUsual = 20;
  constexpr int kLargest = 1000;
  if (limit < 0 || limit > kLargest) {
    return Invalid("a page holds up to ", kLargest, " ", items);
  }
  return limit == 0 ? kUsual : limit;
}

// The id at which the page before ended, or `start` if `token` is empty.
inline absl::StatusOr<int64_t> ReadPageToken(const std::string& token,
                                             int64_t start) {
  int64_t id = start;
  if (token.empty() || absl::SimpleAtoi(token, &id)) return id;
  return Invalid("that page token is not from this server");
}

}  // namespace botarena::server
