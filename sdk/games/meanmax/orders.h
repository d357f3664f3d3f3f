// Reads and checks a seat's orders, from a Move or from the text protocol.
#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "sdk/games/meanmax/rules.h"

namespace botarena::meanmax {

using v1::meanmax::Order;

// A `slot` is an index into kLooterKinds.
const Order& OrderAt(const Move& move, int slot);
Order& MutableOrderAt(Move& move, int slot);

// What a line of the text protocol says, given without its ending. One that is
// not valid gives an order with `invalid_line` set.
Order ParseOrder(absl::string_view line);

// An order's message as spectators see it.
std::string ShownMessage(absl::string_view message);

struct CheckedOrders {
  // The looter with the first illegal order waits, as do those after it.
  Commands commands;
  // How many orders were legal, from the first.
  int legal = 0;
  // Why the seat is out, if it is.
  std::optional<std::string> fault;
};

// `move` is untrusted input.
CheckedOrders CheckOrders(const Move& move, int league);

}  // namespace botarena::meanmax
