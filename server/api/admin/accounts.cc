#include "server/api/admin/accounts.h"

#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/store/accounts.h"
#include "server/support/paging.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

constexpr size_t kLongestLabel = 200;
constexpr int kMostLabels = 20'000;
constexpr int kPage = 1000;

// By label in lower case. It is folded here, since the two databases fold
// differently.
using KnownAccounts = std::map<std::string, StoredAccount>;

absl::StatusOr<KnownAccounts> ReadByLabel(Sql& sql) {
  ARENA_ASSIGN_OR_RETURN(const auto stored, ReadAccounts(sql));
  KnownAccounts accounts;
  for (const StoredAccount& account : stored)
    accounts[absl::AsciiStrToLower(account.label)] = account;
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
  ARENA_ASSIGN_OR_RETURN(const KnownAccounts accounts, ReadByLabel(sql));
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
  ARENA_ASSIGN_OR_RETURN(const KnownAccounts accounts, ReadByLabel(sql));
  v1::AddAccountsResponse response;
  std::set<std::string> seen;
  for (const std::string& written : request.labels()) {
    ARENA_ASSIGN_OR_RETURN(std::string label, CleanLabel(written));
    const std::string folded = absl::AsciiStrToLower(label);
    if (!seen.insert(folded).second) continue;
    if (const auto known = accounts.find(folded); known != accounts.end()) {
      response.set_existing(response.existing() + 1);
      // A roster must not let in again someone whose tokens were revoked.
      if (!request.further_tokens() || known->second.tokens == 0) continue;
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
  ARENA_ASSIGN_OR_RETURN(const auto page, ReadAccounts(sql, after, kPage));
  v1::AccountList list;
  for (const StoredAccount& account : page) {
    v1::AccountList::Item& item = *list.add_accounts();
    ARENA_ASSIGN_OR_RETURN(*item.mutable_account(),
                           ReadAccount(sql, account.id));
    item.set_tokens(account.tokens);
  }
  if (page.size() == kPage)
    list.set_next_page_token(absl::StrCat(page.back().id));
  return list;
}

absl::StatusOr<v1::Token> IssueToken(Sql& sql, const std::string& label) {
  ARENA_ASSIGN_OR_RETURN(const std::string clean, CleanLabel(label));
  ARENA_ASSIGN_OR_RETURN(const KnownAccounts accounts, ReadByLabel(sql));
  const auto known = accounts.find(absl::AsciiStrToLower(clean));
  v1::Token token;
  token.set_token(NewToken());
  ARENA_RETURN_IF_ERROR(
      AddToken(sql, known == accounts.end() ? clean : known->second.label,
               token.token()));
  return token;
}

}  // namespace botarena::server
