// Tables as spreadsheets read and write them.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace botarena::client {

struct CsvRow {
  // The line on which the row ends, from 1.
  int line = 0;
  std::vector<std::string> cells;
};

// Empty lines give no row.
absl::StatusOr<std::vector<CsvRow>> ParseCsv(
    const std::vector<std::string>& lines, char separator);

// Someone's text as a cell that neither a spreadsheet nor a terminal acts on.
// What could begin a formula gets an apostrophe before it.
std::string TextCell(absl::string_view text);
// The cell without that apostrophe.
absl::string_view WithoutFormulaGuard(absl::string_view cell);

}  // namespace botarena::client
