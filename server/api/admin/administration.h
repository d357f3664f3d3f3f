// What each of the organiser's calls does, apart from any transport.
#pragma once

#include <functional>
#include <mutex>

#include "botarena/v1/admin.pb.h"
#include "sdk/process/archive/file_tree.h"
#include "server/api/admin/backup.h"
#include "server/api/admin/dismissals.h"
#include "server/api/admin/pruning.h"
#include "server/api/admin/reloader.h"
#include "server/api/uploads/uploads.h"
#include "server/engine/engine.h"
#include "server/scheduling/work_queue.h"

namespace botarena::server {

// Thread-safe. The transport checks the caller's token. The contracts are in
// admin_service.proto.
class Administration {
 public:
  template <typename T>
  using Reply = absl::StatusOr<T>;

  Administration(Services& services, Engine& engine);

  Reply<v1::AddAccountsResponse> AddAccounts(const v1::AddAccountsRequest&);
  Reply<v1::AccountList> ListAccounts(const v1::ListAccountsRequest&);
  Reply<v1::Token> IssueToken(const v1::IssueTokenRequest&);
  Reply<v1::RevokeTokensResponse> RevokeTokens(const v1::RevokeTokensRequest&);

  Reply<v1::Report> RenameAccount(const v1::RenameAccountRequest&);
  Reply<v1::Report> DeleteAccount(const v1::DeleteAccountRequest&);
  Reply<v1::UploadList> ListUploads(const v1::ListUploadsRequest&);
  Reply<v1::OwnedUpload> GetUpload(const v1::GetSubmissionRequest&);
  Reply<v1::Logs> GetLogs(const v1::MatchRequest&);
  Reply<v1::EntryList> ListEntries(const v1::ListEntriesRequest&);
  Reply<v1::Report> Extend(const v1::ExtendRequest&);
  Reply<v1::Tournament> StartTournament(const v1::StartTournamentRequest&);
  Reply<v1::Tournament> GetTournament(const v1::GetTournamentRequest&);
  Reply<v1::Tournament> Show(const v1::ShowRequest&);
  Reply<v1::Report> Reload(const v1::ReloadRequest&);
  Reply<v1::Overview> GetOverview(const v1::GetOverviewRequest&);
  Reply<Files> GetSource(const std::string& submission_id);
  // `next` gives the pieces after the first.
  Reply<v1::Submission> UploadFor(v1::UploadForRequest first,
                                  const NextPiece& next);
  Reply<v1::Report> Correct(const v1::CorrectRequest&,
                            const std::function<bool()>& is_gone);
  Reply<v1::WithdrawResponse> Withdraw(const v1::WithdrawRequest&);
  Reply<v1::CloseLadderResponse> CloseLadder(const v1::CloseLadderRequest&);

  absl::Status BackUp(const SendPiece& send);
  Reply<v1::PruneResponse> Prune(const v1::PruneRequest&,
                                 const std::function<bool()>& is_gone);

 private:
  Reply<v1::OwnedUpload> WithOwner(v1::Submission submission);

  Services& services_;
  const Config& config_;
  Store& store_;
  WorkQueue& queue_;
  Uploads uploads_{config_, store_, services_.ratings};
  Reloader reloader_{services_};
  Dismissals dismissals_;
  // Backups share one draft file.
  std::mutex backing_up_;
  StorageCap storage_cap_;
};

}  // namespace botarena::server
