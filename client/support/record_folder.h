// --record DIR.
#pragma once

#include <string>

#include "botarena/v1/record.pb.h"
#include "sdk/cli/flags.h"

namespace botarena::client {

class RecordFolder {
 public:
  void Declare(Flags& flags);

  // Writes the record, if a folder was given, and says where on standard error.
  // Its name has a hash of its content, so it never replaces another.
  absl::Status Save(const v1::Record& record, bool quietly = false) const;

 private:
  std::string folder_;
};

}  // namespace botarena::client
