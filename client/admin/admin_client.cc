#include "client/admin/admin_client.h"

#include <utility>

#include "sdk/base/files.h"
#include "sdk/cli/join_flags.h"
#include "sdk/cpp/logins.h"

namespace botarena::client {
namespace {

constexpr char kUsualTokenFile[] = "arena.db.admin-token";

absl::StatusOr<std::string> FindAdminToken(const std::string& file) {
  const std::string given = Environment("ARENA_ADMIN_TOKEN");
  if (file.empty() && !given.empty()) {
    return WithContext("ARENA_ADMIN_TOKEN", CleanToken(given));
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

absl::StatusOr<AdminClient> AdminFlags::Connect() const {
  ARENA_ASSIGN_OR_RETURN(std::string token, FindAdminToken(token_file));
  ARENA_ASSIGN_OR_RETURN(Endpoint endpoint, FindOwnEndpoint(server));
  if (!ca_file.empty()) ARENA_RETURN_IF_ERROR(endpoint.Trust(ca_file));
  ARENA_RETURN_IF_ERROR(endpoint.CheckSafeForTokens());
  ARENA_ASSIGN_OR_RETURN(Client arena, Client::Connect(endpoint));
  // The token also lets the administrator read a private arena.
  arena.set_token(std::move(token));
  return AdminClient(std::move(arena));
}

AdminClient::AdminClient(Client arena)
    : arena_(std::move(arena)),
      stub_(v1::Admin::NewStub(OpenChannel(arena_.endpoint()))) {}

absl::StatusOr<std::vector<v1::AccountList::Item>> AdminClient::ListAccounts()
    const {
  std::vector<v1::AccountList::Item> accounts;
  v1::ListAccountsRequest request;
  do {
    ARENA_ASSIGN_OR_RETURN(const v1::AccountList page,
                           Call(&AdminStub::ListAccounts, request));
    accounts.insert(accounts.end(), page.accounts().begin(),
                    page.accounts().end());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return accounts;
}

absl::Status AdminClient::BackUp(
    const std::function<absl::Status(const std::string&)>& on_piece) const {
  grpc::ClientContext context;
  Authorise(arena_.token(), context);
  const auto reader = stub_->BackUp(&context, {});
  absl::Status status;
  for (v1::BackUpResponse piece; reader->Read(&piece);) {
    if (status.ok()) status = on_piece(piece.content());
    if (!status.ok()) context.TryCancel();
  }
  status.Update(FromGrpc(reader->Finish()));
  return status;
}

}  // namespace botarena::client
