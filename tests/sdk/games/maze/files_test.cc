#include <gmock/gmock.h>

#include <bit>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "sdk/games/maze/generator.h"
#include "sdk/games/maze/level_file.h"
#include "sdk/games/maze/move_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/mazes.h"

namespace botarena::maze {
namespace {

using test::ErrorOf;
using test::Must;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string kDrawing =
    "o---o---o\n"
    "|     G |\n"
    "o   o   o\n"
    "| S |   |\n"
    "o---o---o\n";

std::string Edited(const std::string& from, const std::string& to) {
  return std::string(kDrawing).replace(kDrawing.rfind(from), from.size(), to);
}

TEST(MazeFiles, BothKindsGiveTheSameWalls) {
  const Maze drawn = Must(ReadMaze(kDrawing));
  EXPECT_EQ(WriteMap(drawn.grid), "6c-11");
  EXPECT_EQ(drawn.grid, Must(ReadMaze("6c-11")).grid);
  EXPECT_THAT(drawn.goals, ElementsAre(1));
}

TEST(MazeFiles, AnUnmarkedGoalIsTheCentre) {
  EXPECT_THAT(Must(ReadMaze(Edited("G", " "))).goals, ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(Must(ReadMaze("000-000-000")).goals, ElementsAre(4));
  EXPECT_THAT(Must(ReadMaze("0000-0000-0000")).goals, ElementsAre(5, 6));
}

TEST(MazeFiles, AMazeReadsTheSameHoweverItIsSaved) {
  for (const std::string& clean : {kDrawing, std::string("6c-11\n")}) {
    for (const std::string& file : {
             "\uFEFF" + absl::StrReplaceAll(clean, {{"\n", "\r\n"}}),
             absl::AsciiStrToUpper(clean),
             absl::AsciiStrToLower(clean),
             "\n" + clean + "\n \n\n",
             "  " + absl::StrReplaceAll(clean, {{"\n", " \t\n\n  "}}),
             absl::StrReplaceAll(clean, {{"o", "+"}, {" ", "\u00A0"}}),
             absl::StrReplaceAll(clean, {{"c-1", "c-\n1"}}),
         }) {
      EXPECT_EQ(Must(ReadMaze(file)), Must(ReadMaze(clean))) << file;
    }
  }
}

TEST(MazeFiles, ABadMazeIsRefusedWithTheLineOrTheCell) {
  for (const auto& [file, error] : std::map<std::string, std::string>{
           {" \n", "the file is empty"},
           {"64-39",
            "column 1: (0,0) opens east, but (1,0) does not open west"},
           {"6c-19",
            "column 5: (1,1) opens west, but (0,1) does not open east"},
           {"7c-11", "(0,0) opens north, out of the maze"},
           {"6c-1", "line 1, column 4: the row y=1 has 1 cell, but the first"},
           {"6c-1z", "line 1, column 5: 'z' is not a hex digit"},
           {std::string(65, '0'), "the limit of 64 by 64"},
           {"o" + std::string(260, '-'), "the limit of 64 by 64"},
           {Edited("| S |   |", "| S |  |"), "line 4: it has 8 characters"},
           {Edited("G |", "G  "), "line 2: it has 7 characters"},
           {Edited("| S", "  S"), "ragged, or open at a side"},
           {Edited("---", "   "),
            "line 5, column 6: the maze is open to the s"},
           {Edited("---", "- -"), "line 5, column 6: expected --- or three"},
           {Edited("o---o---o\n", ""), "line 4: the maze has an odd number"},
           {Edited("G", "S"), "line 2, column 7: the start must be the south"},
           {Edited("G", "?"), "line 2, column 7: expected S, G or a space"},
           {Edited("|   |", "|\t|"), "line 4, column 6: a tab"},
           {"0 0 1 1 1 1\n1 1 1 1 1 1", "the cell 0 1 is missing"},
           {"0 0 1 1 1 1\n0 0 1 1 1 1",
            "line 2, column 1: this cell is listed twice"},
           {"0 0 1 1 1 1\n1 0 1 1 1",
            "line 2, column 1: a cell is six numbers"},
           {"0 0 1 1 1 1\n64 0 1 1 1 1", "from 0 to 63, not \"64\""},
           {"0 0 1 0 1 1\n1 0 1 1 1 1",
            "opens east, where its neighbour has a wall"},
           {"0 0 0 1 1 1", "opens north, out of the maze"},
       }) {
    EXPECT_THAT(ErrorOf(ReadMaze(file)), HasSubstr(error)) << file;
  }
}

TEST(MazeFiles, TheSimulatorsOwnKindsAreRead) {
  for (const char* file : {"0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 1 0 "
                           "0\n2 0 0 1 1 0\n2 1 1 1 0 1\n",
                           "\uFEFF2,1,1,1,0,1\r\n\r\n0,0,0,1,1,1\r\n0,1,1,0,0,"
                           "1\r\n1,0,0,0,1,1\r\n1,1,1,1,0,0\r\n2,0,0,1,1,0",
                           "Final\n.---.---.---.\n|       |   |\n.   .   .   "
                           ".\n|   |       |\n.---.---.---.",
                           "#############\n#       #   #\n#   #   #   #\n#   # "
                           "      #\n#############"}) {
    EXPECT_EQ(WriteMap(Must(ReadMaze(file)).grid), "6c4-139") << file;
  }
}

TEST(MazeFiles, ContestMazesHaveTheirKnownReachableCells) {
  const std::vector<test::ContestMaze> mazes = test::ContestMazes();
  if (mazes.empty()) GTEST_SKIP() << test::kNoOutsideCases;
  for (const test::ContestMaze& contest : mazes) {
    const std::vector<bool> cells =
        Must(ReadMaze(contest.file)).grid.Reachable();
    EXPECT_EQ(std::count(cells.begin(), cells.end(), true),
              contest.reachable_cells);
  }
}

TEST(MazeFiles, MovesAreReadByName) {
  EXPECT_EQ(WriteMoveFile(Must(ReadMoveFile(
                "\uFEFFForward,LEFT\r\n\r\n right; backward guess\n6C-11"))),
            "forward left right backward guess 6c-11");
  EXPECT_THAT(ErrorOf(ReadMoveFile("left\n up")),
              HasSubstr("line 2, column 2: \"up\" is not a move"));
  EXPECT_EQ(ErrorOf(ReadMoveFile("left guess")),
            "line 1, column 6: guess needs a map");
}

TEST(MazeGenerator, MakesAConnectedMazeWithTheLoopsAskedFor) {
  for (const int size : {2, 3, 7, 16, kMaxSide}) {
    for (const int loops : {0, 3, 5000}) {
      const Grid grid = GenerateMaze(size, loops, size + loops);
      EXPECT_THAT(grid.Reachable(), ::testing::Each(true));
      EXPECT_EQ(grid.passages(grid.start()), SideOf(kNorth));
      int ends = 0;
      for (int cell = 0; cell < grid.cells(); ++cell) {
        ends += std::popcount(grid.passages(cell));
      }
      EXPECT_EQ(ends / 2 - (grid.cells() - 1),
                std::min(loops, (size - 1) * (size - 1) - 1));
    }
  }
}

}  // namespace
}  // namespace botarena::maze
