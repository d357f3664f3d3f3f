#include "sdk/games/meanmax/orders.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "sdk/base/text.h"

namespace botarena::meanmax {
namespace {

constexpr size_t kMaxDigits = 9;
constexpr int kMaxNumber = 999'999'999;
constexpr int kMinNumber = -kMaxNumber;
// A longer message is cut to kCutMessage characters and "...".
constexpr size_t kMaxMessage = 19;
constexpr size_t kCutMessage = 17;
// The characters kept of an invalid line: more than an error message quotes.
constexpr size_t kKeptOfInvalidLine = 100;

constexpr std::array kLooterNames = {"reaper", "destroyer", "doof"};
constexpr char kBlanks[] = " \t\v\f";
// What Java takes for the end of a line.
constexpr std::array kLineBreaks = {"\n", "\r", "\u0085", "\u2028", "\u2029"};

// Cuts the next field off `rest`, which then is empty or begins with a blank.
absl::string_view TakeField(absl::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(kBlanks), rest.size()));
  const absl::string_view field = rest.substr(0, rest.find_first_of(kBlanks));
  rest.remove_prefix(field.size());
  return field;
}

std::optional<int> ParseUnsigned(absl::string_view field) {
  int value = 0;
  if (field.size() > kMaxDigits ||
      !std::ranges::all_of(field, absl::ascii_isdigit) ||
      !absl::SimpleAtoi(field, &value)) {
    return std::nullopt;
  }
  return value;
}

std::optional<int> ParseSigned(absl::string_view field) {
  const bool negative = absl::ConsumePrefix(&field, "-");
  const std::optional<int> value = ParseUnsigned(field);
  return value && negative ? -*value : value;
}

// Reads the keyword and the numbers, and leaves what follows them in `rest`.
bool TakeCommand(absl::string_view& rest, Order& order) {
  const absl::string_view first = TakeField(rest);
  if (absl::EqualsIgnoreCase(first, "WAIT")) {
    order.set_action(WAIT);
    return true;
  }
  const bool skill = absl::EqualsIgnoreCase(first, "SKILL");
  const std::optional<int> x = ParseSigned(skill ? TakeField(rest) : first);
  const std::optional<int> y = ParseSigned(TakeField(rest));
  const std::optional<int> throttle =
      skill ? 0 : ParseUnsigned(TakeField(rest));
  if (!x || !y || !throttle) return false;
  order.set_action(skill ? SKILL : DRIVE);
  order.set_x(*x);
  order.set_y(*y);
  order.set_throttle(*throttle);
  return true;
}

std::optional<Order> ParseValidOrder(absl::string_view line) {
  Order order;
  if (line.find_first_of(kBlanks) == 0 || !TakeCommand(line, order)) {
    return std::nullopt;
  }
  if (line.empty()) return order;
  const absl::string_view message = line.substr(1);
  const auto is_in_message = [&](const char* text) {
    return absl::StrContains(message, text);
  };
  if (message.empty() || std::ranges::any_of(kLineBreaks, is_in_message)) {
    return std::nullopt;
  }
  order.set_message(ShownMessage(message));
  return order;
}

std::string DescribeInvalidLine(absl::string_view line) {
  const absl::string_view trimmed = absl::StripAsciiWhitespace(line);
  const bool blank_is_to_blame = trimmed != line && ParseValidOrder(trimmed);
  return absl::StrCat("line ", Quoted(line),
                      blank_is_to_blame
                          ? " has a stray blank at its start or end"
                          : " is not WAIT, X Y THROTTLE or SKILL X Y");
}

bool InRange(int value, int min) { return value >= min && value <= kMaxNumber; }

std::string OutOfRange(const char* name, int value, int min) {
  return absl::StrCat(name, " is ", value, "; it must be from ", min, " to ",
                      kMaxNumber);
}

// The end of a sentence that begins "the reaper's".
std::optional<std::string> FaultOf(const Order& order) {
  if (order.has_invalid_line()) {
    return DescribeInvalidLine(order.invalid_line());
  }
  if (order.action() == WAIT) return std::nullopt;
  if (order.action() != DRIVE && order.action() != SKILL) {
    return "order needs the action WAIT, DRIVE or SKILL";
  }
  if (!InRange(order.x(), kMinNumber)) {
    return OutOfRange("x", order.x(), kMinNumber);
  }
  if (!InRange(order.y(), kMinNumber)) {
    return OutOfRange("y", order.y(), kMinNumber);
  }
  if (order.action() == DRIVE && !InRange(order.throttle(), 0)) {
    return OutOfRange("throttle", order.throttle(), 0);
  }
  return std::nullopt;
}

}  // namespace

const Order& OrderAt(const Move& move, int slot) {
  return slot == 0 ? move.reaper() : slot == 1 ? move.destroyer() : move.doof();
}

Order& MutableOrderAt(Move& move, int slot) {
  return slot == 0   ? *move.mutable_reaper()
         : slot == 1 ? *move.mutable_destroyer()
                     : *move.mutable_doof();
}

Order ParseOrder(absl::string_view line) {
  if (std::optional<Order> order = ParseValidOrder(line)) {
    return *std::move(order);
  }
  Order invalid;
  invalid.set_invalid_line(Printable(line, kKeptOfInvalidLine));
  return invalid;
}

std::string ShownMessage(absl::string_view message) {
  if (message.empty()) return "";
  const std::string whole = Printable(message, kMaxMessage);
  return DecodeUtf8(whole).size() <= kMaxMessage
             ? whole
             : Printable(message, kCutMessage);
}

CheckedOrders CheckOrders(const Move& move, int league) {
  CheckedOrders checked;
  for (int slot = 0; slot < LootersPerSeat(league); ++slot) {
    const Order& order = OrderAt(move, slot);
    if (const std::optional<std::string> fault = FaultOf(order)) {
      checked.fault = absl::StrCat("the ", kLooterNames[slot], "'s ", *fault);
      break;
    }
    checked.commands[slot] = {order.action(), order.x(), order.y(),
                              order.throttle()};
    ++checked.legal;
  }
  return checked;
}

}  // namespace botarena::meanmax
