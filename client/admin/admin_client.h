// The organiser's connection to an arena.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "botarena/v1/admin.pb.h"
#include "sdk/cpp/client.h"
#include "sdk/cpp/internal/flags.h"

namespace botarena::client {

// The flags that every `arena admin` command has.
struct AdminFlags {
  std::string token_file;
  std::string server;
  std::string ca_file;

  void Declare(Flags& flags);
};

// The calls' contracts are in admin_service.proto. None has a deadline.
class AdminClient {
 public:
  template <typename T>
  using Reply = absl::StatusOr<T>;

  static Reply<AdminClient> Connect(const AdminFlags& flags);

  // For what anyone may ask.
  const Client& arena() const { return arena_; }

  Reply<v1::AddAccountsResponse> AddAccounts(
      const v1::AddAccountsRequest&) const;
  // From all pages.
  Reply<std::vector<v1::AccountList::Item>> ListAccounts() const;
  Reply<v1::Token> IssueToken(const std::string& label) const;
  Reply<v1::RevokeTokensResponse> RevokeTokens(const std::string& label) const;
  Reply<v1::WithdrawResponse> Withdraw(const v1::WithdrawRequest&) const;
  Reply<v1::CloseLadderResponse> CloseLadder(const std::string& ladder) const;
  Reply<v1::PruneResponse> Prune(const v1::PruneRequest&) const;
  // Ends with the first error of `on_piece`.
  absl::Status BackUp(
      const std::function<absl::Status(const std::string&)>& on_piece) const;

 private:
  struct Connection;

  AdminClient(Client arena, std::shared_ptr<Connection> connection);

  Client arena_;
  std::shared_ptr<Connection> connection_;
};

}  // namespace botarena::client
