// Connections for reading, each lent to one thread at a time.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "sdk/base/clock.h"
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
  struct Reader {
    // Null if the borrower is to open the connection, or has lost it.
    std::unique_ptr<Sql> sql;
    // When it was opened, or last found to lead to a database that takes
    // writes.
    Instant checked_at;
  };

  absl::StatusOr<Rows> Attempt(const std::string& statement,
                               const std::vector<Value>& arguments);
  // Whether a failover may have left the reader with a database that no longer
  // has the newest writes.
  bool IsLeftBehind(Reader& reader) const;
  Reader Borrow();
  void Return(Reader reader);

  const std::string location_;
  const Duration patience_;
  const int most_lent_;
  std::mutex mutex_;
  std::condition_variable returned_;
  int lent_ = 0;              // Guarded by mutex_.
  std::vector<Reader> idle_;  // Guarded by mutex_.
};

}  // namespace botarena::server
