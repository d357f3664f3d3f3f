#include "sdk/match/own_games/codingame_story.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

constexpr char kBeginRed[] = "¤RED¤";

// Without colours, and with "seat 0" for "$0", which stands for a bot's name.
std::string PlainWords(absl::string_view line, size_t seats) {
  std::vector<std::pair<std::string, std::string>> marks = {
      {kBeginRed, ""}, {"§RED§", ""}, {"¤GREEN¤", ""}, {"§GREEN§", ""}};
  for (size_t seat = 0; seat < seats; ++seat) {
    marks.emplace_back(absl::StrCat("$", seat), absl::StrCat("seat ", seat));
  }
  return RepairUtf8(
      absl::StripTrailingAsciiWhitespace(absl::StrReplaceAll(line, marks)));
}

bool SpeaksOfABadAnswer(const std::string& text) {
  const std::string lower = absl::AsciiStrToLower(text);
  const auto holds = [&lower](const char* word) {
    return absl::StrContains(lower, word);
  };
  return std::ranges::any_of(
      std::array{"invalid", "illegal", "unknown", "unrecogni", "expected",
                 "disqualif", "malformed", "wrong", "bad "},
      holds);
}

}  // namespace

void CodinGameStory::AddSummary(absl::Span<const std::string> lines) {
  for (const std::string& line : lines) {
    const std::string plain = PlainWords(line, seats_.size());
    if (plain.empty()) continue;
    absl::StrAppend(&text_, plain, "\n");
    if (!absl::StrContains(line, kBeginRed)) continue;
    for (size_t seat = 0; seat < seats_.size(); ++seat) {
      const bool is_named =
          is_solo_ || absl::StrContains(line, absl::StrCat("$", seat));
      std::string& error = seats_[seat].first_error;
      // Alone, a seat's last error is the one that ended its run.
      if (is_named && (error.empty() || is_solo_)) error = plain;
    }
  }
}

void CodinGameStory::AddTooltips(absl::Span<const std::string> lines) {
  // Each is a message, of any number of lines, and then a seat.
  std::string message;
  for (const std::string& line : lines) {
    int seat = 0;
    if (message.empty() || !absl::SimpleAtoi(line, &seat)) {
      absl::StrAppend(&message, message.empty() ? "" : " ",
                      PlainWords(line, seats_.size()));
      continue;
    }
    if (seat >= 0 && seat < std::ssize(seats_)) {
      if (seats_[seat].first_tooltip.empty())
        seats_[seat].first_tooltip = message;
      const std::string name = absl::StrCat("seat ", seat);
      if (!absl::StrContains(message, name))
        absl::StrAppend(&text_, name, ": ");
    }
    absl::StrAppend(&text_, std::exchange(message, ""), "\n");
  }
}

void CodinGameStory::AddTurn(int seat) {
  for (Seat& other : seats_) ++other.turns_of_others;
  seats_[seat] = {};
}

std::string CodinGameStory::TakeText() { return std::exchange(text_, ""); }

std::optional<SeatEnd> CodinGameStory::EndOf(int seat, double score,
                                             bool is_last) const {
  const auto& [tooltip, error, turns_of_others] = seats_[seat];
  const std::string& reason =
      tooltip.empty() || (is_solo_ && !error.empty()) ? error : tooltip;
  const bool is_illegal =
      SpeaksOfABadAnswer(tooltip) || SpeaksOfABadAnswer(error);
  // Most games give -1 to a seat that they put out. The rest leave a tooltip.
  const bool play_went_on = turns_of_others >= 2 * std::ssize(seats_);
  const bool is_out =
      is_solo_ ? score <= 0
               : (score == -1 && !reason.empty()) ||
                     (is_last && SpeaksOfABadAnswer(tooltip)) ||
                     (play_went_on && (score == -1 || !tooltip.empty()));
  if (!is_out) return std::nullopt;
  return SeatEnd{is_illegal ? v1::OUTCOME_ILLEGAL_MOVE : v1::OUTCOME_LOST,
                 Printable(reason)};
}

}  // namespace botarena
