#include "server/api/admin/accounts.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/base/unicode/labels.h"
#include "server/api/admin/report.h"
#include "server/store/accounts.h"
#include "server/store/dismissals.h"
#include "server/store/rounds.h"
#include "server/store/withdrawals.h"
#include "server/support/paging.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

constexpr size_t kLongestLabel = 200;
constexpr int kMostLabels = 20'000;
constexpr int kPage = 1000;

// Labels are folded here, since the two databases fold differently.
class KnownAccounts {
 public:
  static absl::StatusOr<KnownAccounts> Read(Sql& sql) {
    ARENA_ASSIGN_OR_RETURN(std::vector<StoredAccount> stored,
                           ReadAccounts(sql));
    KnownAccounts known;
    for (StoredAccount& account : stored)
      known.by_folded_[FoldLabel(account.label)].push_back(std::move(account));
    return known;
  }

  // Null if there is none. Release 0.1.0 folded less, so of several the exact
  // spelling is meant.
  const StoredAccount* Find(const std::string& label) const {
    const auto alike = by_folded_.find(FoldLabel(label));
    if (alike == by_folded_.end()) return nullptr;
    const auto exact =
        std::ranges::find(alike->second, label, &StoredAccount::label);
    return exact == alike->second.end() ? &alike->second.front() : &*exact;
  }

 private:
  std::map<std::string, std::vector<StoredAccount>> by_folded_;
};

absl::StatusOr<std::string> CleanLabel(absl::string_view text) {
  std::string label(text);
  absl::RemoveExtraAsciiWhitespace(&label);
  if (label.empty() || Printable(label, kLongestLabel) != label) {
    return Invalid("a label is one line of 1 to ", kLongestLabel,
                   " characters without control codes, not ", Quoted(text));
  }
  return label;
}

// The texts under each heading, folded.
std::map<std::string, std::set<std::string>> ByHeading(
    const v1::RosterEntry& entry) {
  std::map<std::string, std::set<std::string>> columns;
  for (const v1::RosterEntry::Row& row : entry.rows()) {
    for (const v1::RosterEntry::Cell& cell : row.cells()) {
      if (!cell.text().empty())
        columns[FoldLabel(cell.heading())].insert(FoldLabel(cell.text()));
    }
  }
  return columns;
}

absl::Status CheckSamePeople(const StoredAccount& account,
                             const v1::RosterEntry& entry) {
  const auto kept = ByHeading(account.roster_entry.value_or(v1::RosterEntry()));
  for (const auto& [heading, texts] : ByHeading(entry)) {
    const auto found = kept.find(heading);
    if (found == kept.end() || found->second == texts) continue;
    return Invalid("the account ", Quoted(account.label),
                   " exists, with something else under ", Quoted(heading),
                   ". If this is someone else, choose a --column that tells "
                   "them apart; if not, give --update");
  }
  return absl::OkStatus();
}

// One person keeps the columns that only an earlier roster had.
v1::RosterEntry Merged(const StoredAccount* account, v1::RosterEntry entry) {
  if (account == nullptr || !account->roster_entry) return entry;
  const v1::RosterEntry& kept = *account->roster_entry;
  if (kept.rows_size() != 1 || entry.rows_size() != 1)
    return ByHeading(entry).size() > 1 ? entry : kept;
  auto& cells = *entry.mutable_rows(0)->mutable_cells();
  for (const v1::RosterEntry::Cell& old : kept.rows(0).cells()) {
    const auto same = std::ranges::find(
        cells, FoldLabel(old.heading()),
        [](const auto& it) { return FoldLabel(it.heading()); });
    if (same == cells.end()) {
      *cells.Add() = old;
    } else if (same->text().empty()) {
      *same = old;
    }
  }
  return entry;
}

}  // namespace

absl::StatusOr<int64_t> FindAccount(Sql& sql, const std::string& label) {
  ARENA_ASSIGN_OR_RETURN(const std::string clean, CleanLabel(label));
  ARENA_ASSIGN_OR_RETURN(const auto accounts, KnownAccounts::Read(sql));
  if (const StoredAccount* found = accounts.Find(clean)) return found->id;
  return absl::NotFoundError(
      absl::StrCat("no account has the label ", Quoted(label),
                   "; `arena admin accounts` lists them"));
}

