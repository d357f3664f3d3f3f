// Seats the ranked bots of one ladder whose game has several seats.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "sdk/games/support/random.h"
#include "sdk/match/stats/pairing.h"
#include "server/lobby/house.h"
#include "server/lobby/table.h"
#include "server/ranking/ratings.h"

namespace botarena::server {

// Used on the engine's thread only.
class Matchmaker {
 public:
  Matchmaker(const Ladder& ladder, const Config& config, const House& house,
             const Ratings& ratings);

  void Add(std::shared_ptr<Session> session);

  // Calls `seat` with up to `room` tables that should begin now. It must count
  // each table's match in its sessions.
  void Arrange(Instant now, int room, const std::function<void(Table)>& seat);

 private:
  struct Member {
    std::shared_ptr<Session> session;
    // When it last became free; empty while it is not.
    std::optional<Instant> free_since;
  };

  // Whether to seat anyone yet. Seating whoever is free at once would keep the
  // bots of one match together for ever.
  bool IsRipe(const std::vector<Member*>& free, Instant now) const;
  // Whether `member` has waited long enough for company.
  bool IsImpatient(const Member& member, bool all_free, Instant now) const;
  std::vector<Member*> Choose(const std::vector<Member*>& free, Instant now);
  bool MayMeet(const Entrant& one, const Entrant& other) const;
  bool HasHadItsShare(const Entrant& one, const Entrant& other) const;
  Table MakeTable(const std::vector<Member*>& chosen);

  const Ladder& ladder_;
  const Config& config_;
  const House& house_;
  const Ratings& ratings_;
  const int seats_;
  std::vector<Member> members_;
  Random random_;
  SeatRotation rotation_;
  // Since the server started: by version, and by version and rival account.
  std::map<int64_t, int64_t> matches_;
  std::map<std::pair<int64_t, int64_t>, int64_t> meetings_;
};

}  // namespace botarena::server
