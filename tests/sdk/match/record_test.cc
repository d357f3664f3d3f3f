#include <gmock/gmock.h>

#include "sdk/base/random.h"
#include "sdk/match/par.h"
#include "sdk/match/record_file.h"
#include "sdk/match/replay.h"
#include "tests/support/fixtures.h"

namespace botarena {
namespace {

using test::ErrorOf;
using test::Must;
using ::testing::HasSubstr;

v1::Record OptimalRun(const std::string& file) {
  const Level level = Must(test::LevelFromText(
      "frogger", test::Slurp(test::DataPath("frogger/" + file))));
  return Must(ComputePar(level, PlayersOf(*level.game))).record;
}

TEST(Record, ThreeThousandFramesWithTheirLevelAndAnyThinkTimesFitIn16Kb) {
  v1::Record record = OptimalRun("traffic-3000-gap2.txt");
  Random random(1);
  for (uint32_t& think_us : *record.mutable_seats(0)->mutable_think_us())
    think_us = random.Below(200'000);
  EXPECT_LE(EncodeRecord(record).size(), 16'000);
}

TEST(Record, ANewerFormatOrRulesVersionIsNamed) {
  v1::Record record = OptimalRun("traffic-60-gap3.txt");
  std::string bytes = EncodeRecord(record);
  bytes[8] = 2;
  EXPECT_THAT(ErrorOf(DecodeRecord(bytes)),
              HasSubstr("in format 2, and this release reads only format 1"));
  record.set_rules_version(7);
  EXPECT_THAT(ErrorOf(Replay::Open(record)),
              HasSubstr("version 7 of the frogger rules"));
}

TEST(Record, NoCutOrChangedByteGoesUnnoticed) {
  const v1::Record record = OptimalRun("traffic-60-gap3.txt");
  const std::string bytes = EncodeRecord(record);
  for (size_t i = 0; i < bytes.size(); ++i) {
    EXPECT_FALSE(DecodeRecord(bytes.substr(0, i)).ok()) << i;
    std::string changed = bytes;
    changed[i] = static_cast<char>(~changed[i]);
    EXPECT_FALSE(DecodeRecord(changed).ok()) << i;
  }
}

TEST(Record, AMoveOrScoreThatDoesNotFitTheHashIsRefused) {
  const v1::Record record = OptimalRun("traffic-60-gap3.txt");
  v1::Record moved = record;
  moved.mutable_seats(0)->mutable_moves(0)->mutable_frogger()->set_hop(
      v1::frogger::DOWN);
  EXPECT_THAT(ErrorOf(Replay::Open(moved)),
              HasSubstr("do not lead to its recorded result"));
  v1::Record boasting = record;
  boasting.mutable_seats(0)->mutable_result()->set_score(11);
  EXPECT_FALSE(Replay::Open(boasting).ok());
}

}  // namespace
}  // namespace botarena
