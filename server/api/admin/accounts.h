// Accounts as the organiser knows them: by their labels.
#pragma once

#include <cstdint>
#include <string>

#include "botarena/v1/admin.pb.h"
#include "server/ladder/ladders.h"
#include "server/store/sql.h"

namespace botarena::server {

// The id of the account with `label`, however it is spelt, or NotFound.
absl::StatusOr<int64_t> FindAccount(Sql& sql, const std::string& label);

// These do what the calls of the same names do. See admin_service.proto.
absl::StatusOr<v1::AddAccountsResponse> AddAccounts(
    Sql& sql, const v1::AddAccountsRequest& request);
absl::StatusOr<v1::AccountList> ListAccounts(
    Sql& sql, const v1::ListAccountsRequest& request);
absl::StatusOr<v1::Token> IssueToken(Sql& sql, const std::string& label);

absl::StatusOr<v1::Report> RenameAccount(
    Sql& sql, const Ladders& ladders, const v1::RenameAccountRequest& request);
absl::StatusOr<v1::Report> DeleteAccount(
    Sql& sql, const v1::DeleteAccountRequest& request);

}  // namespace botarena::server
