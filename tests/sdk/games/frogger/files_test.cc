#include "sdk/games/frogger/files.h"

#include <gmock/gmock.h>

#include "tests/support/fixtures.h"

namespace botarena::frogger {
namespace {

using test::ErrorOf;
using test::Must;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

uint64_t HashOfTraffic(const std::string& file) {
  Hasher hasher;
  Must(ReadTraffic(file)).Hash(hasher);
  return hasher.hash();
}

TEST(FroggerFiles, TrafficReadsTheSameHoweverItIsSaved) {
  const uint64_t clean = HashOfTraffic("ab  c\n\nd\ne f\ng\n");
  for (const char* file : {
           "ab  c\n\nd\ne f\ng",
           "ab  c\r\n\r\nd\r\ne f\r\ng\r\n",
           "ab  c\r\rd\re f\rg\r",
           "\uFEFFab  c\n\nd\ne f\ng\n",
           "  ab  c   \n    \n d\ne f \ng  \n",
           "ab  c\n\nd\ne f\ng\n\n  \n\n",
           "é█  🚗\n\n車\n« »\nß\n",
       }) {
    EXPECT_EQ(HashOfTraffic(file), clean) << file;
  }
  EXPECT_NE(HashOfTraffic("ab c\n\nd\ne f\ng\n"), clean);
}

TEST(FroggerFiles, BadTrafficIsRefusedWithTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "the file is empty"},
      {"\n\n \n\n\n", "the file is empty"},
      {"a\nb\nc\nd\ne\nf\n", "line 6: a sixth lane"},
      {"\na\nb\nc\nd\ne\n", "a blank line counts as an empty lane"},
      {"a\nb\nc\n", "line 4: the file ends after 3 lanes"},
      {"a\nbé\tb\nc\nd\ne\n", "line 2, column 3: a tab"},
      {"a\u00A0a\nb\nc\nd\ne\n", "line 1, column 2: U+00A0"},
      {"e\u0301\nb\nc\nd\ne\n", "line 1, column 2: U+0301"},
      {"a\nb\n\xE9\nd\ne\n", "line 3: this is not UTF-8"},
      {"a\n" + std::string(25'000, 'b') + "\nc\nd\ne\n", "the limit is 50000"},
      {std::string(2 << 20, 'a'), "larger than the limit"},
  };
  for (const auto& [file, cause] : cases) {
    EXPECT_THAT(ErrorOf(ReadTraffic(file)), HasSubstr(cause));
  }
}

TEST(FroggerFiles, MovesIgnoreWhiteSpaceAndCase) {
  EXPECT_THAT(Must(ReadHops("\uFEFF ^\tV\r\nv\u00A0<>.\r\n\r\n")),
              ElementsAre(UP, DOWN, DOWN, LEFT, RIGHT, STAY));
}

TEST(FroggerFiles, ABadMoveIsRefusedWithItsPlace) {
  EXPECT_THAT(ErrorOf(ReadHops("^^\n.x")),
              HasSubstr("line 2, column 2: 'x' is not a move"));
}

}  // namespace
}  // namespace botarena::frogger
