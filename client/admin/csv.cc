#include "client/admin/csv.h"

#include <csv.h>

#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::client {
namespace {

constexpr size_t kLongestCell = 1000;

struct ParseState {
  std::vector<CsvRow> rows;
  CsvRow next;
};

void OnCell(void* text, size_t size, void* state) {
  static_cast<ParseState*>(state)->next.cells.emplace_back(
      absl::string_view(static_cast<const char*>(text), size));
}

void OnRowEnd(int /*terminator*/, void* data) {
  ParseState& state = *static_cast<ParseState*>(data);
  state.rows.push_back({state.next.line, std::exchange(state.next.cells, {})});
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
  ParseState state;
  int row_began = 1;
  for (const std::string& line : lines) {
    ++state.next.line;
    const std::string text = line + "\n";
    const size_t rows_before = state.rows.size();
    csv_parse(&parser, text.data(), text.size(), OnCell, OnRowEnd, &state);
    if (state.rows.size() > rows_before) row_began = state.next.line + 1;
  }
  // Every line was ended, so only an open quote can have left a row unfinished.
  const size_t rows = state.rows.size();
  csv_fini(&parser, OnCell, OnRowEnd, &state);
  if (state.rows.size() > rows) {
    return Invalid("line ", row_began, ": a quotation mark is never closed");
  }
  return std::move(state.rows);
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

absl::string_view WithoutFormulaGuard(absl::string_view cell) {
  return absl::StartsWith(cell, "'") && CouldBeFormula(cell.substr(1))
             ? cell.substr(1)
             : cell;
}

}  // namespace botarena::client
