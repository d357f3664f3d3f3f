#include "server/store/dismissals.h"

namespace botarena::server {

absl::Status AddDismissal(Sql& sql, const Dismissal& dismissal) {
  return sql.Run(
      "INSERT INTO dismissals (account_id, ladder, bot, farewell) VALUES (?1, "
      "?2, ?3, ?4)",
      {AccountValue(dismissal.account_id), dismissal.ladder, dismissal.bot,
       dismissal.farewell});
}

absl::StatusOr<int64_t> LastDismissalId(Sql& sql) {
  return sql.Number("SELECT MAX(id) FROM dismissals");
}

absl::StatusOr<std::vector<Dismissal>> ReadDismissals(Sql& sql,
                                                      int64_t after_id) {
  return sql.SelectInto(
      "SELECT id, COALESCE(account_id, 0), COALESCE(ladder, ''), COALESCE(bot, "
      "''), farewell FROM dismissals WHERE id > ?1 ORDER BY id",
      {after_id}, &Dismissal::id, &Dismissal::account_id, &Dismissal::ladder,
      &Dismissal::bot, &Dismissal::farewell);
}

}  // namespace botarena::server
