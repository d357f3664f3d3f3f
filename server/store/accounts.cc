#include "server/store/accounts.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "botarena/v1/submissions.pb.h"
#include "sdk/base/digest.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/base/unicode/labels.h"
#include "server/store/referee_voids.h"
#include "server/support/calendar.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

constexpr size_t kLongestVersion = 64;
constexpr int64_t kDayMillis = int64_t{24} * 60 * 60 * 1000;

absl::Status CheckNotWithdrawn(Sql& sql, const std::string& ladder,
                               const std::string& bot) {
  ARENA_ASSIGN_OR_RETURN(const int64_t withdrawals,
                         sql.Number("SELECT COUNT(*) FROM withdrawals "
                                    "WHERE ladder = ?1 AND folded_bot = ?2",
                                    {ladder, absl::AsciiStrToLower(bot)}));
  if (withdrawals == 0) return absl::OkStatus();
  return absl::PermissionDeniedError(
      absl::StrCat("the organiser has withdrawn ", bot, " from ", ladder));
}

absl::Status CheckRoomForVersion(Sql& sql, const std::string& ladder,
                                 const Limits& limits, const Entrant& entrant) {
  // A name whose uploads have all failed is free, unless it has played.
  ARENA_ASSIGN_OR_RETURN(
      const auto names,
      sql.Select<int, bool, std::optional<std::string>>(
          "SELECT COUNT(DISTINCT bot), COUNT(CASE WHEN bot = ?3 THEN 1 "
          "END), MIN(bot) FROM versions v WHERE account_id = ?1 AND ladder = "
          "?2 "
          "AND LOWER(bot) NOT IN "
          "(SELECT folded_bot FROM withdrawals WHERE ladder = ?2) "
          "AND (NOT EXISTS (SELECT 1 FROM submissions s "
          "WHERE s.version_id = v.id AND s.state = ?4) "
          "OR EXISTS (SELECT 1 FROM seats s "
          "WHERE s.folded_bot = LOWER(v.bot) AND s.version_id = v.id))",
          {entrant.account_id, ladder, entrant.bot,
           v1::Submission::STATE_FAILED}));
  const auto& [used, has_this_name, example] = names[0];
  if (!has_this_name && used >= limits.names_per_account) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "an account may have ", Counted(limits.names_per_account, "name"),
        " on a ladder; play under one that you have used, such as ",
        example.value_or("")));
  }
  ARENA_ASSIGN_OR_RETURN(
      const int64_t recent,
      sql.Number("SELECT COUNT(*) FROM versions "
                 "WHERE account_id = ?1 AND ladder = ?2 AND created > ?3",
                 {entrant.account_id, ladder, UnixMillis() - kDayMillis}));
  if (recent >= limits.versions_per_day) {
    return absl::ResourceExhaustedError(
        absl::StrCat("an account may enter ",
                     Counted(limits.versions_per_day, "new version"),
                     " a day on a ladder; practice has no such limit"));
  }
  return absl::OkStatus();
}

}  // namespace

Value AccountValue(int64_t account_id) {
  return account_id == kNoAccount ? Value() : Value(account_id);
}

absl::Status AddToken(Sql& sql, const std::string& label,
                      const std::string& token) {
  ARENA_RETURN_IF_ERROR(
      sql.Run("INSERT INTO accounts (label, created) VALUES (?1, ?2) "
              "ON CONFLICT (label) DO NOTHING",
              {label, UnixMillis()}));
  return sql.Run(
      "INSERT INTO tokens SELECT ?1, id, ?2 FROM accounts WHERE label = ?3",
      {Sha256(token), UnixMillis(), label});
}

absl::StatusOr<int64_t> Authenticate(Sql& sql, const std::string& token) {
  if (token.empty()) {
    return absl::UnauthenticatedError(
        "this needs an account's token; see `arena login`");
  }
  ARENA_ASSIGN_OR_RETURN(
      const int64_t account_id,
      sql.Number("SELECT account_id FROM tokens WHERE hash = ?1",
                 {Sha256(token)}));
  if (account_id == kNoAccount) {
    return absl::UnauthenticatedError("the token is not valid on this server");
  }
  return account_id;
}

