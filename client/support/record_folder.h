// --record DIR.
#pragma once

#include <string>

#include "botarena/v1/record.pb.h"
#include "sdk/cli/flags.h"

namespace botarena::client {

class RecordFolder {
 public:
  void Declare(Flags& flags);

  void set_folder(const std::string& folder) { folder_ = folder; }
  bool is_wanted() const { return !folder_.empty(); }

  // Writes the record, if a folder was given, and says where on standard error.
  // Returns its name, which tells the seed, and the bot and result of `seat`.
  // It also has a hash of the content, so it never replaces another.
  absl::StatusOr<std::string> Save(const v1::Record& record, int seat = 0,
                                   bool quietly = false) const;

 private:
  std::string folder_;
};

}  // namespace botarena::client
