// Dates, which the store keeps as milliseconds since 1970.
#pragma once

#include <chrono>
#include <cstdint>

#include "google/protobuf/timestamp.pb.h"

namespace botarena::server {

inline int64_t UnixMillis() {
  using std::chrono::milliseconds;
  return std::chrono::duration_cast<milliseconds>(
             std::chrono::system_clock::now().time_since_epoch())
      .count();
}

inline google::protobuf::Timestamp ToTimestamp(int64_t unix_millis) {
  google::protobuf::Timestamp timestamp;
  timestamp.set_seconds(unix_millis / 1000);
  timestamp.set_nanos(static_cast<int>(unix_millis % 1000) * 1'000'000);
  return timestamp;
}

}  // namespace botarena::server
