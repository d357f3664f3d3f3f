#include "server/admin/accounts.h"

#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "server/store/accounts.h"
#include "server/support/paging.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

constexpr size_t kLongestLabel = 200;
constexpr int kMostLabels = 20'000;
constexpr int kPage = 1000;

struct KnownAccount {
  int64_t id = kNoAccount;
  std::string label;
  bool has_token = false;
};

// By their labels in lower case, which the databases would not agree on.
using KnownAccounts = std::map<std::string, KnownAccount>;

absl::StatusOr<KnownAccounts> ReadAccounts(Sql& sql) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT id, label, COUNT(hash) FROM accounts LEFT JOIN tokens "
                "ON account_id = id GROUP BY id, label",
                {}));
  KnownAccounts accounts;
  for (const Row& row : rows) {
    accounts[absl::AsciiStrToLower(row.Text(1))] = {row.Long(0), row.Text(1),
                                                    row.Long(2) > 0};
  }
  return accounts;
}

absl::StatusOr<std::string> CleanLabel(absl::string_view text) {
  std::string label(text);
  absl::RemoveExtraAsciiWhitespace(&label);
  if (label.empty() || Printable(label, kLongestLabel) != label) {
    return Invalid("a label is one line of 1 to ", kLongestLabel,
                   " characters without control codes, not ", Quoted(text));
  }
  return label;
}

}  // namespace

absl::StatusOr<int64_t> FindAccount(Sql& sql, const std::string& label) {
  ARENA_ASSIGN_OR_RETURN(const std::string clean, CleanLabel(label));
  ARENA_ASSIGN_OR_RETURN(const KnownAccounts accounts, ReadAccounts(sql));
  const auto found = accounts.find(absl::AsciiStrToLower(clean));
  if (found != accounts.end()) return found->second.id;
  return absl::NotFoundError(
      absl::StrCat("no account has the label ", Quoted(label),
                   "; `arena admin accounts` lists them"));
}

absl::StatusOr<v1::AddAccountsResponse> AddAccounts(
    Sql& sql, const v1::AddAccountsRequest& request) {
  if (request.labels_size() > kMostLabels) {
    return Invalid("a roster holds up to ", kMostLabels, " accounts");
  }
  ARENA_ASSIGN_OR_RETURN(const KnownAccounts accounts, ReadAccounts(sql));
  v1::AddAccountsResponse response;
  std::set<std::string> seen;
  for (const std::string& written : request.labels()) {
    ARENA_ASSIGN_OR_RETURN(std::string label, CleanLabel(written));
    const std::string folded = absl::AsciiStrToLower(label);
    if (!seen.insert(folded).second) continue;
    if (const auto known = accounts.find(folded); known != accounts.end()) {
      response.set_existing(response.existing() + 1);
      // A roster must not let in again someone whose tokens were revoked.
      if (!request.further_tokens() || !known->second.has_token) continue;
      label = known->second.label;
    }
    v1::AddAccountsResponse::Issued& issued = *response.add_issued();
    issued.set_label(label);
    issued.set_token(NewToken());
    ARENA_RETURN_IF_ERROR(AddToken(sql, label, issued.token()));
  }
  return response;
}

absl::StatusOr<v1::AccountList> ListAccounts(
    Sql& sql, const v1::ListAccountsRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const int64_t after,
                         ReadPageToken(request.page_token(), 0));
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT id, COUNT(hash) FROM accounts LEFT JOIN tokens "
                "ON account_id = id WHERE id > ?1 GROUP BY id ORDER BY id "
                "LIMIT ?2",
                {after, kPage}));
  v1::AccountList list;
  for (const Row& row : rows) {
    v1::AccountList::Item& item = *list.add_accounts();
    ARENA_ASSIGN_OR_RETURN(*item.mutable_account(),
                           ReadAccount(sql, row.Long(0)));
    item.set_tokens(row.Int(1));
  }
  if (rows.size() == kPage) {
    list.set_next_page_token(absl::StrCat(rows.back().Long(0)));
  }
  return list;
}

absl::StatusOr<v1::Token> IssueToken(Sql& sql, const std::string& label) {
  ARENA_ASSIGN_OR_RETURN(const std::string clean, CleanLabel(label));
  ARENA_ASSIGN_OR_RETURN(const KnownAccounts accounts, ReadAccounts(sql));
  const auto known = accounts.find(absl::AsciiStrToLower(clean));
  v1::Token token;
  token.set_token(NewToken());
  ARENA_RETURN_IF_ERROR(
      AddToken(sql, known == accounts.end() ? clean : known->second.label,
               token.token()));
  return token;
}

absl::StatusOr<v1::RevokeTokensResponse> RevokeTokens(Sql& sql,
                                                      int64_t account_id) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows revoked,
      sql.Query("DELETE FROM tokens WHERE account_id = ?1 RETURNING hash",
                {account_id}));
  v1::RevokeTokensResponse response;
  response.set_revoked(static_cast<int>(revoked.size()));
  return response;
}

}  // namespace botarena::server
