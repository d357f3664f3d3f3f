// The organiser's connection to an arena.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "botarena/v1/admin_service.grpc.pb.h"
#include "client/support/output.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/flags.h"
#include "sdk/cpp/channel.h"
#include "sdk/cpp/client.h"
#include "sdk/process/archive/file_tree.h"

namespace botarena::client {

using AdminStub = v1::Admin::Stub;

// The calls' contracts are in admin_service.proto. None has a deadline.
class AdminClient {
 public:
  // `arena` holds the administrator's token.
  explicit AdminClient(Client arena);

  // The client for the calls that anyone may make.
  const Client& arena() const { return arena_; }

  // Makes a unary call, such as Call(&AdminStub::Prune, request).
  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(
      grpc::Status (AdminStub::*method)(grpc::ClientContext*, const Request&,
                                        Response*),
      const Request& request) const {
    grpc::ClientContext context;
    Authorise(arena_.token(), context);
    Response response;
    ARENA_RETURN_IF_ERROR(
        FromGrpc((*stub_.*method)(&context, request, &response)));
    return response;
  }

  // Fetches every page of accounts.
  absl::StatusOr<std::vector<v1::AccountList::Item>> ListAccounts() const;
  absl::StatusOr<std::vector<v1::EntryList::Item>> ListEntries(
      const std::string& ladder) const;
  // Prints the lines of a call's v1::Report.
  absl::Status PrintReport(auto method, const auto& request) const {
    ARENA_ASSIGN_OR_RETURN(const v1::Report report, Call(method, request));
    for (const std::string& line : report.lines())
      PrintLine(Printable(line, 2000));
    return absl::OkStatus();
  }

  absl::StatusOr<Files> GetSource(const std::string& submission_id) const;
  // `whole` has all the file's content, which is sent in pieces.
  absl::StatusOr<v1::Submission> UploadFor(v1::UploadForRequest whole) const;

  // Streams the database to `on_piece`, and stops at its first error.
  absl::Status BackUp(
      const std::function<absl::Status(const std::string&)>& on_piece) const;

 private:
  Client arena_;
  std::unique_ptr<AdminStub> stub_;
};

// Such as "ranked" or "failed". Empty if the account has sent nothing.
std::string StateOfEntry(const v1::EntryList::Item& entry);

// The flags that every `arena admin` command has.
struct AdminFlags {
  std::string token_file;
  std::string server;
  std::string ca_file;

  void Declare(Flags& flags);
  absl::StatusOr<AdminClient> Connect() const;
};

}  // namespace botarena::client
