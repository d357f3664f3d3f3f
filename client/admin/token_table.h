// Where new tokens go, each beside what its roster says.
#pragma once

#include <fstream>
#include <memory>
#include <string>

#include "client/admin/roster.h"
#include "client/admin/roster_columns.h"

namespace botarena::client {

class TokenTable {
 public:
  // A token cannot be shown again, so open this before any is issued. A CSV
  // file is added to, and a workbook must be new. An empty `path` prints.
  absl::Status Open(const std::string& path, const Roster& roster);
  // A row for each person, so a team's token is beside each of its members.
  absl::Status Write(const v1::AddAccountsResponse& added,
                     const Roster& roster);

 private:
  absl::Status OpenToAppend(const std::string& path, const Roster& roster);

  RosterColumns columns_;
  std::ofstream file_;
  // Null if the tokens go to `file_`.
  std::unique_ptr<Sheet> sheet_;
};

}  // namespace botarena::client
