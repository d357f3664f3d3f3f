// Times as an organiser types them.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace botarena::client {

// Such as 30d, 12h or 45m. The error names `flag`.
absl::StatusOr<absl::Duration> ParseSpan(const char* flag,
                                         const std::string& written);
// Such as "2030-06-01 18:00". Without a zone it is local, and a date alone
// means the end of that day.
absl::StatusOr<absl::Time> ParseMoment(const char* flag,
                                       const std::string& written);

}  // namespace botarena::client
