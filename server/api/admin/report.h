// Answers to the organiser, in sentences.
#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "botarena/v1/admin.pb.h"

namespace botarena::server {

v1::Report ReportOf(const auto&... words) {
  v1::Report report;
  report.add_lines(absl::StrCat(words...));
  return report;
}

// `time` is in milliseconds since 1970.
inline std::string DescribeDate(int64_t time) {
  return absl::FormatTime("%Y-%m-%d %H:%M:%S UTC", absl::FromUnixMillis(time),
                          absl::UTCTimeZone());
}

}  // namespace botarena::server
