// A game's view as a grid of coloured characters, for terminals.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace botarena {

enum class Colour : uint8_t {
  kDefault,
  kBlack,
  kGrey,
  kWhite,
  kRed,
  kGreen,
  kYellow,
  kBlue,
  kMagenta,
  kCyan,
  // Dim colours, meant as paper.
  kCharcoal,
  kDarkGreen,
  kDarkBlue,
  kBrown,
};

struct Style {
  Colour ink = Colour::kDefault;
  Colour paper = Colour::kDefault;

  bool operator==(const Style&) const = default;
};

// Grows to hold what is drawn on it. A picture must make sense without its
// colours, and use only characters that are one column wide.
class Picture {
 public:
  // Writes `text` rightwards from column `x` of row `y`, counted from the top
  // left. Control characters are replaced, and anything outside 0 to
  // kMaxExtent - 1 is dropped.
  void Write(int x, int y, absl::string_view text, Style style = {});
  void Paste(int x, int y, const Picture& other);

  int width() const { return width_; }
  int height() const { return static_cast<int>(rows_.size()); }

  // Each row's first `max_width` columns, with ANSI colours if `coloured`.
  std::vector<std::string> Lines(bool coloured,
                                 int max_width = kMaxExtent) const;

  static constexpr int kMaxExtent = 1024;

 private:
  struct Cell {
    char32_t glyph = ' ';
    Style style;
  };

  void Set(int x, int y, Cell cell);

  std::vector<std::vector<Cell>> rows_;
  int width_ = 0;
};

}  // namespace botarena
