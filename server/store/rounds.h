// Rounds: the stretches of a ladder that each have one leaderboard.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/ladder/ladder.h"
#include "server/store/sql.h"

namespace botarena::server {

struct Round {
  int64_t id = 0;
  std::string ladder;
  int number = 0;
  // As Ladder::Definition gave it.
  std::string definition;
  v1::Scale scale = v1::SCALE_UNSPECIFIED;
  bool higher_is_better = true;
  int seats = 1;
  // Rises with whatever may change its standings.
  int64_t revision = 0;
  bool closed = false;
  bool is_closing_round = false;
  bool frozen = false;
  // It ended under release 0.1.0, and keeps the standings that that gave it.
  bool first_method = false;
  // How many entries the log beside its standings has.
  int corrections = 0;
};

// Gives `ladder` its latest round or, if its definition has changed, a new one.
// Its own game, if it has one, must have been stored.
// A closed ladder instead goes back to the definition that it closed under.
absl::Status OpenRound(Sql& sql, Ladder& ladder);

// The ladders, other than `current`, that somebody has entered. They are
// closed.
absl::StatusOr<std::vector<Ladder>> ReadRetiredLadders(
    Sql& sql, const std::vector<Ladder>& current);

// That of the ladder's latest round, without an expected end or a word on being
// stuck. Its `round` is 0 if there is none.
absl::StatusOr<RoundState> ReadRoundState(Sql& sql, const std::string& ladder);

// Has a running ladder take up a change of its round at once.
absl::Status RefreshState(Sql& sql, const Ladder& ladder);

// Refuses a ladder that has been closed, through any server.
absl::Status CheckOpen(Sql& sql, const std::string& ladder);

// A ladder that closed by the time in its config opens again if that is moved
// before its closing round begins. One that the organiser closed never does.
enum class ClosedBy { kOrganiser, kTime };
absl::Status CloseRound(Sql& sql, int64_t round_id, int64_t time, ClosedBy by);

// Opens or closes the ladder's round, as its deadline and its extensions now
// have it.
absl::Status FollowDeadline(Sql& sql, const Ladder& ladder);

// An empty `until` takes the extension back.
absl::Status SetExtension(Sql& sql, const Ladder& ladder, int64_t account_id,
                          std::optional<int64_t> until);

// Adds a round with no leaderboard, for an event's fixtures. Returns its id.
absl::StatusOr<int64_t> AddSideRound(Sql& sql, const Ladder& ladder);

// Adds the round that follows `last`, and returns its id. Of its `matches`, the
// `undrawn` ones get their fixtures later.
absl::StatusOr<int64_t> AddClosingRound(Sql& sql, const Ladder& ladder,
                                        const RoundState& last, int64_t matches,
                                        int64_t undrawn);
absl::Status CountAsDrawn(Sql& sql, int64_t round_id, int64_t matches);
// Freezes a closing round whose matches are all played, if they have their par.
absl::Status FreezeIfCounted(Sql& sql, int64_t round_id);

// A closing round is not final while it has further fixtures, of which `added`
// replace no match.
absl::Status Unfreeze(Sql& sql, int64_t round_id, int64_t added);

// Has the standings of one round, or of all of a ladder's, worked out again.
absl::Status ReviseRound(Sql& sql, int64_t round_id);
absl::Status ReviseRounds(Sql& sql, const std::string& ladder);

// What the round is played with, if its game is an own game.
absl::StatusOr<std::optional<v1::Setup>> ReadOwnSetup(Sql& sql,
                                                      int64_t round_id);

// `number` 0 means the current round.
absl::StatusOr<Round> FindRound(Sql& sql, const std::string& ladder,
                                int number);
absl::StatusOr<Round> ReadRound(Sql& sql, int64_t id);

}  // namespace botarena::server
