// The planned matches of closing rounds, events and disputes, until they are
// played.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/store/job_failure.h"
#include "server/store/sql.h"

namespace botarena::server {

struct Fixture {
  int64_t seed = 0;
  // In seat order.
  std::vector<int64_t> version_ids;
  // Its place in its event. Without one it is ranked.
  std::optional<int64_t> slot;
  // In seat order, if it repeats a match.
  std::vector<int64_t> random_seeds;
  // Its level is not from the secure generator, as in release 0.1.0.
  bool is_classic = false;

  // The rest is set once it is stored.
  int64_t id = 0;
  int64_t round_id = 0;
  // The versions that have made it void, and lose it without playing.
  std::vector<int64_t> forfeited_ids;

  // Set while it is leased.
  std::string server_id;
};

// What one core can take.
struct FixtureFilter {
  int64_t round_id = 0;
  // The versions whose tools it lacks.
  std::set<int64_t> barred;
  // Whether it has just played a match to its end, so that a void would be a
  // strike against the suspect.
  bool is_sound = false;
};

// They are played in this order.
absl::Status AddFixtures(Sql& sql, int64_t round_id,
                         const std::vector<Fixture>& fixtures);

// Empty if all that pass `filter` are played or leased. Those that were void
// come after all others, except that a sound core first tries a suspect again.
absl::StatusOr<std::optional<Fixture>> NextFixture(Sql& sql,
                                                   const FixtureFilter& filter);
absl::StatusOr<std::optional<Fixture>> LeaseFixture(
    Sql& sql, const std::string& server_id, const FixtureFilter& filter);

// For the transaction of its result, which therefore counts once. Fails if the
// lease has passed to another server.
absl::Status FinishFixture(Sql& sql, const Fixture& fixture);

// Takes a leased fixture out of the round's plan.
absl::Status CancelFixture(Sql& sql, const Fixture& fixture);

// Leaves it to be played again. Does nothing if the lease has passed. After
// enough strikes the failure's suspect forfeits it, and from then on each match
// of the round that it makes void.
absl::Status ReturnFixture(Sql& sql, const Fixture& fixture,
                           const std::optional<JobFailure>& failure);

// Has the ladder's void fixtures tried again at once, as if they were new.
absl::Status ForgetVoids(Sql& sql, const std::string& ladder);

absl::StatusOr<int64_t> CountFixtures(Sql& sql, int64_t round_id);
absl::StatusOr<int64_t> CountLeasedFixtures(Sql& sql, int64_t round_id);

}  // namespace botarena::server
