#include "server/store/referee_voids.h"

#include <cmath>
#include <map>

#include "absl/strings/ascii.h"
#include "server/store/dismissals.h"
#include "server/store/job_failure.h"
#include "server/store/rounds.h"
#include "server/support/log.h"

namespace botarena::server {
namespace {

// A referee that fails at random sets an innocent version aside about this
// rarely.
constexpr double kFalseAlarmChance = 1e-4;

struct Conduct {
  int64_t matches = 0;
  int64_t strikes = 0;
};

// Of the versions from `low` to `high`, by id.
absl::StatusOr<Conduct> ReadConduct(Sql& sql, int64_t round_id, int64_t low,
                                    int64_t high) {
  ARENA_ASSIGN_OR_RETURN(
      const auto rows,
      sql.SelectInto(
          "SELECT CAST(SUM(matches) AS BIGINT), CAST(SUM(strikes) AS BIGINT) "
          "FROM ("
          "SELECT round_id, version_id, voids AS matches, strikes FROM "
          "referee_voids "
          "UNION ALL SELECT round_id, version_id, matches, 0 FROM seat_totals "
          "UNION ALL SELECT round_id, version_id, matches, 0 FROM par_totals) "
          "AS played "
          "WHERE round_id = ?1 AND version_id BETWEEN ?2 AND ?3",
          {round_id, low, high}, &Conduct::matches, &Conduct::strikes));
  return rows[0];
}

bool StandsOut(Conduct own, Conduct all) {
  // Half a strike in ten matches stands in for rivals that have hardly played.
  const double rate =
      (all.strikes - own.strikes + 0.5) / (all.matches - own.matches + 10);
  const double expected = rate * own.matches;
  const double strikes = own.strikes;
  // Chernoff's bound on the chance of so many.
  return own.strikes >= kStrikesToBlame && strikes > expected &&
         strikes - expected - strikes * std::log(strikes / expected) <
             std::log(kFalseAlarmChance);
}

}  // namespace

absl::Status CountRefereeVoid(Sql& sql, const std::string& ladder,
                              int64_t round_id,
                              const std::vector<Entrant>& entrants,
                              const std::vector<int>& suspects) {
  std::map<int64_t, const Entrant*> struck;
  for (const Entrant& entrant : entrants) struck[entrant.version_id] = nullptr;
  for (const int seat : suspects)
    struck[entrants[seat].version_id] = &entrants[seat];
  for (const auto& [id, suspect] : struck) {
    ARENA_RETURN_IF_ERROR(sql.Run(
        "INSERT INTO referee_voids AS old VALUES (?1, ?2, 1, ?3) ON CONFLICT "
        "(round_id, version_id) "
        "DO UPDATE SET voids = old.voids + 1, strikes = old.strikes + ?3",
        {round_id, id, int64_t{suspect != nullptr}}));
  }
  ARENA_ASSIGN_OR_RETURN(const Conduct all,
                         ReadConduct(sql, round_id, 0, INT64_MAX));
  for (const auto& [id, suspect] : struck) {
    if (suspect == nullptr || suspect->entry == v1::ENTRY_HOUSE) continue;
    ARENA_ASSIGN_OR_RETURN(const Conduct own,
                           ReadConduct(sql, round_id, id, id));
    ARENA_ASSIGN_OR_RETURN(const bool was_already, IsSetAside(sql, id));
    if (was_already || !StandsOut(own, all)) continue;
    ARENA_RETURN_IF_ERROR(sql.Run(
        "UPDATE versions SET set_aside_in = ?2 WHERE id = ?1", {id, round_id}));
    ARENA_RETURN_IF_ERROR(ReviseRound(sql, round_id));
    if (suspect->entry == v1::ENTRY_CONNECTED) {
      ARENA_RETURN_IF_ERROR(AddDismissal(
          sql,
          {.ladder = ladder, .bot = suspect->bot, .farewell = kWhySetAside}));
    }
    Log(Severity::kWarning, ladder, ": version ", suspect->version, " of ",
        suspect->bot, " is set aside, as it may have made the referee fail in ",
        own.strikes, " of its ", own.matches,
        " matches. It returns when the game's folder is mended, or with `arena "
        "admin withdraw --undo`");
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> IsSetAside(Sql& sql, int64_t version_id) {
  return sql.Number("SELECT set_aside_in FROM versions WHERE id = ?1",
                    {version_id});
}

absl::Status ForgetRefereeVoids(Sql& sql, const std::string& ladder,
                                const std::string& bot) {
  ARENA_ASSIGN_OR_RETURN(const RoundState state, ReadRoundState(sql, ladder));
  if (state.closing_round) return absl::OkStatus();
  const std::string versions =
      "(SELECT id FROM versions WHERE ladder = ?1 AND (?2 = '' OR LOWER(bot) = "
      "?2))";
  const std::vector<Value> arguments = {ladder, absl::AsciiStrToLower(bot)};
  ARENA_RETURN_IF_ERROR(sql.Run(
      "DELETE FROM referee_voids WHERE version_id IN " + versions, arguments));
  ARENA_RETURN_IF_ERROR(sql.Run(
      "UPDATE versions SET set_aside_in = 0 WHERE set_aside_in > 0 AND id IN " +
          versions,
      arguments));
  return ReviseRound(sql, state.round_id);
}

}  // namespace botarena::server
