#include "client/admin/csv.h"

#include <csv.h>

#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena::client {
namespace {

constexpr size_t kLongestCell = 1000;

struct Table {
  std::vector<CsvRow> rows;
  CsvRow next;
};

void OnCell(void* text, size_t size, void* table) {
  static_cast<Table*>(table)->next.cells.emplace_back(
      absl::string_view(static_cast<const char*>(text), size));
}

void OnRowEnd(int /*terminator*/, void* data) {
  Table& table = *static_cast<Table*>(data);
  table.rows.push_back({table.next.line, std::exchange(table.next.cells, {})});
}

bool CouldBeFormula(absl::string_view text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  return !text.empty() && absl::StrContains("=+-@", text.front());
}

}  // namespace

absl::StatusOr<std::vector<CsvRow>> ParseCsv(
    const std::vector<std::string>& lines, char separator) {
  csv_parser parser = {};
  csv_init(&parser, 0);
  const absl::Cleanup cleanup = [&parser] { csv_free(&parser); };
  csv_set_delim(&parser, separator);
  Table table;
  int row_began = 1;
  for (const std::string& line : lines) {
    ++table.next.line;
    const std::string text = line + "\n";
    const size_t rows_before = table.rows.size();
    csv_parse(&parser, text.data(), text.size(), OnCell, OnRowEnd, &table);
    if (table.rows.size() > rows_before) row_began = table.next.line + 1;
  }
  // Every line was ended, so only an open quote can have left a row unfinished.
  const size_t rows = table.rows.size();
  csv_fini(&parser, OnCell, OnRowEnd, &table);
  if (table.rows.size() > rows) {
    return Invalid("line ", row_began, ": a quotation mark is never closed");
  }
  return std::move(table.rows);
}

std::string TextCell(absl::string_view text) {
  const std::string cell = absl::StrCat(CouldBeFormula(text) ? "'" : "",
                                        Printable(text, kLongestCell));
  // Where decimals have commas, spreadsheets part cells at semicolons, even
  // within these quotes.
  std::string guarded;
  for (size_t i = 0; i < cell.size(); ++i) {
    guarded += cell[i];
    if (cell[i] == ';' && CouldBeFormula(cell.substr(i + 1))) guarded += '\'';
  }
  if (guarded.find_first_of(",;\"") == std::string::npos) return guarded;
  return absl::StrCat("\"", absl::StrReplaceAll(guarded, {{"\"", "\"\""}}),
                      "\"");
}

absl::string_view WithoutGuard(absl::string_view cell) {
  return absl::StartsWith(cell, "'") && CouldBeFormula(cell.substr(1))
             ? cell.substr(1)
             : cell;
}

}  // namespace botarena::client
