// Writes a table for a spreadsheet, as CSV or as a workbook.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace botarena::client {

inline constexpr char kOutHelp[] =
    "Write FILE.xlsx or FILE.csv, instead of printing CSV";
// Without it, Excel does not read a CSV file as UTF-8.
inline constexpr char kByteOrderMark[] = "\xEF\xBB\xBF";

struct Cell {
  // Someone's text, which stays text.
  static Cell Text(const std::string& text);
  // Our own text, such as a seed, which a CSV file has as it is.
  static Cell Plain(const std::string& text) { return {text, text}; }
  static Cell Number(double number);
  // With two decimals.
  static Cell Decimal(double number);

  std::string in_csv;
  std::string text;
  std::optional<double> number;
};

class Sheet {
 public:
  static bool IsWorkbook(const std::string& path);
  // `path` is a file, which only its owner may read, or empty to print CSV.
  // Nothing is replaced until Finish.
  static absl::StatusOr<std::unique_ptr<Sheet>> Open(
      const std::string& path, const std::vector<std::string>& headings);
  virtual ~Sheet() = default;

  virtual void AddRow(const std::vector<Cell>& cells) = 0;
  virtual absl::Status Finish() = 0;
};

// With its line ending.
std::string CsvLine(const std::vector<Cell>& cells);

}  // namespace botarena::client
