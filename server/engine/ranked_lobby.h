// Where the ranked bots of one ladder with several seats wait for a table.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "server/engine/table.h"
#include "server/scheduling/backlog.h"
#include "server/scheduling/house.h"
#include "server/scheduling/matchmaker.h"

namespace botarena::server {

// How many more tables may be seated, and how many of those may have uploads.
struct Vacancies {
  int tables = 0;
  int workers = 0;
};

// It decides when to seat, and its Matchmaker whom. Used on the engine's thread
// only.
class RankedLobby {
 public:
  RankedLobby(const Ladder& ladder, const Config& config, const House& house,
              const Ratings& ratings);

  void Add(std::shared_ptr<Session> session) {
    members_.push_back({std::move(session)});
  }
  void SetUploads(std::shared_ptr<const LadderWork> work) {
    work_ = std::move(work);
  }

  // Among uploads, for the match of `lead` with that `ordinal`. Empty if it has
  // too few rivals, and the house no bot.
  std::optional<Table> TableFor(const UploadedBot& lead, int ordinal,
                                Instant now);

  // Calls `begin` with the tables of connected bots that should begin now. It
  // must count each in its sessions, and take it off `vacancies`.
  void Arrange(Instant now, const Vacancies& vacancies,
               const std::function<void(Table)>& begin);

 private:
  struct Member {
    std::shared_ptr<Session> session;
    // When it last became free; empty while it is not.
    std::optional<Instant> free_since;
  };

  // Seating whoever is free at once would keep the bots of one match together
  // for ever.
  bool HasEnoughWaiting(const std::vector<Member*>& free, Instant now) const;
  bool HasWaitedLongEnough(const Member& member, bool all_free,
                           Instant now) const;
  // Adds the ladder's uploads, in order, to be chosen last.
  void AddUploads(std::vector<PairingCandidate>& candidates) const;
  // The house takes the seats that `chosen` leaves empty.
  Table MakeTable(std::vector<std::shared_ptr<Seat>> chosen, Instant now);

  const Ladder& ladder_;
  const House& house_;
  const Duration lobby_wait_;
  const int seats_;
  Matchmaker matchmaker_;
  std::vector<Member> members_;
  std::shared_ptr<const LadderWork> work_ = std::make_shared<LadderWork>();
};

}  // namespace botarena::server
