// Keeps what a bot printed by mistake, which may be anything, from the public.
#pragma once

#include <vector>

#include "botarena/v1/record.pb.h"

namespace botarena::server {

// Takes the quoted line out of each illegal move's reason, and out of the move.
// The whole reason goes to `logs`, which only the seat's owner can read.
void HideStrayLines(v1::Record& record, std::vector<v1::LogEntry>& logs);

}  // namespace botarena::server
