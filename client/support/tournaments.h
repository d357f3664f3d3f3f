// Tournaments in words.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "botarena/v1/events.pb.h"

namespace botarena::client {

// Such as "double-knockout".
std::string FormatName(v1::Tournament::Format format);
absl::StatusOr<v1::Tournament::Format> ParseFormat(const std::string& name);

// "ada (1) 4 : bob (8) 0", with each one's seeding and points.
std::string DescribeHeat(const v1::Tournament::Heat& heat);
// One line on its terms, and how far it has come.
std::string DescribeTournament(const v1::Tournament& tournament);
// Its heats, and its places once it is finished.
void PrintTournament(const v1::Tournament& tournament);

}  // namespace botarena::client
