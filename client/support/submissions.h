// Follows an upload, and puts its progress in words that are safe to print.
#pragma once

#include <string>
#include <vector>

#include "sdk/cpp/client.h"

namespace botarena::client {

bool AwaitsBuild(const v1::Submission& submission);

// As StateName, but tells a trial from a build.
std::string DescribeState(const v1::Submission& submission);
// A sentence on when `entry` enters the closing round, and why it was chosen.
std::string DescribeEntry(const v1::Submission& entry,
                          const v1::Ladder& ladder);

// Keeps `submission` up to date until it is rated, has failed, is held up,
// or Ctrl-C is pressed. Unless `quiet`, prints its build and each match.
absl::Status FollowSubmission(const Client& client, const v1::Ladder& ladder,
                              bool quiet, v1::Submission& submission);

// One line, with its rank and rating if it has any.
std::string DescribeProgress(const v1::Submission& submission,
                             const v1::Ladder& ladder);

std::vector<std::string> BuildLogLines(const v1::Submission& submission);

// For a Table.
std::vector<std::string> SubmissionHeadings();
std::vector<std::string> SubmissionRow(const v1::Submission& submission,
                                       v1::Scale scale);

}  // namespace botarena::client