absl::StatusOr<v1::Account> ReadAccount(Sql& sql, int64_t account_id) {
  ARENA_ASSIGN_OR_RETURN(const auto rows,
                         sql.Select<std::string, std::optional<std::string>>(
                             "SELECT label, name FROM accounts LEFT JOIN bots "
                             "ON account_id = id WHERE id = ?1 ORDER BY folded",
                             {account_id}));
  v1::Account account;
  for (const auto& [label, bot] : rows) {
    account.set_label(label);
    if (bot) account.add_bots(*bot);
  }
  return account;
}

absl::StatusOr<std::vector<StoredAccount>> ReadAccounts(Sql& sql,
                                                        int64_t after_id,
                                                        int64_t limit) {
  return sql.SelectInto(
      "SELECT id, label, COUNT(hash), roster_entry FROM accounts LEFT JOIN "
      "tokens "
      "ON account_id = id WHERE id > ?1 AND deleted = 0 GROUP BY id ORDER BY "
      "id LIMIT ?2",
      {after_id, limit}, &StoredAccount::id, &StoredAccount::label,
      &StoredAccount::tokens, &StoredAccount::roster_entry);
}

absl::StatusOr<int> DeleteTokens(Sql& sql, int64_t account_id) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows deleted,
      sql.Query("DELETE FROM tokens WHERE account_id = ?1 RETURNING hash",
                {account_id}));
  return static_cast<int>(deleted.size());
}

absl::StatusOr<std::string> ReadLabel(Sql& sql, int64_t account_id) {
  ARENA_ASSIGN_OR_RETURN(
      const auto label,
      sql.SelectValue<std::string>("SELECT label FROM accounts WHERE id = ?1",
                                   {account_id}));
  return label.value_or("");
}

absl::Status SetLabel(Sql& sql, int64_t account_id, const std::string& label) {
  return sql.Run("UPDATE accounts SET label = ?2 WHERE id = ?1",
                 {account_id, label});
}

absl::Status SetRosterEntry(Sql& sql, const std::string& label,
                            const v1::RosterEntry& entry) {
  return sql.Run("UPDATE accounts SET roster_entry = ?2 WHERE label = ?1",
                 {label, Blob{entry.SerializeAsString()}});
}

absl::StatusOr<std::vector<std::tuple<std::string, std::string>>>
ReadNamesInPlay(Sql& sql, int64_t account_id) {
  return sql.Select<std::string, std::string>(
      "SELECT DISTINCT ladder, bot FROM versions WHERE account_id = ?1 ORDER "
      "BY ladder, bot",
      {account_id});
}

absl::Status EraseAccount(Sql& sql, int64_t account_id) {
  for (const char* table : {"tokens", "logs", "picks", "extensions"})
    ARENA_RETURN_IF_ERROR(
        sql.Run(absl::StrCat("DELETE FROM ", table, " WHERE account_id = ?1"),
                {account_id}));
  ARENA_RETURN_IF_ERROR(sql.Run(
      "UPDATE submission_files SET source = ?2, build_log = NULL, artifact = "
      "NULL WHERE id IN "
      "(SELECT version FROM versions WHERE account_id = ?1 AND entry = ?3)",
      {account_id, Blob(), v1::ENTRY_UPLOAD}));
  ARENA_RETURN_IF_ERROR(sql.Run(
      "UPDATE submissions SET state = ?2, server_id = NULL, trouble = 'its "
      "account was deleted' "
      "WHERE version_id IN (SELECT id FROM versions WHERE account_id = ?1)",
      {account_id, v1::Submission::STATE_FAILED}));
  return sql.Run(
      "UPDATE accounts SET label = ?2, roster_entry = NULL, deleted = 1 WHERE "
      "id = ?1",
      {account_id, "deleted-" + NewId()});
}

absl::Status CheckInvited(Sql& sql, const Ladder& ladder, int64_t account_id) {
  const std::vector<std::string> invited = ladder.terms->Get().accounts;
  if (invited.empty()) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(const std::string label, ReadLabel(sql, account_id));
  if (std::ranges::count(invited, FoldLabel(label), FoldLabel) > 0)
    return absl::OkStatus();
  return absl::PermissionDeniedError(
      absl::StrCat("the ladder ", ladder.name,
                   " is only for the accounts that the organiser has named"));
}

