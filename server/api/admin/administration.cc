#include "server/api/admin/administration.h"

#include <algorithm>

#include "google/protobuf/util/time_util.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/process/archive/archive.h"
#include "server/api/admin/accounts.h"
#include "server/api/admin/disputes.h"
#include "server/api/admin/entries.h"
#include "server/api/admin/overview.h"
#include "server/api/admin/tournaments.h"
#include "server/engine/engine.h"
#include "server/store/dismissals.h"
#include "server/store/matches.h"
#include "server/store/submissions.h"
#include "server/store/withdrawals.h"
#include "server/support/calendar.h"

namespace botarena::server {
namespace {

using google::protobuf::util::TimeUtil;

// Makes a change that has a result, and waits until it is committed.
template <typename Change>
auto Commit(Store& store, const Change& change) -> decltype(change(store)) {
  decltype(change(store)) result;
  ARENA_RETURN_IF_ERROR(store.WriteAndWait([&](Sql& sql) {
    result = change(sql);
    return result.status();
  }));
  return result;
}

}  // namespace

Administration::Administration(Services& services, Engine& engine)
    : services_(services),
      config_(services.config),
      store_(*services.store),
      queue_(engine.queue()),
      dismissals_(store_, engine),
      storage_cap_(store_, int64_t{config_.limits.records_mb} << 20) {}

Administration::Reply<v1::AddAccountsResponse> Administration::AddAccounts(
    const v1::AddAccountsRequest& request) {
  return Commit(store_,
                [&](Sql& sql) { return server::AddAccounts(sql, request); });
}

Administration::Reply<v1::AccountList> Administration::ListAccounts(
    const v1::ListAccountsRequest& request) {
  return server::ListAccounts(store_, request);
}

Administration::Reply<v1::Token> Administration::IssueToken(
    const v1::IssueTokenRequest& request) {
  return Commit(store_, [&](Sql& sql) {
    return server::IssueToken(sql, request.label());
  });
}

Administration::Reply<v1::RevokeTokensResponse> Administration::RevokeTokens(
    const v1::RevokeTokensRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id,
                         FindAccount(store_, request.label()));
  v1::RevokeTokensResponse response;
  ARENA_RETURN_IF_ERROR(store_.WriteAndWait([&](Sql& sql) {
    ARENA_ASSIGN_OR_RETURN(const int revoked, DeleteTokens(sql, id));
    response.set_revoked(revoked);
    return AddDismissal(sql, {.account_id = id});
  }));
  dismissals_.ApplyNew();
  Log(Severity::kInfo, "revoked the tokens of ", Quoted(request.label()));
  return response;
}

Administration::Reply<v1::Report> Administration::RenameAccount(
    const v1::RenameAccountRequest& request) {
  return Commit(store_, [&](Sql& sql) {
    return server::RenameAccount(sql, *config_.ladders, request);
  });
}

Administration::Reply<v1::Report> Administration::DeleteAccount(
    const v1::DeleteAccountRequest& request) {
  Reply<v1::Report> report = Commit(
      store_, [&](Sql& sql) { return server::DeleteAccount(sql, request); });
  dismissals_.ApplyNew();
  return report;
}

Administration::Reply<v1::UploadList> Administration::ListUploads(
    const v1::ListUploadsRequest& request) {
  std::optional<int64_t> account_id;
  if (!request.label().empty()) {
    ARENA_ASSIGN_OR_RETURN(account_id, FindAccount(store_, request.label()));
  }
  ARENA_ASSIGN_OR_RETURN(const v1::SubmissionList page,
                         uploads_.List(account_id, request.filter()));
  v1::UploadList list;
  list.set_next_page_token(page.next_page_token());
  for (const v1::Submission& submission : page.submissions()) {
    ARENA_ASSIGN_OR_RETURN(*list.add_uploads(), WithOwner(submission));
  }
  return list;
}

Administration::Reply<v1::OwnedUpload> Administration::GetUpload(
    const v1::GetSubmissionRequest& request) {
  ARENA_ASSIGN_OR_RETURN(
      v1::Submission submission,
      uploads_.Get(/*account_id=*/{}, request.submission_id()));
  return WithOwner(std::move(submission));
}

Administration::Reply<v1::OwnedUpload> Administration::WithOwner(
    v1::Submission submission) {
  v1::OwnedUpload upload;
  ARENA_ASSIGN_OR_RETURN(
      *upload.mutable_label(),
      LabelOfOwner(store_, submission.ladder(), submission.bot()));
  *upload.mutable_submission() = std::move(submission);
  return upload;
}

Administration::Reply<Files> Administration::GetSource(
    const std::string& submission_id) {
  ARENA_ASSIGN_OR_RETURN(const std::string packed,
                         ReadSource(store_, submission_id));
  return UnpackFiles(packed);
}

Administration::Reply<v1::Logs> Administration::GetLogs(
    const v1::MatchRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const StoredMatch match,
                         ReadMatch(store_, request.match_id()));
  return ReadLogs(store_, match, /*account_id=*/{});
}

Administration::Reply<v1::EntryList> Administration::ListEntries(
    const v1::ListEntriesRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config_.ladders->FindReadable(request.ladder()));
  return server::ListEntries(store_, services_.ratings, *ladder,
                             request.page_token());
}

