// The columns that rosters have given to accounts, side by side.
#pragma once

#include <string>
#include <vector>

#include "botarena/v1/admin.pb.h"
#include "client/admin/sheet.h"

namespace botarena::client {

class RosterColumns {
 public:
  // Each heading comes once, in the order in which they were first added.
  void Add(const std::string& heading);
  void Add(const v1::RosterEntry& entry);

  const std::vector<std::string>& headings() const { return headings_; }
  // A cell for each heading. It lists what a team's members differ in.
  std::vector<Cell> CellsOf(const v1::RosterEntry& entry) const;

 private:
  std::vector<std::string> headings_;
  std::vector<std::string> folded_;
};

}  // namespace botarena::client
