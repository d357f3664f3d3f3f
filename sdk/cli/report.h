// Results in words. All of it is safe to print on a terminal.
#pragma once

#include <string>

#include "botarena/v1/match.pb.h"

namespace botarena {

// "finished with 268", or "lost at frame 9 (the frog was squished ...)".
std::string DescribeSeat(const v1::Match& match, int seat);

// "crossings 215, corners 0"; empty if there are none.
std::string DescribeDetails(const v1::SeatResult& seat);

// "100% of par 268 (optimal)"; empty if the match has no par.
std::string DescribePar(const v1::Match& match);

// One line for the whole match, with the seats by rank.
std::string DescribeMatch(const v1::Match& match);

}  // namespace botarena
