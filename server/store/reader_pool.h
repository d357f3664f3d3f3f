// Connections for reading, each lent to one thread at a time.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "sdk/match/clock.h"
#include "server/store/sql.h"

namespace botarena::server {

// Thread-safe.
class ReaderPool final : public Sql {
 public:
  // A query waits up to `patience` for a database that is out of reach.
  ReaderPool(std::string location, Duration patience);

  absl::StatusOr<Rows> Query(const std::string& statement,
                             const std::vector<Value>& arguments) override;

 private:
  absl::StatusOr<Rows> Attempt(const std::string& statement,
                               const std::vector<Value>& arguments);
  // Null if the borrower is to open the connection, or has failed to.
  std::unique_ptr<Sql> Borrow();
  void Return(std::unique_ptr<Sql> reader);

  const std::string location_;
  const Duration patience_;
  const int most_lent_;
  std::mutex mutex_;
  std::condition_variable returned_;
  int lent_ = 0;                            // Guarded by mutex_.
  std::vector<std::unique_ptr<Sql>> idle_;  // Guarded by mutex_.
};

}  // namespace botarena::server
