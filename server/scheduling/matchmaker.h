// Chooses who meets whom, and in which seats, on one ladder with several seats.
#pragma once

#include <map>
#include <vector>

#include "sdk/stats/seating.h"
#include "server/config/config.h"
#include "server/ranking/ratings.h"
#include "server/store/accounts.h"

namespace botarena::server {

// A bot that could take a seat.
struct PairingCandidate {
  const Entrant* entrant = nullptr;
  // In any unit. The one that has waited longest is seated first.
  int waited = 0;
};

// Not thread-safe.
class Matchmaker {
 public:
  // Longer than a bot would wait in order to meet an accomplice afresh.
  static constexpr Duration kMemoryOfVersions = std::chrono::hours(1);

  Matchmaker(const Ladder& ladder, const Config& config,
             const Ratings& ratings);

  // The indices of up to `seats` candidates who may meet, beginning with the
  // one that has waited longest.
  std::vector<int> Choose(const std::vector<PairingCandidate>& candidates,
                          int seats);

  // Counts a match among `entrants`. Returns,
  // for each seat, the index of the one who takes it.
  std::vector<int> AssignSeats(const std::vector<Entrant>& entrants,
                               Instant now);

  // Frees what is kept of versions that have not been seated for
  // kMemoryOfVersions. It is cheap enough to call often.
  void ForgetAbsentVersions(Instant now);

 private:
  // A version's matches on this server.
  struct History {
    int64_t matches = 0;
    // By the rival's account.
    std::map<int64_t, int64_t> meetings;
    Instant last_seated;
  };

  bool MayMeet(const Entrant& one, const Entrant& other) const;
  bool HasHadItsShare(const Entrant& one, const Entrant& other) const;

  const Ladder& ladder_;
  const Config& config_;
  const Ratings& ratings_;
  Random random_;
  SeatBalancer balancer_;
  // By version.
  std::map<int64_t, History> histories_;
  Instant next_sweep_;
};

}  // namespace botarena::server
