// Tournaments and challenges, whose matches are unranked fixtures.
#pragma once

#include <string>
#include <vector>

#include "botarena/work/stored.pb.h"
#include "server/store/accounts.h"
#include "server/store/fixtures.h"

namespace botarena::server {

struct Event {
  bool is_tournament() const { return account_id == kNoAccount; }

  int64_t round_id = 0;
  std::string ladder;
  // A tournament's name, or a challenge's id.
  std::string name;
  // The challenger's.
  int64_t account_id = kNoAccount;
  work::EventTerms terms;
  int64_t created = 0;
  // Rises with each of its results, draws and showings.
  int64_t revision = 0;
  bool is_over = false;
  // As in RoundState.
  int voids_in_a_row = 0;
  std::string void_cause;
};

struct EventMatch {
  int64_t slot = 0;
  v1::Match summary;
  // Which of the organiser's showings made it public, from 1; else 0.
  int shown = 0;
};

// Stores the event's name, account and terms, and returns the whole.
absl::StatusOr<Event> AddEvent(Sql& sql, const Ladder& ladder,
                               const Event& event);

// Oldest first.
absl::StatusOr<std::vector<Event>> ReadRunningEvents(Sql& sql);
// An account's challenges or, without one, the tournaments. Newest first.
absl::StatusOr<std::vector<Event>> ReadEvents(Sql& sql,
                                              const std::string& ladder,
                                              int64_t account_id, int limit);
// Ignores letter case.
absl::StatusOr<Event> FindTournament(Sql& sql, const std::string& ladder,
                                     const std::string& name);
absl::StatusOr<Event> FindChallenge(Sql& sql, int64_t account_id,
                                    const std::string& id);

// By slot, without void ones.
absl::StatusOr<std::vector<EventMatch>> ReadEventMatches(Sql& sql,
                                                         const Event& event);
absl::Status MarkAsShown(Sql& sql, const Event& event,
                         const std::vector<int64_t>& slots);

// The matches of an account's challenges that are still to be played.
absl::StatusOr<int64_t> CountChallengeFixtures(Sql& sql, int64_t account_id);

}  // namespace botarena::server
