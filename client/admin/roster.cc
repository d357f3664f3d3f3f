#include "client/admin/roster.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "client/admin/csv.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/base/unicode/labels.h"

namespace botarena::client {
namespace {

using Rows = std::vector<CsvRow>;

// What people call a column of entrants.
constexpr std::array kUsualHeadings = {
    "label",       "account",   "team",     "teamname", "name",
    "fullname",    "firstname", "lastname", "surname",  "student",
    "studentname", "studentid", "entrant",  "player",   "participant",
    "user",        "username",  "login",    "email",    "emailaddress"};
// Those of them that many people share, and those that name a team.
constexpr std::array kPartialHeadings = {"firstname", "lastname", "surname"};
constexpr std::array kTeamHeadings = {"team", "teamname", "group"};
constexpr size_t kMostColumns = 200;

// The headings are looked for in this many rows, below any title.
constexpr size_t kTopRows = 6;

// What spreadsheets call a row of sums.
constexpr std::array kTotalNames = {"total", "totals", "grandtotal"};

struct LabelCells {
  // The headings, if there are any, are in the row before.
  size_t first_row = 0;
  std::vector<size_t> columns;
};

std::string CleanCell(absl::string_view cell) {
  std::string text = absl::StrReplaceAll(
      cell, {{"\u00A0", " "}, {"\u200B", ""}, {"\t", " "}, {"\n", " "}});
  absl::RemoveExtraAsciiWhitespace(&text);
  return std::string(WithoutFormulaGuard(text));
}

// "E-mail address" and "email_address" are one heading.
std::string HeadingKey(std::string heading) {
  std::erase_if(heading, [](char c) { return absl::StrContains(" -_:.", c); });
  return FoldLabel(heading);
}

bool IsUsualHeading(const std::string& cell) {
  const std::string key = HeadingKey(cell);
  return std::ranges::any_of(kUsualHeadings, [&](const std::string& usual) {
    return key == usual || key == usual + "s";
  });
}

std::vector<size_t> FilledColumns(const CsvRow& row) {
  std::vector<size_t> columns;
  for (size_t i = 0; i < row.cells.size(); ++i) {
    if (!row.cells[i].empty()) columns.push_back(i);
  }
  return columns;
}

// Parses with the separator that splits the most rows, or with the one that
// Excel names in a first line of "sep=".
absl::StatusOr<Rows> SplitCells(std::vector<std::string> lines) {
  std::string separators = ",;\t";
  if (!lines.empty() && lines[0].size() == 5 && lines[0].starts_with("sep=")) {
    separators = std::exchange(lines[0], "").substr(4);
  }
  absl::StatusOr<Rows> best;
  std::optional<int64_t> most_split_rows;
  for (const char separator : separators) {
    absl::StatusOr<Rows> rows = ParseCsv(lines, separator);
    const int64_t split_rows =
        !rows.ok() ? -1 : std::ranges::count_if(*rows, [](const CsvRow& row) {
          return row.cells.size() > 1;
        });
    // In a tie a comma is the likelier to be part of a name.
    if (split_rows > most_split_rows ||
        (split_rows > 0 && split_rows == most_split_rows)) {
      best = std::move(rows);
      most_split_rows = split_rows;
    }
  }
  return best;
}

// The rows that are not empty, with their cells cleaned.
absl::StatusOr<Rows> ReadRows(absl::string_view file, bool whole_lines) {
  if (absl::StartsWith(file, "PK\3\4")) {
    return Invalid("this is a spreadsheet's own format; save it as CSV");
  }
  ARENA_ASSIGN_OR_RETURN(const auto lines, SplitLines(file));
  Rows rows;
  if (whole_lines) {
    int number = 0;
    for (const std::string& line : lines) rows.push_back({++number, {line}});
  } else {
    ARENA_ASSIGN_OR_RETURN(rows, SplitCells(lines));
  }
  for (CsvRow& row : rows) {
    for (std::string& cell : row.cells) cell = CleanCell(cell);
  }
  std::erase_if(rows,
                [](const auto& row) { return FilledColumns(row).empty(); });
  return rows;
}

std::string ListCells(const CsvRow& row) {
  std::vector<std::string> cells;
  for (const size_t i : FilledColumns(row)) {
    cells.push_back(Quoted(row.cells[i]));
  }
  return absl::StrJoin(cells, ", ");
}

// Text that was copied from a chat or a README may keep Markdown's fences.
bool IsFence(const CsvRow& row) { return row.cells[0].starts_with("```"); }

// Such as "Total", "Total: 30" or "Grand total,,30".
bool IsTotal(const CsvRow& row) {
  const std::string& first = row.cells[FilledColumns(row)[0]];
  const std::string name = HeadingKey(first.substr(0, first.find(':')));
  return std::ranges::count(kTotalNames, name) > 0;
}

// Canvas puts it under the headings of a gradebook.
bool IsPointsPossible(const CsvRow& row) {
  return HeadingKey(row.cells[0]) == "pointspossible";
}

// Removes the fences, and a total at the end. Returns a remark on each.
std::vector<std::string> DropFencesAndTotal(Rows& rows) {
  std::vector<std::string> remarks;
  for (const CsvRow& row : rows) {
    if (!IsFence(row)) continue;
    remarks.push_back(
        absl::StrCat("line ", row.line, " is taken for a Markdown fence"));
  }
  std::erase_if(rows, IsFence);
  if (const auto points = std::ranges::find_if(rows, IsPointsPossible);
      points != rows.end()) {
    remarks.push_back(
        absl::StrCat("line ", points->line,
                     " is taken for no entrant: ", ListCells(*points)));
    rows.erase(points);
  }
  if (rows.size() > 1 && IsTotal(rows.back())) {
    remarks.push_back(
        absl::StrCat("line ", rows.back().line,
                     " is taken for a total: ", ListCells(rows.back())));
    rows.pop_back();
  }
  for (const CsvRow& row : rows) {
    if (!IsTotal(row)) continue;
    remarks.push_back(
        absl::StrCat("line ", row.line,
                     " looks like a total, but is kept as it is not last"));
  }
  return remarks;
}

// The first row of the table proper: the widest of the top rows.
size_t FindTopRow(const Rows& rows) {
  const auto top = std::span(rows).first(std::min(rows.size(), kTopRows));
  const auto widest = std::ranges::max_element(
      top, {}, [](const CsvRow& row) { return FilledColumns(row).size(); });
  const size_t width = FilledColumns(*widest).size();
  for (size_t i = 0; i < top.size(); ++i) {
    // In a bare list, only a gap tells a title from a first entry.
    const bool stands_out =
        i == 0 || top[i].line > top[i - 1].line + 1 ||
        FilledColumns(top[i]).size() > FilledColumns(top[i - 1]).size();
    if (stands_out && std::ranges::any_of(top[i].cells, IsUsualHeading) &&
        FilledColumns(top[i]).size() >= std::min<size_t>(width, 2)) {
      return i;
    }
  }
  return widest - top.begin();
}

absl::StatusOr<LabelCells> FindNamedColumns(
    const Rows& rows, const std::vector<std::string>& names) {
  const size_t top = FindTopRow(rows);
  const std::vector<std::string>& headings = rows[top].cells;
  bool has_headings = std::ranges::any_of(headings, IsUsualHeading);
  LabelCells label_cells;
  for (const std::string& name : names) {
    size_t number = 0;
    const auto heading =
        std::ranges::find(headings, HeadingKey(name), HeadingKey);
    if (absl::SimpleAtoi(name, &number) && number >= 1) {
      label_cells.columns.push_back(number - 1);
    } else if (heading != headings.end()) {
      label_cells.columns.push_back(heading - headings.begin());
      has_headings = true;
    } else {
      return Invalid("line ", rows[top].line, " has no heading ", Quoted(name),
                     "; choose from ", ListCells(rows[top]));
    }
  }
  label_cells.first_row = has_headings ? top + 1 : 0;
  return label_cells;
}

// As in "Name;Vorname", where "Name" is only a part of one.
bool HoldsPartOfAName(const std::vector<std::string>& headings, size_t column) {
  const std::string key = HeadingKey(headings[column]);
  return std::ranges::count(kPartialHeadings, key) > 0 ||
         (key == "name" &&
          std::ranges::count_if(headings, [](const std::string& it) {
            return absl::StrContains(HeadingKey(it), "nam");
          }) > 1);
}

std::string CellAt(const CsvRow& row, size_t column) {
  return column < row.cells.size() ? row.cells[column] : "";
}

// Names the columns that tell all rows from `first_row` on apart.
std::string SuggestColumns(const Rows& rows, size_t first_row) {
  std::vector<std::string> names;
  for (size_t column = 0;
       first_row > 0 && column < rows[first_row - 1].cells.size(); ++column) {
    std::set<std::string> texts = {""};
    for (const CsvRow& row : std::span(rows).subspan(first_row))
      texts.insert(FoldLabel(CellAt(row, column)));
    if (texts.size() > rows.size() - first_row)
      names.push_back(Quoted(rows[first_row - 1].cells[column]));
  }
  return names.empty() ? ""
                       : absl::StrCat(". Every row has its own text under ",
                                      absl::StrJoin(names, " and under "));
}

absl::StatusOr<LabelCells> FindOnlyColumn(const Rows& rows) {
  const size_t top = FindTopRow(rows);
  const std::vector<std::string>& cells = rows[top].cells;
  std::vector<size_t> likely;
  for (const size_t column : FilledColumns(rows[top])) {
    if (HeadingKey(cells[column]) == "label")
      return LabelCells{top + 1, {column}};
    if (IsUsualHeading(cells[column])) likely.push_back(column);
  }
  const bool is_table = FilledColumns(rows[top]).size() > 1;
  if (likely.size() == 1 && is_table && !HoldsPartOfAName(cells, likely[0]))
    return LabelCells{top + 1, likely};

  const auto wide = std::ranges::find_if(
      rows, [](const CsvRow& row) { return FilledColumns(row).size() > 1; });
  if (wide == rows.end()) {
    return LabelCells{likely.empty() ? 0 : top + 1, FilledColumns(rows[top])};
  }
  const CsvRow& shown = is_table ? rows[top] : *wide;
  return Invalid("line ", shown.line, " has the columns ", ListCells(shown),
                 "; say which holds the labels with --column HEADING or "
                 "--column NUMBER, or give --team or --whole-lines",
                 SuggestColumns(rows, is_table ? top + 1 : 0));
}

// By column. One that is not to be kept has none, and a bare list has none at
// all.
std::vector<std::string> HeadingsToKeep(const Rows& rows, size_t first_row) {
  std::set<size_t> filled;
  for (const CsvRow& row : std::span(rows).subspan(first_row)) {
    for (const size_t column : FilledColumns(row)) filled.insert(column);
  }
  std::vector<std::string> headings(filled.size() > 1 ? *filled.rbegin() + 1
                                                      : 0);
  std::set<std::string> taken = {""};
  for (size_t column = 0; column < headings.size(); ++column) {
    std::string heading =
        first_row > 0 ? CellAt(rows[first_row - 1], column) : "";
    if (FoldLabel(heading) == "label" || FoldLabel(heading) == "token" ||
        (heading.empty() && !filled.contains(column)))
      continue;
    if (!taken.insert(FoldLabel(heading)).second)
      absl::StrAppend(&heading, heading.empty() ? "" : ", ", "column ",
                      column + 1);
    headings[column] = std::move(heading);
  }
  return headings;
}

bool IsSameRow(const CsvRow& one, const CsvRow& other) {
  for (size_t i = 0; i < std::max(one.cells.size(), other.cells.size()); ++i) {
    if (FoldLabel(CellAt(one, i)) != FoldLabel(CellAt(other, i))) return false;
  }
  return true;
}

absl::StatusOr<Roster> CollectAccounts(const Rows& rows,
                                       const LabelCells& label_cells,
                                       bool is_teams) {
  const std::vector<std::string> headings =
      HeadingsToKeep(rows, label_cells.first_row);
  if (headings.size() > kMostColumns)
    return Invalid("a roster has up to ", kMostColumns, " columns");
  Roster roster;
  // By folded label: the account's index, and its first row.
  std::map<std::string, std::pair<size_t, const CsvRow*>> accounts;
  for (size_t i = 0; i < rows.size(); ++i) {
    const CsvRow& row = rows[i];
    const auto remark = [&](const auto&... words) {
      roster.remarks.push_back(absl::StrCat("line ", row.line, words...));
    };
    std::string label;
    for (const size_t column : label_cells.columns)
      label = CleanCell(absl::StrCat(label, " ", CellAt(row, column)));
    if (i < label_cells.first_row || label.empty()) {
      remark(i < label_cells.first_row ? " is taken for a heading: "
                                       : " has no label: ",
             ListCells(row));
      continue;
    }
    const auto [account, is_new] =
        accounts.try_emplace(FoldLabel(label), roster.labels.size(), &row);
    const auto [index, first] = account->second;
    if (is_new) {
      roster.labels.push_back(label);
      if (!headings.empty()) roster.entries.emplace_back();
    } else if (IsSameRow(row, *first)) {
      remark(" shares the account ", Quoted(label), " with line ", first->line);
      continue;
    } else if (!is_teams) {
      return Invalid("lines ", first->line, " and ", row.line,
                     " differ, but would share the account ", Quoted(label),
                     "; give a --column that tells them apart or, if they are "
                     "a team, --team HEADING",
                     SuggestColumns(rows, label_cells.first_row));
    }
    if (headings.empty()) continue;
    v1::RosterEntry::Row& person = *roster.entries[index].add_rows();
    for (size_t column = 0; column < headings.size(); ++column) {
      if (headings[column].empty()) continue;
      v1::RosterEntry::Cell& cell = *person.add_cells();
      cell.set_heading(headings[column]);
      cell.set_text(CellAt(row, column));
    }
  }
  return roster;
}

}  // namespace

absl::StatusOr<Roster> ReadRoster(absl::string_view file,
                                  const RosterLayout& layout) {
  ARENA_ASSIGN_OR_RETURN(Rows rows, ReadRows(file, layout.whole_lines));
  std::vector<std::string> dropped;
  if (!layout.whole_lines) dropped = DropFencesAndTotal(rows);
  if (rows.empty()) return Invalid("the roster is empty");
  LabelCells label_cells = {.columns = {0}};
  if (!layout.whole_lines) {
    ARENA_ASSIGN_OR_RETURN(label_cells,
                           layout.columns.empty()
                               ? FindOnlyColumn(rows)
                               : FindNamedColumns(rows, layout.columns));
  }
  const bool is_teams =
      layout.is_teams ||
      (layout.columns.size() == 1 &&
       std::ranges::count(kTeamHeadings, HeadingKey(layout.columns[0])) > 0);
  ARENA_ASSIGN_OR_RETURN(Roster roster,
                         CollectAccounts(rows, label_cells, is_teams));
  if (roster.labels.empty()) return Invalid("the roster has no labels");
  roster.remarks.insert(roster.remarks.end(), dropped.begin(), dropped.end());
  return roster;
}

}  // namespace botarena::client
