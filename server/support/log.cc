#include "server/support/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include "absl/strings/str_split.h"
#include "sdk/base/text.h"

namespace botarena::server {
namespace {

constexpr size_t kLongestLine = 2000;

spdlog::logger& Logger() {
  static spdlog::logger logger = [] {
    spdlog::logger made(
        "arena", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
    made.set_pattern("%Y-%m-%d %T.%e%z %^%-7l%$ %v");
    return made;
  }();
  return logger;
}

spdlog::level::level_enum LevelOf(Severity severity) {
  return static_cast<spdlog::level::level_enum>(spdlog::level::debug +
                                                static_cast<int>(severity));
}

}  // namespace

void SetLogThreshold(Severity severity) {
  Logger().set_level(LevelOf(severity));
}

void WriteLog(Severity severity, absl::string_view message) {
  if (!Logger().should_log(LevelOf(severity))) return;
  const std::string line = Printable(message, kLongestLine);
  Logger().log(LevelOf(severity), spdlog::string_view_t(line));
}

void LogLines(Severity severity, absl::string_view source,
              absl::string_view log) {
  for (const absl::string_view line :
       absl::StrSplit(log, '\n', absl::SkipEmpty())) {
    Log(severity, source, " | ", line);
  }
}

void LogIfFailed(absl::string_view action, const absl::Status& status) {
  if (!status.ok()) Log(Severity::kError, action, ": ", status.message());
}

}  // namespace botarena::server
