// What each of the organiser's calls does, apart from any transport.
#pragma once

#include <functional>
#include <mutex>

#include "botarena/v1/admin.pb.h"
#include "server/api/admin/backup.h"
#include "server/api/admin/dismissals.h"
#include "server/api/admin/pruning.h"
#include "server/engine/engine.h"

namespace botarena::server {

// Thread-safe. The transport checks the caller's token. The contracts are in
// admin_service.proto.
class Administration {
 public:
  template <typename T>
  using Reply = absl::StatusOr<T>;

  Administration(const Config& config, Store& store, Engine& engine);

  Reply<v1::AddAccountsResponse> AddAccounts(const v1::AddAccountsRequest&);
  Reply<v1::AccountList> ListAccounts(const v1::ListAccountsRequest&);
  Reply<v1::Token> IssueToken(const v1::IssueTokenRequest&);
  Reply<v1::RevokeTokensResponse> RevokeTokens(const v1::RevokeTokensRequest&);

  Reply<v1::WithdrawResponse> Withdraw(const v1::WithdrawRequest&);
  Reply<v1::CloseLadderResponse> CloseLadder(const v1::CloseLadderRequest&);

  absl::Status BackUp(const SendPiece& send);
  Reply<v1::PruneResponse> Prune(const v1::PruneRequest&,
                                 const std::function<bool()>& is_gone);

 private:
  const Config& config_;
  Store& store_;
  Dismissals dismissals_;
  // Backups share one draft file.
  std::mutex backing_up_;
  StorageCap storage_cap_;
};

}  // namespace botarena::server
