#include "client/support/logs.h"

#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/submissions.h"

namespace botarena::client {

void PrintBuildLog(const v1::Submission& submission, bool as_json) {
  if (as_json) return PrintSubmissionJson(submission, /*with_build_log=*/true);
  for (const std::string& line : BuildLogLines(submission)) PrintLine(line);
  if (!submission.build_log().empty()) return;
  Note(AwaitsBuild(submission) ? "it is not built yet"
                               : "the build printed nothing");
}

void PrintMatchLogs(const v1::Logs& logs, bool as_json) {
  if (logs.entries().empty())
    return Note("no bot of yours logged anything in this match");
  const bool several_seats =
      logs.entries(0).seat() != logs.entries().rbegin()->seat();
  for (const v1::LogEntry& entry : logs.entries()) {
    if (as_json) {
      PrintMessageJson(entry);
      continue;
    }
    for (const std::string& line : LogLines(entry, several_seats))
      PrintLine(line);
  }
}

}  // namespace botarena::client
