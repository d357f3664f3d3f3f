// The log of results, with their records.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "botarena/v1/queries.pb.h"
#include "server/store/accounts.h"
#include "server/store/builds.h"
#include "server/store/fixtures.h"
#include "server/store/rounds.h"
#include "server/store/sql.h"

namespace botarena::server {

struct NewMatch {
  v1::Match summary;
  // 0 for practice.
  int64_t round_id = 0;
  std::string level_key;
  // In seat order.
  std::vector<Entrant> entrants;
  std::string record;
  std::vector<v1::LogEntry> logs;
  // SetPar will follow.
  bool awaits_par = false;
  // Empty if it had no uploads.
  std::string worker;
  std::optional<Fixture> fixture;
  // Set if it is the trial of the upload in its first seat.
  std::optional<BuildLease> trial;
  // Set if a referee made it void: the seats that may have caused that.
  std::optional<std::vector<int>> suspects;
};

// The par of a level. Both are empty if no way to finish it was found.
struct StoredPar {
  std::optional<v1::Par> par;
  std::string record;
};

struct StoredMatch {
  int64_t serial = 0;
  v1::Match summary;
  std::string level_key;
  // The account in the first seat.
  int64_t owner_id = kNoAccount;
  // Its level has matches left in a closing round. Until they have ended the
  // summary hides the level, and the record cannot be read.
  bool embargoed = false;
  bool in_closing_round = false;
};

// Leaves out what would tell of the level.
void HideLevel(v1::Match& summary);

void MakeVoid(v1::SeatResult& seat, const std::string& reason);

// Stores a match, and counts it unless its rating needs a par.
absl::Status AddMatch(Sql& sql, const NewMatch& match);

// Gives a match its par, and counts it. Does nothing unless it awaits one.
absl::Status SetPar(Sql& sql, const std::string& match_id,
                    const StoredPar& par);

// Their ids by level, in one round or in all, without the embargoed ones.
absl::StatusOr<std::map<std::string, std::vector<std::string>>>
MatchesAwaitingPar(Sql& sql, std::optional<int64_t> round_id);

absl::StatusOr<StoredMatch> ReadMatch(Sql& sql, const std::string& match_id);
absl::StatusOr<v1::MatchRecord> ReadRecord(Sql& sql, const StoredMatch& match);
absl::StatusOr<v1::Setup> ReadSetup(Sql& sql, const StoredMatch& match);
// The level of the round's last match that still has its record, if any does.
absl::StatusOr<std::optional<Level>> FindLevelOfRound(Sql& sql,
                                                      const Round& round);
// Of one account's bots, or of all.
absl::StatusOr<v1::Logs> ReadLogs(Sql& sql, const StoredMatch& match,
                                  std::optional<int64_t> account_id);
// The par that other matches of its closing round have on its level, if any.
absl::StatusOr<std::optional<v1::Par>> ReadParOfSiblings(
    Sql& sql, const StoredMatch& match);

// 0 if there is no match.
absl::StatusOr<int64_t> LastSerial(Sql& sql);
// The same in one round. It looks through the ladder's later rounds.
absl::StatusOr<int64_t> LastSerialOf(Sql& sql, const Round& round);

// A version's matches in a round, whether or not they have their par yet.
absl::StatusOr<int64_t> CountMatches(Sql& sql, int64_t round_id,
                                     int64_t version_id);

struct MatchFilter {
  // Empty lets all through.
  std::string ladder;
  std::string bot;
  // Of `bot`.
  std::string version;
  v1::Outcome outcome = v1::OUTCOME_UNSPECIFIED;
  int64_t before_serial = 0;
  int limit = 0;
};

// Ranked matches, newest first.
absl::StatusOr<std::vector<StoredMatch>> ListMatches(Sql& sql,
                                                     const MatchFilter& filter);

}  // namespace botarena::server
