#include "sdk/games/picture.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

// Each Colour's number in the 256-colour palette.
constexpr std::array kPalette = {0,  16,  245, 231, 203, 83, 221,
                                 75, 213, 87,  235, 22,  17, 94};

std::string Escape(Style style) {
  std::string escape = "\x1b[0";
  if (style.ink != Colour::kDefault) {
    absl::StrAppend(&escape, ";38;5;", kPalette[static_cast<int>(style.ink)]);
  }
  if (style.paper != Colour::kDefault) {
    absl::StrAppend(&escape, ";48;5;", kPalette[static_cast<int>(style.paper)]);
  }
  return escape + "m";
}

}  // namespace

void Picture::Write(int x, int y, absl::string_view text, Style style) {
  if (x >= kMaxExtent) return;
  for (const char32_t glyph : DecodeUtf8(Printable(text, kMaxExtent))) {
    Set(x++, y, {glyph, style});
  }
}

void Picture::Paste(int x, int y, const Picture& other) {
  for (const std::vector<Cell>& row : other.rows_) {
    int column = x;
    for (const Cell& cell : row) Set(column++, y, cell);
    ++y;
  }
}

std::vector<std::string> Picture::Lines(bool coloured, int max_width) const {
  std::vector<std::string> lines;
  for (const std::vector<Cell>& row : rows_) {
    std::string& line = lines.emplace_back();
    Style current;
    for (const Cell& cell : row | std::views::take(max_width)) {
      if (coloured && cell.style != current) {
        current = cell.style;
        line += Escape(current);
      }
      line += EncodeUtf8(cell.glyph);
    }
    if (current != Style{}) line += Escape({});
    absl::StripTrailingAsciiWhitespace(&line);
  }
  return lines;
}

void Picture::Set(int x, int y, Cell cell) {
  if (x < 0 || y < 0 || x >= kMaxExtent || y >= kMaxExtent) return;
  if (y >= height()) rows_.resize(y + 1);
  if (x >= std::ssize(rows_[y])) rows_[y].resize(x + 1);
  rows_[y][x] = cell;
  width_ = std::max(width_, x + 1);
}

}  // namespace botarena
