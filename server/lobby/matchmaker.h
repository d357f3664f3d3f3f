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
#include "server/queue/backlog.h"
#include "server/ranking/ratings.h"

namespace botarena::server {

// How many more tables may be seated, and how many of those may have uploads.
struct Vacancies {
  int tables = 0;
  int cores = 0;
};

// Used on the engine's thread only.
class Matchmaker {
 public:
  Matchmaker(const Ladder& ladder, const Config& config, const House& house,
             const Ratings& ratings);

  void Add(std::shared_ptr<Session> session);
  void SetUploads(std::shared_ptr<const Field> field) {
    uploads_ = std::move(field);
  }

  // Among uploads, for the match of `lead` with that `ordinal`.
  Table TableFor(const Player& lead, int ordinal);

  // Calls `seat` with the tables of connected bots that should begin now. It
  // must count each in its sessions, and take it off `vacancies`.
  void Arrange(Instant now, const Vacancies& vacancies,
               const std::function<void(Table)>& seat);

 private:
  struct Member {
    std::shared_ptr<Session> session;
    // When it last became free; empty while it is not.
    std::optional<Instant> free_since;
  };

  // A member or an upload that could take a seat.
  struct Hopeful {
    const Entrant& entrant() const {
      return upload ? upload->entrant : member->session->ticket.entrant;
    }

    Member* member = nullptr;
    const Player* upload = nullptr;
    // In ticks.
    int waited = 0;
  };

  // A version's matches on this server.
  struct History {
    int64_t matches = 0;
    // By the rival's account.
    std::map<int64_t, int64_t> meetings;
    Instant last_seated;
  };

  void ForgetAbsentVersions();
  // Whether to seat anyone yet. Seating whoever is free at once would keep the
  // bots of one match together for ever.
  bool IsRipe(const std::vector<Member*>& free, Instant now) const;
  // Whether `member` has waited long enough for company.
  bool IsImpatient(const Member& member, bool all_free, Instant now) const;
  void AddUploads(std::vector<Hopeful>& hopefuls) const;
  // Up to `seats` who may meet, beginning with the one who has waited longest.
  std::vector<Hopeful> Choose(const std::vector<Hopeful>& hopefuls, int seats);
  bool MayMeet(const Entrant& one, const Entrant& other) const;
  bool HasHadItsShare(const Entrant& one, const Entrant& other) const;
  Table MakeTable(const std::vector<Hopeful>& chosen);

  const Ladder& ladder_;
  const Config& config_;
  const House& house_;
  const Ratings& ratings_;
  const int seats_;
  std::vector<Member> members_;
  std::shared_ptr<const Field> uploads_ = std::make_shared<Field>();
  Random random_;
  SeatRotation rotation_;
  // By version. One that has not been seated for long is forgotten.
  std::map<int64_t, History> histories_;
  Instant now_;
  Instant next_sweep_;
};

}  // namespace botarena::server