Administration::Reply<v1::Submission> Administration::UploadFor(
    v1::UploadForRequest first, const NextPiece& next) {
  if (!first.reason().empty())
    ARENA_RETURN_IF_ERROR(CheckReason(first.reason()));
  ARENA_ASSIGN_OR_RETURN(const int64_t account_id,
                         FindAccount(store_, first.label()));
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config_.ladders->Find(first.piece().ladder()));
  if (first.piece().bot().empty()) {
    ARENA_ASSIGN_OR_RETURN(const auto last,
                           ListSubmissions(store_, {.account_id = account_id,
                                                    .ladder = ladder->name}));
    if (last.empty())
      return Invalid(Quoted(first.label()), " has no upload on ", ladder->name,
                     ", so give its bot a name");
    first.mutable_piece()->set_bot(last[0].summary.bot());
  }
  bool is_first = true;
  return uploads_.Take(
      {.account_id = account_id},
      [&](v1::UploadRequest& piece) -> absl::StatusOr<bool> {
        if (!std::exchange(is_first, false)) return next(piece);
        piece.Swap(first.mutable_piece());
        return true;
      },
      first.reason());
}

Administration::Reply<v1::Report> Administration::Extend(
    const v1::ExtendRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config_.ladders->Find(request.ladder()));
  ARENA_ASSIGN_OR_RETURN(v1::Report report, Commit(store_, [&](Sql& sql) {
                           return server::Extend(sql, *ladder, request);
                         }));
  ARENA_RETURN_IF_ERROR(RefreshState(store_, *ladder));
  Log(Severity::kInfo, report.lines(0));
  return report;
}

Administration::Reply<v1::Report> Administration::Correct(
    const v1::CorrectRequest& request, const std::function<bool()>& is_gone) {
  ARENA_ASSIGN_OR_RETURN(v1::Report report,
                         server::Correct(services_, request, is_gone));
  Log(Severity::kInfo, report.lines(0), " The reason: ", request.reason());
  return report;
}

Administration::Reply<v1::Tournament> Administration::StartTournament(
    const v1::StartTournamentRequest& request) {
  return server::StartTournament(services_, request);
}

Administration::Reply<v1::Tournament> Administration::GetTournament(
    const v1::GetTournamentRequest& request) {
  return server::GetTournament(services_, request.ladder(), request.name());
}

Administration::Reply<v1::Tournament> Administration::Show(
    const v1::ShowRequest& request) {
  return server::Show(services_, request);
}

Administration::Reply<v1::Report> Administration::Reload(
    const v1::ReloadRequest& request) {
  return reloader_.Reload(request.confirm());
}

Administration::Reply<v1::Overview> Administration::GetOverview(
    const v1::GetOverviewRequest& /*request*/) {
  return ReadOverview(store_, *queue_.backlog());
}

Administration::Reply<v1::WithdrawResponse> Administration::Withdraw(
    const v1::WithdrawRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config_.ladders->FindReadable(request.ladder()));
  v1::WithdrawResponse response;
  ARENA_ASSIGN_OR_RETURN(*response.mutable_label(),
                         LabelOfOwner(store_, ladder->name, request.bot()));
  ARENA_RETURN_IF_ERROR(store_.WriteAndWait([&](Sql& sql) {
    if (!request.undo()) {
      ARENA_RETURN_IF_ERROR(
          AddDismissal(sql, {.ladder = ladder->name, .bot = request.bot()}));
    }
    return SetWithdrawn(sql, ladder->name, request.bot(), !request.undo());
  }));
  Log(Severity::kInfo, request.bot(),
      request.undo() ? " is back on " : " is withdrawn from ", ladder->name);
  dismissals_.ApplyNew();
  return response;
}

Administration::Reply<v1::CloseLadderResponse> Administration::CloseLadder(
    const v1::CloseLadderRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config_.ladders->Find(request.ladder()));
  if (!ladder->IsClosed()) {
    ARENA_RETURN_IF_ERROR(store_.WriteAndWait([ladder](Sql& sql) {
      ARENA_RETURN_IF_ERROR(CheckNoExtensionRuns(sql, *ladder));
      return CloseRound(sql, ladder->state->Get().round_id, UnixMillis(),
                        ClosedBy::kOrganiser);
    }));
    Log(Severity::kInfo, "the organiser has closed ", ladder->name);
  }
  ARENA_RETURN_IF_ERROR(RefreshState(store_, *ladder));
  ARENA_ASSIGN_OR_RETURN(const bool has_entrants,
                         HasUploads(store_, ladder->name));
  v1::CloseLadderResponse response;
  *response.mutable_ladder() = ladder->Describe();
  response.set_expects_closing_round(response.ladder().has_closing_round() ||
                                     (has_entrants && !ladder->fixed_level));
  return response;
}

absl::Status Administration::BackUp(const SendPiece& send) {
  const std::lock_guard lock(backing_up_);
  return SendBackup(config_.db, send);
}

Administration::Reply<v1::PruneResponse> Administration::Prune(
    const v1::PruneRequest& request, const std::function<bool()>& is_gone) {
  const int64_t seconds = request.before().seconds();
  if (!request.has_before() || seconds < TimeUtil::kTimestampMinSeconds ||
      seconds > TimeUtil::kTimestampMaxSeconds) {
    return Invalid("give the time before which matches are pruned");
  }
  PruneOrder order = {
      .ended_before = std::min(
          TimeUtil::TimestampToMilliseconds(request.before()), UnixMillis()),
      .should_stop = is_gone};
  if (!request.ladder().empty()) {
    ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                           config_.ladders->FindReadable(request.ladder()));
    order.ladder = ladder->name;
    order.up_to = RecordValue::kDecisive;
  }
  return server::Prune(store_, order);
}

}  // namespace botarena::server
