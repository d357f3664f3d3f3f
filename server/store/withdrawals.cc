#include "server/store/withdrawals.h"

#include "absl/strings/ascii.h"
#include "sdk/games/support/status.h"
#include "server/store/fixtures.h"

namespace botarena::server {

absl::StatusOr<std::set<std::string>> ReadWithdrawn(Sql& sql,
                                                    const std::string& ladder) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT folded_bot FROM withdrawals WHERE ladder = ?1",
                {ladder}));
  std::set<std::string> names;
  for (const Row& row : rows) names.insert(row.Text(0));
  return names;
}

absl::Status SetWithdrawn(Sql& sql, const std::string& ladder,
                          const std::string& bot, bool withdrawn) {
  ARENA_RETURN_IF_ERROR(sql.Run(
      withdrawn
          ? "INSERT INTO withdrawals VALUES (?1, ?2) ON CONFLICT DO NOTHING"
          : "DELETE FROM withdrawals WHERE ladder = ?1 AND folded_bot = ?2",
      {ladder, absl::AsciiStrToLower(bot)}));
  // The bot may be what a closing round was stuck on.
  ARENA_RETURN_IF_ERROR(ForgetVoids(sql, ladder));
  return ReviseRounds(sql, ladder);
}

absl::StatusOr<std::vector<Placings>> ReadMatchesOfWithdrawn(
    Sql& sql, const Round& round) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT seat, version_id, summary FROM matches JOIN seats "
                "USING (serial) WHERE round_id + 0 = ?2 AND serial IN ("
                "SELECT serial FROM seats WHERE ladder || '' = ?1 "
                "AND outcome <> ?3 AND folded_bot IN "
                "(SELECT folded_bot FROM withdrawals WHERE ladder = ?1)) "
                "ORDER BY serial, seat",
                {round.ladder, round.id, v1::OUTCOME_VOID}));
  std::vector<Placings> matches;
  for (const Row& row : rows) {
    v1::Match match;
    const int seat = row.Int(0);
    if (!match.ParseFromString(row.Text(2)) || seat >= match.seats_size()) {
      return absl::DataLossError("a stored match is damaged");
    }
    if (seat == 0 || matches.empty()) matches.emplace_back();
    matches.back().push_back({row.Long(1), match.seats(seat).rank()});
  }
  return matches;
}

}  // namespace botarena::server
