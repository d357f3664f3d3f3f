#include "client/admin/roster_columns.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "sdk/base/unicode/labels.h"

namespace botarena::client {

void RosterColumns::Add(const std::string& heading) {
  std::string folded = FoldLabel(heading);
  if (std::ranges::count(folded_, folded) > 0) return;
  headings_.push_back(heading);
  folded_.push_back(std::move(folded));
}

void RosterColumns::Add(const v1::RosterEntry& entry) {
  for (const v1::RosterEntry::Row& row : entry.rows()) {
    for (const v1::RosterEntry::Cell& cell : row.cells()) Add(cell.heading());
  }
}

std::vector<Cell> RosterColumns::CellsOf(const v1::RosterEntry& entry) const {
  std::vector<std::vector<std::string>> columns(folded_.size());
  for (const v1::RosterEntry::Row& row : entry.rows()) {
    for (const v1::RosterEntry::Cell& cell : row.cells()) {
      const size_t column =
          std::ranges::find(folded_, FoldLabel(cell.heading())) -
          folded_.begin();
      if (column < columns.size()) columns[column].push_back(cell.text());
    }
  }
  std::vector<Cell> cells;
  for (std::vector<std::string>& texts : columns) {
    if (!texts.empty() &&
        std::ranges::count(texts, texts[0]) == std::ssize(texts))
      texts.resize(1);
    cells.push_back(Cell::Text(absl::StrJoin(texts, " / ")));
  }
  return cells;
}

}  // namespace botarena::client
