#include "client/viewer/panel.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "sdk/base/text.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

constexpr size_t kLongestLabel = 24;
constexpr size_t kWrapColumn = 78;

}  // namespace

Picture DrawPanel(const Game& game, const v1::Match& match,
                  const v1::View& view) {
  Picture panel;
  const int seats = std::min(match.seats_size(), view.scores_size());
  for (int seat = 0; seat < seats; ++seat) {
    const std::string label =
        absl::StrCat(seats > 1 ? absl::StrCat(seat, " ") : "",
                     Printable(match.seats(seat).bot(), kLongestLabel), "  ",
                     FormatNumber(ScoreIn(view, seat)));
    panel.Write(0, seat, label, {Colour::kYellow});
    if (seat < view.think_ms_size() && view.think_ms(seat) > 0) {
      panel.Write(static_cast<int>(DecodeUtf8(label).size()), seat,
                  absl::StrFormat("  %.2f ms", view.think_ms(seat)),
                  {Colour::kGrey});
    }
  }
  panel.Paste(0, seats, game.Draw(view));
  return panel;
}

std::string DescribeTitle(const v1::Match& match) {
  return Printable(absl::StrCat(
      match.ladder().empty() ? match.game() : match.ladder(),
      match.id().empty() ? "" : ", match ", match.id(),
      match.has_seed() ? absl::StrCat(", seed ", match.seed()) : "",
      match.has_seed() && match.options().contains("generator")
          ? ", generator=secure"
          : ""));
}

void WriteBelow(Picture& picture, int gap, const std::string& text,
                Style style) {
  int y = picture.height() + gap;
  size_t x = 0;
  for (const absl::string_view word : absl::StrSplit(text, ' ')) {
    const size_t width = DecodeUtf8(word).size();
    if (x > 0 && x + width > kWrapColumn) {
      x = 0;
      ++y;
    }
    picture.Write(static_cast<int>(x), y, word, style);
    x += width + 1;
  }
}

}  // namespace botarena::client
