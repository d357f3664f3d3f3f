#include "sdk/games/maze/cell_list.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/numbers.h"
#include "sdk/base/text.h"

namespace botarena::maze {
namespace {

constexpr int kWordsPerCell = 6;

struct ListedCell {
  const Word* place = nullptr;
  int x = 0;
  // From the south.
  int y = 0;
  Sides passages = 0;
};

absl::StatusOr<std::vector<ListedCell>> SplitCells(
    const std::vector<Word>& words) {
  std::vector<ListedCell> cells;
  for (auto word = words.begin(); word != words.end(); word += kWordsPerCell) {
    const auto end = std::find_if(word, words.end(), [&](const Word& it) {
      return it.line > word->line;
    });
    if (end - word != kWordsPerCell)
      return word->Error("a cell is six numbers, X Y N E S W");
    std::array<int, kWordsPerCell> numbers;
    for (int i = 0; i < kWordsPerCell; ++i) {
      const int most = i < 2 ? kMaxSide - 1 : 1;
      if (!absl::SimpleAtoi(word[i].text, &numbers[i]) || numbers[i] < 0 ||
          numbers[i] > most) {
        return word[i].Error("expected a number from 0 to ", most, ", not ",
                             Quoted(word[i].text));
      }
    }
    cells.push_back({&*word, numbers[0], numbers[1]});
    for (const Heading heading : kHeadings) {
      if (numbers[2 + heading] == 0) cells.back().passages |= SideOf(heading);
    }
  }
  return cells;
}

}  // namespace

bool IsCellList(const std::vector<Word>& words) {
  return words.size() >= kWordsPerCell &&
         words[kWordsPerCell - 1].line == words[0].line &&
         (words.size() == kWordsPerCell ||
          words[kWordsPerCell].line != words[0].line) &&
         std::all_of(
             &words[2], &words[kWordsPerCell - 1] + 1,
             [](const Word& it) { return it.text == "0" || it.text == "1"; });
}

absl::StatusOr<Maze> ReadCellList(const std::vector<Word>& words) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<ListedCell> cells,
                         SplitCells(words));
  Grid grid(std::ranges::max(cells, {}, &ListedCell::x).x + 1,
            std::ranges::max(cells, {}, &ListedCell::y).y + 1);
  std::vector<const ListedCell*> listed(grid.cells());
  for (const ListedCell& cell : cells) {
    if (std::exchange(listed[grid.CellAt(cell.x, grid.height() - 1 - cell.y)],
                      &cell) != nullptr)
      return cell.place->Error("this cell is listed twice");
  }
  for (int cell = 0; cell < grid.cells(); ++cell) {
    if (listed[cell] != nullptr) continue;
    return Invalid("the cell ", grid.XOf(cell), " ",
                   grid.height() - 1 - grid.YOf(cell), " is missing");
  }
  for (int cell = 0; cell < grid.cells(); ++cell) {
    for (const Heading heading : kHeadings) {
      if ((listed[cell]->passages & SideOf(heading)) == 0) continue;
      const bool is_inside = grid.HasNeighbour(cell, heading);
      if (!is_inside || (listed[grid.Neighbour(cell, heading)]->passages &
                         SideOf(Opposite(heading))) == 0) {
        return listed[cell]->place->Error(
            "this cell opens ", kHeadingNames[heading],
            is_inside ? ", where its neighbour has a wall"
                      : ", out of the maze");
      }
      grid.SetOpen(cell, heading, true);
    }
  }
  return Maze{grid, grid.Centre()};
}

}  // namespace botarena::maze
