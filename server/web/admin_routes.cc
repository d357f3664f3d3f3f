// /ui/admin: the calls of admin_service.proto, for the organiser's page.
#include "absl/strings/match.h"
#include "sdk/base/json.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/process/archive/archive.h"
#include "server/web/fields.h"
#include "server/web/messages.h"
#include "server/web/routes.h"

namespace botarena::server {
namespace {

// The site's thread waits no longer for an upload to be built again.
constexpr auto kLongestWaitForBuild = std::chrono::seconds(20);
constexpr size_t kLargestShownFile = 256 << 10;
constexpr size_t kLargestShownUpload = 4 << 20;

// Posts a call's request as JSON, and answers with its reply.
template <typename Request>
Route CallRoute(const std::string& name, auto answer) {
  return {"POST", "/ui/admin/" + name,
          [answer](const Call& call) -> absl::StatusOr<HttpResponse> {
            google::protobuf::Value body;
            ARENA_ASSIGN_OR_RETURN(*body.mutable_struct_value(),
                                   ReadJsonObject(call.body));
            Request request;
            ARENA_RETURN_IF_ERROR(ReadJsonValue(body, request));
            ARENA_ASSIGN_OR_RETURN(const auto response, answer(request));
            return JsonResponse(ToJsonText(response));
          }};
}

template <typename Request, typename Response>
Route CallRoute(
    const std::string& name, Administration& administration,
    absl::StatusOr<Response> (Administration::*method)(const Request&)) {
  return CallRoute<Request>(name, std::bind_front(method, &administration));
}

// A file that is large, or is no text, has only its size.
absl::StatusOr<HttpResponse> SourceAsText(Administration& administration,
                                          const Call& call) {
  ARENA_ASSIGN_OR_RETURN(const Files files,
                         administration.GetSource(call.names.at("id")));
  Json listed = Json::array();
  size_t shown = 0;
  for (const auto& [path, file] : files) {
    const std::string& content = file.content;
    listed.push_back({{"path", path}, {"bytes", content.size()}});
    if (content.size() > kLargestShownFile || shown > kLargestShownUpload ||
        absl::StrContains(content, '\0'))
      continue;
    listed.back()["text"] = content;
    shown += content.size();
  }
  return JsonResponse(ToJsonText(Json{{"files", listed}}));
}

absl::StatusOr<HttpResponse> SourceAsZip(Administration& administration,
                                         const Call& call) {
  ARENA_ASSIGN_OR_RETURN(const Files files,
                         administration.GetSource(call.names.at("id")));
  ARENA_ASSIGN_OR_RETURN(std::string zip, ZipFiles(files));
  return HttpResponse{.type = "application/zip", .body = Share(std::move(zip))};
}

// The body is the file. The query has `label`, `reason`, and the rest of an
// upload's.
absl::StatusOr<HttpResponse> UploadForAccount(Administration& administration,
                                              const Call& call) {
  ARENA_ASSIGN_OR_RETURN(Fields fields, ReadForm(call.request.query));
  v1::UploadForRequest request;
  request.set_label(fields["label"]);
  request.set_reason(fields["reason"]);
  for (const char* name : {"label", "reason"}) fields.erase(name);
  ARENA_RETURN_IF_ERROR(SetFields(fields, *request.mutable_piece()));
  request.mutable_piece()->set_content(call.body);
  ARENA_ASSIGN_OR_RETURN(
      const v1::Submission stored,
      administration.UploadFor(std::move(request),
                               [](v1::UploadRequest&) { return false; }));
  return JsonResponse(ToJsonText(stored));
}

}  // namespace

std::vector<Route> AdminRoutes(const Api& api, Administration& administration) {
  const auto correct = [&administration](const v1::CorrectRequest& request) {
    return administration.Correct(request,
                                  [end = SteadyNow() + kLongestWaitForBuild] {
                                    return SteadyNow() > end;
                                  });
  };
  std::vector<Route> routes = {
      CallRoute("AddAccounts", administration, &Administration::AddAccounts),
      CallRoute("ListAccounts", administration, &Administration::ListAccounts),
      CallRoute("IssueToken", administration, &Administration::IssueToken),
      CallRoute("RevokeTokens", administration, &Administration::RevokeTokens),
      CallRoute("Withdraw", administration, &Administration::Withdraw),
      CallRoute("CloseLadder", administration, &Administration::CloseLadder),
      CallRoute("RenameAccount", administration,
                &Administration::RenameAccount),
      CallRoute("DeleteAccount", administration,
                &Administration::DeleteAccount),
      CallRoute("ListUploads", administration, &Administration::ListUploads),
      CallRoute("GetUpload", administration, &Administration::GetUpload),
      CallRoute("GetLogs", administration, &Administration::GetLogs),
      CallRoute("ListEntries", administration, &Administration::ListEntries),
      CallRoute("Extend", administration, &Administration::Extend),
      CallRoute("StartTournament", administration,
                &Administration::StartTournament),
      CallRoute("GetTournament", administration,
                &Administration::GetTournament),
      CallRoute("Show", administration, &Administration::Show),
      CallRoute("Reload", administration, &Administration::Reload),
      CallRoute("GetOverview", administration, &Administration::GetOverview),
      CallRoute<v1::CorrectRequest>("Correct", correct),
      {"GET", "/ui/admin/sources/{id}",
       std::bind_front(SourceAsText, std::ref(administration))},
      {"GET", "/ui/admin/sources/{id}/zip",
       std::bind_front(SourceAsZip, std::ref(administration))},
      {.method = "POST",
       .path = "/ui/admin/UploadFor",
       .answer = std::bind_front(UploadForAccount, std::ref(administration)),
       .most_body_bytes = kMaxUploadBytes}};
  for (Route& route : routes) {
    route.pool = RoutePool::kOrganiser;
    route.check_access = [&api](const Call& call) {
      return api.CheckAdministrator(call.caller);
    };
    route.is_open = true;
  }
  return routes;
}

}  // namespace botarena::server
