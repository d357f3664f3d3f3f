#include "client/admin/admin_client.h"

#include <utility>

#include "client/support/json_output.h"
#include "sdk/base/files.h"
#include "sdk/cli/join_flags.h"
#include "sdk/cpp/logins.h"
#include "sdk/process/archive/archive.h"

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

absl::StatusOr<std::vector<v1::EntryList::Item>> AdminClient::ListEntries(
    const std::string& ladder) const {
  std::vector<v1::EntryList::Item> entries;
  v1::ListEntriesRequest request;
  request.set_ladder(ladder);
  do {
    ARENA_ASSIGN_OR_RETURN(const v1::EntryList page,
                           Call(&AdminStub::ListEntries, request));
    entries.insert(entries.end(), page.entries().begin(), page.entries().end());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return entries;
}

absl::StatusOr<Files> AdminClient::GetSource(
    const std::string& submission_id) const {
  grpc::ClientContext context;
  Authorise(arena_.token(), context);
  v1::GetSubmissionRequest request;
  request.set_submission_id(submission_id);
  const auto reader = stub_->GetSource(&context, request);
  std::string zip;
  for (v1::SourcePiece piece; reader->Read(&piece);) zip += piece.content();
  ARENA_RETURN_IF_ERROR(FromGrpc(reader->Finish()));
  return UnpackFiles(zip);
}

absl::StatusOr<v1::Submission> AdminClient::UploadFor(
    v1::UploadForRequest whole) const {
  constexpr size_t kPieceBytes = 256 << 10;
  grpc::ClientContext context;
  Authorise(arena_.token(), context);
  v1::Submission submission;
  const auto writer = stub_->UploadFor(&context, &submission);
  const std::string content =
      std::move(*whole.mutable_piece()->mutable_content());
  for (size_t at = 0; at == 0 || at < content.size(); at += kPieceBytes) {
    whole.mutable_piece()->set_content(content.substr(at, kPieceBytes));
    if (!writer->Write(whole)) break;
    whole.Clear();
  }
  writer->WritesDone();
  ARENA_RETURN_IF_ERROR(FromGrpc(writer->Finish()));
  return submission;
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

std::string StateOfEntry(const v1::EntryList::Item& entry) {
  if (entry.has_standing())
    return entry.standing().rank() > 0 ? "ranked" : "unplaced";
  if (!entry.has_submission()) return "";
  if (entry.counts()) return "unranked";
  const v1::Submission::State state = entry.submission().state();
  return state == v1::Submission::STATE_ACTIVE ? "not entered"
                                               : StateName(state);
}

}  // namespace botarena::client
