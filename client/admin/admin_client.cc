#include "client/admin/admin_client.h"

#include <utility>

#include "botarena/v1/admin_service.grpc.pb.h"
#include "sdk/cpp/internal/channel.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/cpp/internal/logins.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/files.h"

namespace botarena::client {
namespace {

using Stub = v1::Admin::Stub;

constexpr char kUsualTokenFile[] = "arena.db.admin-token";

absl::StatusOr<std::string> FindAdminToken(const std::string& file) {
  const std::string given = Environment("ARENA_ADMIN_TOKEN");
  if (file.empty() && !given.empty()) {
    return Within("ARENA_ADMIN_TOKEN", CleanToken(given));
  }
  absl::StatusOr<std::string> token =
      ReadTokenFile(file.empty() ? kUsualTokenFile : file);
  if (token.ok()) return token;
  return Invalid(token.status().message(),
                 "; the server writes the administrator's token beside its "
                 "database: give --admin-token-file or ARENA_ADMIN_TOKEN");
}

// The last login may be to someone else's arena, which must not get the token.
absl::StatusOr<Endpoint> FindOwnEndpoint(const std::string& server) {
  ARENA_ASSIGN_OR_RETURN(Endpoint endpoint, FindEndpoint(server));
  const bool is_named = !server.empty() || !Environment("ARENA_SERVER").empty();
  if (is_named || endpoint.address.IsLoopback()) return endpoint;
  return Invalid("the last login was to ", endpoint.ToString(),
                 "; give --server or ARENA_SERVER to say which arena gets the "
                 "administrator's token");
}

}  // namespace

void AdminFlags::Declare(Flags& flags) {
  flags.Text("--admin-token-file", "FILE", token_file,
             absl::StrCat("As the server wrote it ($ARENA_ADMIN_TOKEN, or ",
                          kUsualTokenFile, ")"));
  DeclareServer(flags, server);
  flags.Text("--ca", "FILE", ca_file,
             "Trust this certificate, in PEM; implies TLS");
}

struct AdminClient::Connection {
  Connection(const Endpoint& endpoint, std::string admin_token)
      : stub(OpenChannel(endpoint)), token(std::move(admin_token)) {}

  template <typename Request, typename Response>
  Reply<Response> Call(grpc::Status (Stub::*method)(grpc::ClientContext*,
                                                    const Request&, Response*),
                       const Request& request) {
    grpc::ClientContext context;
    Authorise(token, context);
    Response response;
    ARENA_RETURN_IF_ERROR(
        FromGrpc((stub.*method)(&context, request, &response)));
    return response;
  }

  Stub stub;
  const std::string token;
};

AdminClient::AdminClient(Client arena, std::shared_ptr<Connection> connection)
    : arena_(std::move(arena)), connection_(std::move(connection)) {}

AdminClient::Reply<AdminClient> AdminClient::Connect(const AdminFlags& flags) {
  ARENA_ASSIGN_OR_RETURN(std::string token, FindAdminToken(flags.token_file));
  ARENA_ASSIGN_OR_RETURN(Endpoint endpoint, FindOwnEndpoint(flags.server));
  if (!flags.ca_file.empty()) {
    ARENA_RETURN_IF_ERROR(endpoint.Trust(flags.ca_file));
  }
  ARENA_RETURN_IF_ERROR(endpoint.CheckSafeForTokens());
  ARENA_ASSIGN_OR_RETURN(Client arena, Client::Connect(endpoint));
  // A private arena lets its administrator read too.
  arena.set_token(token);
  return AdminClient(std::move(arena),
                     std::make_shared<Connection>(endpoint, std::move(token)));
}

AdminClient::Reply<v1::AddAccountsResponse> AdminClient::AddAccounts(
    const v1::AddAccountsRequest& request) const {
  return connection_->Call(&Stub::AddAccounts, request);
}

AdminClient::Reply<std::vector<v1::AccountList::Item>>
AdminClient::ListAccounts() const {
  std::vector<v1::AccountList::Item> accounts;
  v1::ListAccountsRequest request;
  do {
    ARENA_ASSIGN_OR_RETURN(const v1::AccountList page,
                           connection_->Call(&Stub::ListAccounts, request));
    accounts.insert(accounts.end(), page.accounts().begin(),
                    page.accounts().end());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return accounts;
}

AdminClient::Reply<v1::Token> AdminClient::IssueToken(
    const std::string& label) const {
  v1::IssueTokenRequest request;
  request.set_label(RepairUtf8(label));
  return connection_->Call(&Stub::IssueToken, request);
}

AdminClient::Reply<v1::RevokeTokensResponse> AdminClient::RevokeTokens(
    const std::string& label) const {
  v1::RevokeTokensRequest request;
  request.set_label(RepairUtf8(label));
  return connection_->Call(&Stub::RevokeTokens, request);
}

AdminClient::Reply<v1::WithdrawResponse> AdminClient::Withdraw(
    const v1::WithdrawRequest& request) const {
  return connection_->Call(&Stub::Withdraw, request);
}

AdminClient::Reply<v1::CloseLadderResponse> AdminClient::CloseLadder(
    const std::string& ladder) const {
  v1::CloseLadderRequest request;
  request.set_ladder(RepairUtf8(ladder));
  return connection_->Call(&Stub::CloseLadder, request);
}

AdminClient::Reply<v1::PruneResponse> AdminClient::Prune(
    const v1::PruneRequest& request) const {
  return connection_->Call(&Stub::Prune, request);
}

absl::Status AdminClient::BackUp(
    const std::function<absl::Status(const std::string&)>& on_piece) const {
  grpc::ClientContext context;
  Authorise(connection_->token, context);
  const auto reader = connection_->stub.BackUp(&context, {});
  absl::Status status;
  for (v1::BackUpResponse piece; reader->Read(&piece);) {
    if (status.ok()) status = on_piece(piece.content());
    if (!status.ok()) context.TryCancel();
  }
  status.Update(FromGrpc(reader->Finish()));
  return status;
}

}  // namespace botarena::client
