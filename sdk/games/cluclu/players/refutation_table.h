// The positions that a solver's threads have refuted, or are searching now.
#pragma once

#include <cstddef>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "sdk/games/cluclu/players/board.h"

namespace botarena::cluclu {

struct Goal {
  // The most ticks that a win may take.
  int ticks = 0;
  // Whether each player must take exactly half of the ingots.
  bool even_split = false;
};

// Thread-safe.
class RefutationTable {
 public:
  // Forgets its refutations rather than grow past `memory_bytes`. While a hash
  // table doubles, it has nearly four slots for each entry.
  explicit RefutationTable(size_t memory_bytes)
      : max_refuted_(memory_bytes / (4 * sizeof(Task))) {}

  bool IsRefuted(const Position& position, Goal goal) const;
  void Refute(const Position& position, Goal goal);

  // Whether a thread has entered `position` and not yet left it.
  bool IsBusy(const Position& position, Goal goal) const;
  void Enter(const Position& position, Goal goal);
  void Leave(const Position& position, Goal goal);

 private:
  using Key = std::pair<Position, bool>;
  using Task = std::pair<Key, int>;

  static Task TaskOf(const Position& position, Goal goal);

  const size_t max_refuted_;
  mutable std::mutex mutex_;
  // The most ticks known not to be enough. Guarded by `mutex_`, as is `busy_`.
  absl::flat_hash_map<Key, int> refuted_;
  std::vector<Task> busy_;
};

}  // namespace botarena::cluclu