absl::StatusOr<v1::AddAccountsResponse> AddAccounts(
    Sql& sql, const v1::AddAccountsRequest& request) {
  if (request.labels_size() > kMostLabels)
    return Invalid("a roster holds up to ", kMostLabels, " accounts");
  const bool has_entries = !request.entries().empty();
  if (has_entries && request.entries_size() != request.labels_size())
    return Invalid("give no entries, or one for each label");
  ARENA_ASSIGN_OR_RETURN(const auto accounts, KnownAccounts::Read(sql));
  v1::AddAccountsResponse response;
  std::set<std::string> seen;
  for (int i = 0; i < request.labels_size(); ++i) {
    ARENA_ASSIGN_OR_RETURN(std::string label, CleanLabel(request.labels(i)));
    if (!seen.insert(FoldLabel(label)).second) continue;
    const StoredAccount* known = accounts.Find(label);
    if (known != nullptr) {
      if (has_entries && !request.update())
        ARENA_RETURN_IF_ERROR(CheckSamePeople(*known, request.entries(i)));
      response.set_existing(response.existing() + 1);
      label = known->label;
    }
    // A roster must not let in again someone whose tokens were revoked.
    if (known == nullptr || (request.further_tokens() && known->tokens > 0)) {
      v1::AddAccountsResponse::Issued& issued = *response.add_issued();
      issued.set_label(label);
      if (request.dry_run()) continue;
      issued.set_token(NewToken());
      ARENA_RETURN_IF_ERROR(AddToken(sql, label, issued.token()));
    }
    if (has_entries && !request.dry_run())
      ARENA_RETURN_IF_ERROR(
          SetRosterEntry(sql, label, Merged(known, request.entries(i))));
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
    if (account.roster_entry) *item.mutable_entry() = *account.roster_entry;
  }
  if (page.size() == kPage)
    list.set_next_page_token(absl::StrCat(page.back().id));
  return list;
}

absl::StatusOr<v1::Token> IssueToken(Sql& sql, const std::string& label) {
  ARENA_ASSIGN_OR_RETURN(const std::string clean, CleanLabel(label));
  ARENA_ASSIGN_OR_RETURN(const auto accounts, KnownAccounts::Read(sql));
  const StoredAccount* known = accounts.Find(clean);
  v1::Token token;
  token.set_token(NewToken());
  ARENA_RETURN_IF_ERROR(
      AddToken(sql, known ? known->label : clean, token.token()));
  return token;
}

absl::StatusOr<v1::Report> RenameAccount(
    Sql& sql, const Ladders& ladders, const v1::RenameAccountRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id, FindAccount(sql, request.label()));
  ARENA_ASSIGN_OR_RETURN(const std::string label,
                         CleanLabel(request.new_label()));
  if (FindAccount(sql, label).value_or(id) != id)
    return absl::AlreadyExistsError("another account has the label " +
                                    Quoted(label));
  ARENA_RETURN_IF_ERROR(SetLabel(sql, id, label));
  v1::Report report =
      ReportOf(Quoted(request.label()), " is now ", Quoted(label),
               ". Its tokens, bots and results stay.");
  for (const Ladder* ladder : ladders.current()) {
    if (std::ranges::count(ladder->terms->Get().accounts,
                           FoldLabel(request.label()), FoldLabel) > 0 &&
        !CheckInvited(sql, *ladder, id).ok())
      report.add_lines(
          absl::StrCat("The config of ", ladder->name,
                       " has the old label. Change it there too, and reload."));
  }
  return report;
}

absl::StatusOr<v1::Report> DeleteAccount(
    Sql& sql, const v1::DeleteAccountRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id, FindAccount(sql, request.label()));
  ARENA_ASSIGN_OR_RETURN(const auto names, ReadNamesInPlay(sql, id));
  v1::Report report =
      ReportOf("Deleted the account ", Quoted(request.label()), ".");
  for (const auto& [ladder, bot] : names) {
    if (!request.with_bots()) {
      return absl::FailedPreconditionError(absl::StrCat(
          Quoted(request.label()), " has entered ", bot, " on ", ladder,
          ". Give --with-bots to erase its sources and logs too, which cannot "
          "be undone"));
    }
    ARENA_ASSIGN_OR_RETURN(const Round round, FindRound(sql, ladder, 0));
    const bool is_final =
        round.frozen || (round.closed && round.scale == v1::SCALE_BEST_SCORE);
    if (!is_final)
      ARENA_RETURN_IF_ERROR(SetWithdrawn(sql, ladder, bot, /*withdrawn=*/true));
    report.add_lines(
        absl::StrCat(bot,
                     is_final ? " keeps its place in the final standings of "
                              : " is withdrawn from ",
                     ladder, "."));
  }
  ARENA_RETURN_IF_ERROR(AddDismissal(sql, {.account_id = id}));
  ARENA_RETURN_IF_ERROR(EraseAccount(sql, id));
  return report;
}

}  // namespace botarena::server
