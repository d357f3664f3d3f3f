// Prints the logs that a server keeps, for people or as JSON.
#pragma once

#include "botarena/v1/submissions.pb.h"

namespace botarena::client {

void PrintBuildLog(const v1::Submission& submission, bool as_json);
void PrintMatchLogs(const v1::Logs& logs, bool as_json);

}  // namespace botarena::client
