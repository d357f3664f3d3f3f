// The ladders that a server has now, which a reload may change.
#pragma once

#include <deque>
#include <mutex>
#include <vector>

#include "server/ladder/ladder.h"

namespace botarena::server {

// Thread-safe. A ladder lasts as long as this does, even after it has left the
// lists, so that matches on it can end.
class Ladders {
 public:
  using List = std::vector<const Ladder*>;

  // In the order of the config.
  List current() const { return lists_.Get().current; }
  // Those that the database has and the config no longer lists.
  List retired() const { return lists_.Get().retired; }

  // Ignores letter case. The error lists the current ladders.
  absl::StatusOr<const Ladder*> Find(absl::string_view name) const;
  // Finds a retired ladder too.
  absl::StatusOr<const Ladder*> FindReadable(absl::string_view name) const;
  // Whether the level is that of an open ladder. Its moves are then shown to
  // their owner alone, and its par to nobody.
  bool IsSealed(absl::string_view level_key) const;

  // Gives a ladder the address that it will have in the lists.
  const Ladder* Keep(Ladder ladder);
  // Marks the ladders that are current no longer as superseded.
  void SetLists(const List& current, const List& retired);

 private:
  struct Lists {
    List current;
    List retired;
  };

  Shared<Lists> lists_;
  std::mutex mutex_;
  std::deque<Ladder> kept_;  // Guarded by mutex_.
};

}  // namespace botarena::server
