// The server's log, on standard error.
#pragma once

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace botarena::server {

enum class Severity { kDebug, kInfo, kWarning, kError };

// Drops messages below `severity`.
void SetLogThreshold(Severity severity);

// Writes one line. Control characters in `message` are replaced.
void WriteLog(Severity severity, absl::string_view message);

void Log(Severity severity, const auto&... pieces) {
  WriteLog(severity, absl::StrCat(pieces...));
}

// Writes each line of another program's log after "`source` | ".
void LogLines(Severity severity, absl::string_view source,
              absl::string_view log);

// Logs `status` as an error unless it is OK.
void LogIfFailed(absl::string_view action, const absl::Status& status);

}  // namespace botarena::server
