#include "client/admin/token_table.h"

#include <sys/stat.h>
#include <algorithm>
#include <filesystem>
#include <map>

#include "client/admin/csv.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/base/unicode/labels.h"

namespace botarena::client {
namespace {

constexpr size_t kLargestTokenFile = 64 << 20;

std::vector<std::string> TokenHeadings(const RosterColumns& columns) {
  std::vector<std::string> headings = {"label", "token"};
  std::ranges::copy(columns.headings(), std::back_inserter(headings));
  return headings;
}

}  // namespace

absl::Status TokenTable::Open(const std::string& path, const Roster& roster) {
  umask(S_IRWXG | S_IRWXO);
  if (!path.empty() && !Sheet::IsWorkbook(path))
    return OpenToAppend(path, roster);
  if (std::error_code absent; std::filesystem::exists(path, absent))
    return Invalid(Printable(path),
                   " exists, and tokens are added only to a .csv file");
  for (const v1::RosterEntry& entry : roster.entries) columns_.Add(entry);
  ARENA_ASSIGN_OR_RETURN(sheet_, Sheet::Open(path, TokenHeadings(columns_)));
  return absl::OkStatus();
}

absl::Status TokenTable::OpenToAppend(const std::string& path,
                                      const Roster& roster) {
  std::string old;
  std::error_code absent;
  const bool is_file = std::filesystem::is_regular_file(path, absent);
  if (is_file) {
    ARENA_ASSIGN_OR_RETURN(old, ReadInput(path, kLargestTokenFile));
  }
  const absl::string_view text = WithoutBom(old);
  const size_t first_line_end =
      std::min(text.find_first_of("\r\n"), text.size());
  ARENA_ASSIGN_OR_RETURN(
      const auto top,
      ParseCsv({std::string(text.substr(0, first_line_end))}, ','));
  const std::vector<std::string> had =
      top.empty() ? std::vector<std::string>() : top[0].cells;
  if (!text.empty() && (had.size() < 2 || FoldLabel(had[0]) != "label" ||
                        FoldLabel(had[1]) != "token"))
    return Invalid(
        Printable(path),
        " does not begin with the columns label,token; name a new file");
  for (size_t i = 2; i < had.size(); ++i)
    columns_.Add(std::string(WithoutFormulaGuard(had[i])));
  for (const v1::RosterEntry& entry : roster.entries) columns_.Add(entry);

  // New columns come last, so the rows that are there stay as they are.
  std::vector<Cell> cells;
  std::ranges::transform(TokenHeadings(columns_), std::back_inserter(cells),
                         Cell::Text);
  const size_t rows_begin =
      std::min(text.find_first_not_of("\r\n", first_line_end), text.size());
  std::string whole =
      absl::StrCat(kByteOrderMark, CsvLine(cells), text.substr(rows_begin));
  if (!whole.ends_with('\n')) whole += '\n';
  if (is_file && whole != old)
    ARENA_RETURN_IF_ERROR(WriteFile(std::filesystem::canonical(path, absent),
                                    whole, Readers::kOwnerOnly));
  file_.open(path, std::ios::app);
  if (!is_file) file_ << whole << std::flush;
  return file_ ? absl::OkStatus()
               : Invalid(Printable(path), ": ", DescribeErrno(errno));
}

absl::Status TokenTable::Write(const v1::AddAccountsResponse& added,
                               const Roster& roster) {
  std::map<std::string, const v1::RosterEntry*> entries;
  for (size_t i = 0; i < roster.entries.size(); ++i)
    entries[FoldLabel(roster.labels[i])] = &roster.entries[i];
  for (const auto& issued : added.issued()) {
    const v1::RosterEntry* entry = entries[FoldLabel(issued.label())];
    for (int row = 0; row < (entry ? entry->rows_size() : 1); ++row) {
      v1::RosterEntry person;
      if (entry != nullptr) *person.add_rows() = entry->rows(row);
      std::vector<Cell> cells = {Cell::Text(issued.label()),
                                 Cell::Text(issued.token())};
      std::ranges::copy(columns_.CellsOf(person), std::back_inserter(cells));
      sheet_ ? sheet_->AddRow(cells) : void(file_ << CsvLine(cells));
    }
  }
  if (sheet_ ? sheet_->Finish().ok() : file_.flush().good())
    return absl::OkStatus();
  return absl::DataLossError(
      "the tokens could not be written; run this again with --further-tokens");
}

}  // namespace botarena::client
