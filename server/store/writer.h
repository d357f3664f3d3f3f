// A server's one connection for writing, which outlives a restart of the
// database.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sdk/base/clock.h"
#include "server/store/database.h"
#include "server/store/store.h"

namespace botarena::server {

// For one thread at a time.
class Writer {
 public:
  // Makes or migrates the database.
  static absl::StatusOr<std::unique_ptr<Writer>> Open(
      const std::string& location, Duration patience);

  // Makes the changes in one transaction, exactly once, and returns the outcome
  // of each. It waits for a lost database until that has been gone for
  // `patience`.
  std::vector<absl::Status> Commit(const std::vector<Store::Change>& changes);

 private:
  struct Group {
    const std::vector<Store::Change>& changes;
    int64_t number = 0;
    std::vector<absl::Status> outcomes;
    // A COMMIT was sent, and no answer came.
    bool in_doubt = false;
  };

  Writer(std::string location, Duration patience);

  absl::Status Attempt(Group& group);
  // An error means that the whole transaction is lost.
  absl::Status Apply(const Store::Change& change, absl::Status& outcome);
  // Whether the group is worth another attempt after one that ended in
  // `status`.
  bool Recover(const absl::Status& status);

  const std::string location_;
  const Dialect dialect_;
  const Duration patience_;
  const std::string id_;
  // Null while the database is out of reach.
  std::unique_ptr<Sql> sql_;
  std::optional<Instant> lost_since_;
  int64_t groups_ = 0;
};

}  // namespace botarena::server
