#include "client/admin/sheet.h"

#include <unistd.h>
#include <xlsxwriter.h>
#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/admin/csv.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::client {
namespace {

// A file beside `path`, which takes its place or else is deleted.
class Draft {
 public:
  explicit Draft(std::string path)
      : path_(std::move(path)), name_(path_ + ".partial-XXXXXX") {
    const int descriptor = mkstemp(name_.data());
    if (descriptor < 0)
      status_ = Invalid(Printable(path_), ": ", DescribeErrno(errno));
    close(descriptor);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(name_.c_str()); }

  const std::string& name() const { return name_; }
  const absl::Status& status() const { return status_; }
  absl::Status Keep() const {
    if (std::rename(name_.c_str(), path_.c_str()) == 0) return absl::OkStatus();
    return Invalid(Printable(path_), ": ", DescribeErrno(errno));
  }

 private:
  const std::string path_;
  std::string name_;
  absl::Status status_;
};

class CsvSheet final : public Sheet {
 public:
  // Without a draft it prints.
  explicit CsvSheet(std::unique_ptr<Draft> draft) : draft_(std::move(draft)) {
    if (draft_ == nullptr) return;
    file_.open(draft_->name(), std::ios::binary);
    file_ << kByteOrderMark;
  }

  void AddRow(const std::vector<Cell>& cells) override {
    out() << CsvLine(cells);
  }

  absl::Status Finish() override {
    if (!out().flush())
      return absl::DataLossError("the export could not be written");
    return draft_ ? draft_->Keep() : absl::OkStatus();
  }

 private:
  std::ostream& out() { return draft_ ? file_ : std::cout; }

  const std::unique_ptr<Draft> draft_;
  std::ofstream file_;
};

class Workbook final : public Sheet {
 public:
  Workbook(std::unique_ptr<Draft> draft, lxw_workbook* book, size_t columns)
      : draft_(std::move(draft)),
        book_(book),
        sheet_(workbook_add_worksheet(book, nullptr)),
        heading_(workbook_add_format(book)),
        text_(workbook_add_format(book)) {
    constexpr double kColumnWidth = 21;
    format_set_bold(heading_);
    format_set_num_format(text_, "@");
    worksheet_freeze_panes(sheet_, 1, 0);
    worksheet_set_column(sheet_, 0, columns - 1, kColumnWidth, nullptr);
  }
  ~Workbook() override {
    if (book_ != nullptr) workbook_close(book_);
  }

  void AddRow(const std::vector<Cell>& cells) override {
    for (lxw_col_t column = 0; const Cell& cell : cells) {
      if (cell.number) {
        Check(worksheet_write_number(sheet_, row_, column, *cell.number,
                                     nullptr));
      } else if (!cell.text.empty()) {
        Check(worksheet_write_string(sheet_, row_, column, cell.text.c_str(),
                                     row_ == 0 ? heading_ : text_));
      }
      ++column;
    }
    ++row_;
  }

  absl::Status Finish() override {
    Check(workbook_close(std::exchange(book_, nullptr)));
    if (error_ == LXW_NO_ERROR) return draft_->Keep();
    return absl::DataLossError(
        absl::StrCat("the workbook could not be written; try a .csv file. ",
                     lxw_strerror(error_)));
  }

 private:
  void Check(lxw_error error) { error_ = std::max(error_, error); }

  const std::unique_ptr<Draft> draft_;
  lxw_workbook* book_;
  lxw_worksheet* const sheet_;
  lxw_format* const heading_;
  lxw_format* const text_;
  lxw_row_t row_ = 0;
  lxw_error error_ = LXW_NO_ERROR;
};

absl::Status CheckMayReplace(const std::string& path) {
  for (const char* other : {".xls", ".ods", ".numbers"}) {
    if (absl::EndsWithIgnoreCase(path, other))
      return Invalid("--out writes .xlsx or .csv, and not ", other);
  }
  std::error_code absent;
  if (!std::filesystem::exists(path, absent)) return absl::OkStatus();
  if (!std::filesystem::is_regular_file(path, absent))
    return Invalid(Printable(path), " is no plain file");
  std::string start(32, ' ');
  std::ifstream(path).read(start.data(), std::ssize(start));
  if (absl::StrContains(start, "label,token") ||
      start.starts_with("SQLite format"))
    return Invalid(Printable(path),
                   " holds tokens or a database, which no export replaces");
  return absl::OkStatus();
}

}  // namespace

Cell Cell::Text(const std::string& text) {
  return {TextCell(text), Printable(text, 1000)};
}

Cell Cell::Number(double number) { return {FormatNumber(number), "", number}; }

Cell Cell::Decimal(double number) {
  return {absl::StrFormat("%.2f", number), "", number};
}

bool Sheet::IsWorkbook(const std::string& path) {
  return absl::EndsWithIgnoreCase(path, ".xlsx");
}

absl::StatusOr<std::unique_ptr<Sheet>> Sheet::Open(
    const std::string& path, const std::vector<std::string>& headings) {
  std::unique_ptr<Draft> draft;
  if (!path.empty()) {
    ARENA_RETURN_IF_ERROR(CheckMayReplace(path));
    draft = std::make_unique<Draft>(path);
    ARENA_RETURN_IF_ERROR(draft->status());
  }
  std::unique_ptr<Sheet> sheet;
  if (IsWorkbook(path)) {
    lxw_workbook_options options = {.constant_memory = LXW_TRUE};
    lxw_workbook* book = workbook_new_opt(draft->name().c_str(), &options);
    if (book == nullptr)
      return absl::InternalError("no workbook could be made");
    sheet = std::make_unique<Workbook>(std::move(draft), book, headings.size());
  } else {
    sheet = std::make_unique<CsvSheet>(std::move(draft));
  }
  std::vector<Cell> cells;
  std::ranges::transform(headings, std::back_inserter(cells), Cell::Text);
  sheet->AddRow(cells);
  return sheet;
}

std::string CsvLine(const std::vector<Cell>& cells) {
  return absl::StrJoin(
             cells, ",",
             [](std::string* out, const Cell& cell) { *out += cell.in_csv; }) +
         "\n";
}

}  // namespace botarena::client
