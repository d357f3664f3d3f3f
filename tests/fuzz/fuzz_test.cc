// Keeps the fuzz targets working.
#include <gmock/gmock.h>

#include "tests/fuzz/targets.h"
#include "tests/support/fixtures.h"

namespace botarena::test {
namespace {

class Fuzzed : public ::testing::TestWithParam<FuzzTarget> {};

TEST_P(Fuzzed, AcceptsItsSeeds) {
  const std::vector<std::string> seeds = GetParam().seeds();
  ASSERT_FALSE(seeds.empty());
  for (const std::string& seed : seeds) {
    EXPECT_TRUE(GetParam().run(seed)) << testing::PrintToString(seed);
  }
}

INSTANTIATE_TEST_SUITE_P(Parsers, Fuzzed, ::testing::ValuesIn(AllFuzzTargets()),
                         [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace botarena::test
