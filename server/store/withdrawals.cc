#include "server/store/withdrawals.h"

#include "absl/strings/ascii.h"
#include "sdk/base/status.h"
#include "server/store/fixtures.h"
#include "server/store/referee_voids.h"

namespace botarena::server {

absl::StatusOr<std::set<std::string>> ReadWithdrawn(Sql& sql,
                                                    const std::string& ladder) {
  ARENA_ASSIGN_OR_RETURN(
      const auto names,
      sql.SelectColumn<std::string>(
          "SELECT folded_bot FROM withdrawals WHERE ladder = ?1", {ladder}));
  return std::set(names.begin(), names.end());
}

absl::Status SetWithdrawn(Sql& sql, const std::string& ladder,
                          const std::string& bot, bool withdrawn) {
  ARENA_RETURN_IF_ERROR(sql.Run(
      withdrawn
          ? "INSERT INTO withdrawals VALUES (?1, ?2) ON CONFLICT DO NOTHING"
          : "DELETE FROM withdrawals WHERE ladder = ?1 AND folded_bot = ?2",
      {ladder, absl::AsciiStrToLower(bot)}));
  if (!withdrawn) ARENA_RETURN_IF_ERROR(ForgetRefereeVoids(sql, ladder, bot));
  // The bot may be what a closing round was stuck on.
  ARENA_RETURN_IF_ERROR(ForgetVoids(sql, ladder));
  return ReviseRounds(sql, ladder);
}

absl::StatusOr<std::vector<Placings>> ReadMatchesOfWithdrawn(
    Sql& sql, const Round& round) {
  ARENA_ASSIGN_OR_RETURN(
      const auto rows,
      sql.Select<int, int64_t, v1::Match>(
          "SELECT seat, version_id, summary FROM matches JOIN seats "
          "USING (serial) WHERE round_id + 0 = ?2 AND serial IN ("
          "SELECT serial FROM seats WHERE ladder || '' = ?1 "
          "AND outcome <> ?3 AND folded_bot IN "
          "(SELECT folded_bot FROM withdrawals WHERE ladder = ?1)) "
          "ORDER BY serial, seat",
          {round.ladder, round.id, v1::OUTCOME_VOID}));
  std::vector<Placings> matches;
  for (const auto& [seat, version_id, match] : rows) {
    if (seat >= match.seats_size()) return DamagedRow();
    if (seat == 0 || matches.empty()) matches.emplace_back();
    matches.back().push_back({version_id, match.seats(seat).rank()});
  }
  return matches;
}

}  // namespace botarena::server
