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
  // In the roster's order, without repeats.
  std::vector<std::string> labels;
  // What was passed over, for the organiser to check. Safe to print.
  std::vector<std::string> remarks;
};

// Fails, asking for --column, if several columns could hold the labels.
absl::StatusOr<Roster> ReadRoster(absl::string_view file,
                                  const RosterLayout& layout);

}  // namespace botarena::client
