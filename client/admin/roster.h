// A list of entrants, as people and spreadsheets save it. See docs/course.md.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "botarena/v1/admin.pb.h"

namespace botarena::client {

struct RosterLayout {
  // Headings, or numbers from 1. A label is these cells, joined by spaces.
  std::vector<std::string> columns;
  // Rows that differ may share a label, and so an account.
  bool is_teams = false;
  // Each line is a label, whatever it holds.
  bool whole_lines = false;
};

struct Roster {
  // In the roster's order, without repeats.
  std::vector<std::string> labels;
  // One for each label, or none if the roster is a bare list.
  std::vector<v1::RosterEntry> entries;
  // What was passed over, for the organiser to check. Safe to print.
  std::vector<std::string> remarks;
};

// Fails, asking for --column or --team, if the column of the labels is in
// doubt, or if it would give two people one account.
absl::StatusOr<Roster> ReadRoster(absl::string_view file,
                                  const RosterLayout& layout);

}  // namespace botarena::client
