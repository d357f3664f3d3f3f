#include "sdk/base/clock.h"

#include <gmock/gmock.h>

#include "tests/support/fixtures.h"

namespace botarena {
namespace {

using test::Must;

TEST(Clock, ReadsAsPeopleTypeIt) {
  EXPECT_EQ(FormatClock(Must(ParseClock("10s,1s,50ms,1s"))), "10s,1s,50ms,1s");
  EXPECT_EQ(FormatClock(Must(ParseClock(" 1M, 1.5 S,50 ms ,0"))),
            "1m,1.5s,50ms,0");
  EXPECT_TRUE(IsOff(Must(ParseClock("Off"))));
}

TEST(Clock, RefusesWhatItCannotMean) {
  for (const char* spec :
       {"", "1s,1s,1s", "1s,1s,1s,1s,1s", "10,1,50,1", "1s,1s,0,1s",
        "1s,1s,-1s,1s", "1s,1s,1h,1s", "1s,1s,1s,inf"}) {
    EXPECT_FALSE(ParseClock(spec).ok()) << spec;
  }
}

}  // namespace
}  // namespace botarena
