#include "sdk/games/cluclu/files.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "sdk/games/cluclu/generator.h"
#include "tests/support/cluclu_cases.h"
#include "tests/support/fixtures.h"

namespace botarena::cluclu {
namespace {

using test::ErrorOf;
using test::Must;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string Edited(absl::string_view from, absl::string_view to) {
  return absl::StrReplaceAll(test::CluCluExample(), {{from, to}});
}

TEST(CluCluFiles, AStageReadsTheSameHoweverItIsSaved) {
  const std::string clean = test::CluCluExample();
  for (const std::string& file : {
           clean,
           "\uFEFF" + clean,
           "\n\n" + clean + "\n \n",
           clean.substr(0, clean.size() - 1),
           Edited("\n", "\r\n"),
           Edited("\n", "\r"),
           Edited("\n", " \t\n"),
           Edited("\n", "\n    "),
           Edited("\n", "\n\n"),
           Edited(" ", "\u00A0"),
           Edited("O", "o"),
           Edited("size 4 3\nspeed fast\nmap", "Speed\tFAST\nSIZE  4\t3\nMap"),
       }) {
    EXPECT_EQ(WriteStage(Must(ReadStage(file))), clean) << file;
  }
}

TEST(CluCluFiles, ABadStageIsRefusedWithTheLineTheColumnAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {" \n", "line 1, column 1: the file is empty"},
      {"name a\n", "line 2, column 1: the map is missing"},
      {Edited("speed", "sped"), "line 3, column 1: expected name, size, speed"},
      {Edited("fast", "quick"), "line 3, column 7: the speed is slow or fast"},
      {Edited("speed fast\n", ""), "line 3, column 1: a speed line must come"},
      {Edited("map", "size 4 3\nmap"), "line 4, column 1: a second size line"},
      {Edited("4 3", "4"), "line 2, column 6: the size is a width and a"},
      {Edited("4 3", "33 3"), "line 2, column 6: the size is a width and a"},
      {Edited("4 3", "5 3"), "line 5, column 10: the line has 9 characters"},
      {Edited("4 3", "4 4"), "line 12, column 1: the map ends after 7 lines"},
      {Edited("4 3", "4 2"), "line 10, column 1: the map goes on too long"},
      {Edited(" O", "\tO"), "line 8, column 3: a tab has no place"},
      {Edited("O", "é"), "line 8, column 4: U+00E9 has no place"},
      {Edited("O", "$"), "line 8, column 4: '$' is not a cell"},
      {Edited("#. O", "  #..O"), "line 8, column 5: '.' is not a gate"},
      {Edited("+r", " r"), "line 7, column 7: a space is not a corner"},
      {Edited("#. O", "$. O"), "line 8, column 1: the border must be #"},
      {Edited("#. O", "~. O"), "line 8, column 1: a tunnel needs a ~ at the"},
      {Edited(" O", "~O"), "line 8, column 3: a tunnel must be on the left"},
      {Edited("O", "#"), "line 7, column 3: every gate and corner of a solid"},
      {Edited("O", "1"), "line 8, column 4: one start cell 1 too many"},
      {Edited("2#", ".#"), "line 4, column 1: the map has no start cell 2"},
      {Edited("$", " "), "line 4, column 1: the map has no ingot"},
  };
  for (const auto& [file, error] : cases) {
    EXPECT_THAT(ErrorOf(ReadStage(file)), StartsWith(error));
  }
}

TEST(CluCluFiles, TheLargestStageHasLimitsOnIngotsAndRubber) {
  const auto read = [](int ingots, int rubber) {
    Map map(2 * kMaxSide + 1, std::string(2 * kMaxSide + 1, '#'));
    for (int line = 1; line < 2 * kMaxSide; line += 2) {
      for (int column = 1; column < 2 * kMaxSide; ++column) {
        map[line][column] = column % 2 == 1 ? '.'
                            : ingots-- > 0  ? '$'
                            : rubber-- > 0  ? 'r'
                                            : ' ';
      }
    }
    map[1][1] = '1';
    map[1][3] = '2';
    return ErrorOf(ReadStage(WriteStage(Stage("large", false, map))));
  };
  EXPECT_EQ(read(256, 64), "OK");
  EXPECT_THAT(read(257, 64), HasSubstr("one ingot too many; the limit is 256"));
  EXPECT_THAT(read(256, 65), HasSubstr("rubber too many; the limit is 64"));
}

TEST(CluCluFiles, MovesIgnoreSpacesAndCaseAndAShortLineWaits) {
  EXPECT_EQ(
      WritePlan(Must(ReadPlan("\uFEFF\r\n .u D\tl\u00A0R \r\n\r\nr\r\n"))),
      ".UDLR\nR....\n");
}

TEST(CluCluFiles, BadMovesAreRefusedWithTheirPlace) {
  EXPECT_THAT(ErrorOf(ReadPlan("UD\n Lx")),
              StartsWith("line 2, column 3: 'x' is not a move"));
  EXPECT_THAT(ErrorOf(ReadPlan("UD")),
              StartsWith("line 2, column 1: a move file has a line for each"));
  EXPECT_THAT(ErrorOf(ReadPlan("U\nD\n\nL")),
              StartsWith("line 4, column 1: a third line"));
}

TEST(CluCluGenerator, AStageIsValidAndHasWhatTheRecipeAsks) {
  Random random(5);
  for (int seed = 0; seed < 200; ++seed) {
    const StageOptions recipe = {random.Between(1, kMaxGeneratedIngots),
                                 random.Between(0, kMaxGeneratedHoles),
                                 random.Between(0, kMaxGeneratedRubber),
                                 random.Below(2) == 0};
    const std::string file = WriteStage(GenerateStage(recipe, seed));
    const Stage stage = Must(ReadStage(file));
    EXPECT_THAT(file, HasSubstr("size 9 8"));
    EXPECT_EQ(stage.ingots().size(), recipe.ingots);
    EXPECT_EQ(std::ranges::count(file, kHole), recipe.holes);
    EXPECT_EQ(stage.hidden_rubber().size(), recipe.rubber);
    EXPECT_EQ(stage.fast(), recipe.fast);
  }
}

}  // namespace
}  // namespace botarena::cluclu