absl::Status CheckMayEnter(Sql& sql, const Ladder& ladder, int64_t account_id,
                           v1::Entry entry) {
  ARENA_RETURN_IF_ERROR(ladder.CheckAdmits(entry, account_id));
  return CheckInvited(sql, ladder, account_id);
}

absl::StatusOr<std::string> LabelOfOwner(Sql& sql, const std::string& ladder,
                                         const std::string& bot) {
  ARENA_RETURN_IF_ERROR(CheckName("bot", bot));
  ARENA_ASSIGN_OR_RETURN(
      const auto label,
      sql.SelectValue<std::string>(
          "SELECT label FROM versions JOIN accounts a "
          "ON a.id = account_id WHERE ladder = ?1 AND LOWER(bot) = ?2 LIMIT 1",
          {ladder, absl::AsciiStrToLower(bot)}));
  if (label) return *label;
  return absl::NotFoundError(
      absl::StrCat("no bot called ", bot, " has entered ", ladder));
}

absl::Status CheckEntrant(Sql& sql, Entrant& entrant) {
  ARENA_RETURN_IF_ERROR(CheckName("bot", entrant.bot));
  if (entrant.version.size() > kLongestVersion ||
      !std::ranges::all_of(entrant.version, absl::ascii_isprint)) {
    return Invalid("a version is up to ", kLongestVersion,
                   " characters of printable ASCII, not ",
                   Quoted(entrant.version));
  }
  ARENA_ASSIGN_OR_RETURN(
      const auto owners,
      sql.Select<int64_t, std::string>(
          "SELECT account_id, name FROM bots WHERE folded = ?1",
          {absl::AsciiStrToLower(entrant.bot)}));
  if (owners.empty()) return absl::OkStatus();
  const auto& [owner_id, name] = owners[0];
  if (owner_id != entrant.account_id) {
    return absl::PermissionDeniedError(
        absl::StrCat("the name ", entrant.bot, " belongs to another account"));
  }
  entrant.bot = name;
  return absl::OkStatus();
}

absl::Status Enrol(Sql& sql, const std::string& ladder, const Limits& limits,
                   Entrant& entrant) {
  if (entrant.entry != v1::ENTRY_HOUSE) {
    ARENA_RETURN_IF_ERROR(CheckEntrant(sql, entrant));
    ARENA_RETURN_IF_ERROR(CheckNotWithdrawn(sql, ladder, entrant.bot));
    ARENA_RETURN_IF_ERROR(sql.Run(
        "INSERT INTO bots VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING",
        {absl::AsciiStrToLower(entrant.bot), entrant.bot, entrant.account_id}));
  }
  ARENA_ASSIGN_OR_RETURN(
      entrant.version_id,
      sql.Number("SELECT id FROM versions WHERE ladder = ?1 AND bot = ?2 "
                 "AND version = ?3 AND entry = ?4",
                 {ladder, entrant.bot, entrant.version, entrant.entry}));
  if (entrant.version_id != 0) {
    ARENA_ASSIGN_OR_RETURN(const bool is_set_aside,
                           IsSetAside(sql, entrant.version_id));
    return is_set_aside ? absl::PermissionDeniedError(kWhySetAside)
                        : absl::OkStatus();
  }
  if (entrant.entry != v1::ENTRY_HOUSE) {
    ARENA_RETURN_IF_ERROR(CheckRoomForVersion(sql, ladder, limits, entrant));
  }
  ARENA_ASSIGN_OR_RETURN(
      entrant.version_id,
      sql.Number("INSERT INTO versions (ladder, bot, version, entry, "
                 "account_id, created, by_owner) "
                 "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) RETURNING id",
                 {ladder, entrant.bot, entrant.version, entrant.entry,
                  AccountValue(entrant.account_id), UnixMillis(),
                  int64_t{entrant.by_owner}}));
  return GivePrecedence(sql, entrant.version_id);
}

absl::Status GivePrecedence(Sql& sql, int64_t version_id) {
  return sql.Run(
      "UPDATE versions SET precedence = 1 + (SELECT MAX(precedence) "
      "FROM versions v WHERE v.ladder = versions.ladder "
      "AND v.bot = versions.bot) WHERE id = ?1",
      {version_id});
}

}  // namespace botarena::server
