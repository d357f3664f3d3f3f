// A list of entrants, as people and spreadsheets save it. See docs/contest.md.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace botarena::client {

struct RosterLayout {
  // Headings, or numbers from 1. A label is these cells, joined by spaces.
  std::vector<std::string> columns;
  // Each line is a label, whatever it holds.
  bool whole_lines = false;
};

struct Roster {
  // Each once, in order.
  std::vector<std::string> labels;
  // What was passed over, for the organiser to check. Safe to print.
  std::vector<std::string> remarks;
};

// Where several columns could hold the labels, it asks rather than guesses.
absl::StatusOr<Roster> ReadRoster(absl::string_view file,
                                  const RosterLayout& layout);

}  // namespace botarena::client
