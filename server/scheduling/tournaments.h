// A tournament's bracket, worked out from its stored matches.
#pragma once

#include <string>
#include <vector>

#include "sdk/stats/bracket.h"
#include "server/scheduling/backlog.h"
#include "server/store/events.h"

namespace botarena::server {

// Who looks. The public sees a staged tournament as if only the matches that
// have been shown had been played.
enum class Audience { kPublic, kOrganiser };

class Tournament {
 public:
  static absl::StatusOr<Tournament> Read(Sql& sql, Event event,
                                         Audience audience);

  const Event& event() const { return event_; }
  const Bracket& bracket() const { return bracket_; }
  // Those of its matches: one, or with one seat one for each entrant.
  std::vector<int64_t> SlotsOf(const Leg& leg) const;
  bool HasResult(const Leg& leg) const { return results_.contains(leg.id); }

  // The matches that can be played now. The version `filler` takes empty seats
  // or, if it is 0, entrants from other heats do.
  std::vector<Fixture> DueFixtures(int64_t filler) const;
  absl::StatusOr<v1::Tournament> Describe(Sql& sql) const;

 private:
  void AddResult(const EventMatch& match);
  void Describe(const Heat& heat, const std::vector<Entrant>& entrants,
                v1::Tournament::Heat& described) const;

  Event event_;
  // By slot.
  std::map<int64_t, EventMatch> matches_;
  LegResults results_;
  Bracket bracket_;
};

// An event as the queue sees it. `left` is 0 if it has no fixture now.
absl::StatusOr<RoundWork> ReadEventWork(Sql& sql, const Event& event,
                                        const Toolboxes& toolboxes);

}  // namespace botarena::server
