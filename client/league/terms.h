// Holds a league's later runs to the terms of its first.
#pragma once

#include <string>
#include <vector>

#include "client/league/league.h"
#include "client/support/series.h"

namespace botarena::client {

// Prepares `series` under the league's terms, or gives a new league those of
// the series. Refuses flags that differ from them. `bots` are as in
// Series::Prepare.
absl::Status PrepareUnderTerms(League& league, Series& series,
                               const std::vector<std::string>& bots);

}  // namespace botarena::client
