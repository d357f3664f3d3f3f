#include "server/api/admin/entries.h"

#include <map>

#include "google/protobuf/util/time_util.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/api/admin/accounts.h"
#include "server/api/admin/report.h"
#include "server/ranking/entries.h"
#include "server/store/submissions.h"
#include "server/support/calendar.h"
#include "server/support/paging.h"

namespace botarena::server {
namespace {

constexpr int kAccountsPerPage = 1000;

// By account, its best line in `round` or, with no rank, before a closing
// round.
absl::StatusOr<std::map<int64_t, v1::Standing>> ReadBestLines(
    Sql& sql, Ratings& ratings, const Round& round,
    const Standings& standings) {
  std::map<int64_t, v1::Standing> lines;
  for (const RatedVersion* line : standings.ranked())
    lines.emplace(line->account_id, line->standing);
  if (!round.is_closing_round) return lines;
  ARENA_ASSIGN_OR_RETURN(const Round last,
                         FindRound(sql, round.ladder, round.number - 1));
  ARENA_ASSIGN_OR_RETURN(const auto before, ratings.Exact(last));
  for (const RatedVersion* line : before->ranked()) {
    if (line->standing.entry() != v1::ENTRY_CONNECTED ||
        lines.contains(line->account_id))
      continue;
    (lines[line->account_id] = line->standing).clear_rank();
  }
  return lines;
}

}  // namespace

absl::StatusOr<v1::EntryList> ListEntries(Sql& sql, Ratings& ratings,
                                          const Ladder& ladder,
                                          const std::string& page_token) {
  ARENA_ASSIGN_OR_RETURN(const int64_t after, ReadPageToken(page_token, 0));
  ARENA_ASSIGN_OR_RETURN(const auto accounts,
                         ReadAccounts(sql, after, kAccountsPerPage));
  ARENA_ASSIGN_OR_RETURN(const Round round, FindRound(sql, ladder.name, 0));
  ARENA_ASSIGN_OR_RETURN(const auto standings, ratings.Exact(round));
  ARENA_ASSIGN_OR_RETURN(const auto entries,
                         ReadEntries(sql, round, *standings));
  ARENA_ASSIGN_OR_RETURN(auto lines,
                         ReadBestLines(sql, ratings, round, *standings));
  const std::map<int64_t, int64_t> extensions = ladder.state->Get().extensions;
  v1::EntryList list;
  for (const StoredAccount& account : accounts) {
    v1::EntryList::Item item;
    SubmissionFilter filter = {.account_id = account.id, .ladder = ladder.name};
    if (const auto entry = entries.find(account.id); entry != entries.end()) {
      item.set_counts(true);
      filter.id = entry->second.entrant.version;
      const RatedVersion* own =
          standings->Find(entry->second.entrant.version_id);
      if (own != nullptr && own->standing.rank() > 0 &&
          round.scale != v1::SCALE_BEST_SCORE)
        lines[account.id] = own->standing;
    }
    ARENA_ASSIGN_OR_RETURN(const auto uploads, ListSubmissions(sql, filter));
    if (!uploads.empty()) *item.mutable_submission() = uploads[0].summary;
    if (lines.contains(account.id))
      *item.mutable_standing() = lines[account.id];
    if (extensions.contains(account.id))
      *item.mutable_extended_until() = ToTimestamp(extensions.at(account.id));
    if (item.ByteSizeLong() == 0) continue;
    item.set_label(account.label);
    *list.add_entries() = std::move(item);
  }
  if (accounts.size() == kAccountsPerPage)
    list.set_next_page_token(absl::StrCat(accounts.back().id));
  return list;
}

absl::StatusOr<v1::Report> Extend(Sql& sql, const Ladder& ladder,
                                  const v1::ExtendRequest& request) {
  using google::protobuf::util::TimeUtil;
  ARENA_ASSIGN_OR_RETURN(const int64_t id, FindAccount(sql, request.label()));
  const std::optional<int64_t> closes = ladder.terms->Get().closes;
  if (!closes)
    return absl::FailedPreconditionError(
        ladder.name + " has no deadline; give it `closes` in the config");
  if (!request.has_until()) {
    ARENA_RETURN_IF_ERROR(SetExtension(sql, ladder, id, std::nullopt));
    return ReportOf(Quoted(request.label()),
                    " has the same deadline as the others on ", ladder.name,
                    ": ", DescribeDate(*closes), ".");
  }
  const int64_t until = std::clamp<int64_t>(request.until().seconds(), 0,
                                            TimeUtil::kTimestampMaxSeconds) *
                        1000;
  if (until <= std::max(*closes, UnixMillis()))
    return Invalid(
        "an extension must end after now, and after the deadline of ",
        DescribeDate(*closes));
  ARENA_RETURN_IF_ERROR(SetExtension(sql, ladder, id, until));
  if (!CheckOpen(sql, ladder.name).ok()) {
    return absl::FailedPreconditionError(
        ladder.name +
        " has closed for good. To take late work, use `arena admin submit` and "
        "then `arena admin enter`");
  }
  return ReportOf(Quoted(request.label()), " may enter ", ladder.name,
                  " until ", DescribeDate(until),
                  ". The final standings wait for that.");
}

absl::Status CheckNoExtensionRuns(Sql& sql, const Ladder& ladder) {
  ARENA_ASSIGN_OR_RETURN(const RoundState state,
                         ReadRoundState(sql, ladder.name));
  for (const auto& [account_id, until] : state.extensions) {
    if (until <= UnixMillis()) continue;
    ARENA_ASSIGN_OR_RETURN(const std::string label, ReadLabel(sql, account_id));
    return absl::FailedPreconditionError(absl::StrCat(
        Quoted(label), " has an extension until ", DescribeDate(until),
        "; wait, or end it with `arena admin extend --undo`"));
  }
  return absl::OkStatus();
}

}  // namespace botarena::server
