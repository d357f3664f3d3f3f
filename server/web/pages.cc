// The site's own files, which are built into the program.
#include <string>

#include "absl/strings/match.h"
#include "embedded/SiteFiles.h"
#include "sdk/base/digest.h"
#include "sdk/base/text.h"
#include "sdk/viewer/files.h"
#include "server/web/routes.h"

namespace botarena::server {
namespace {

// A browser keeps the file, and asks each time whether it has changed.
absl::StatusOr<HttpResponse> ServeFile(const Call& call,
                                       const std::string& path) {
  constexpr std::string_view kViewer = "viewer/";
  const bool in_viewer = path.starts_with(kViewer);
  const auto& files = in_viewer ? ViewerFiles() : SiteFiles();
  const auto file = files.find(path.substr(in_viewer ? kViewer.size() : 0));
  if (file == files.end()) {
    return absl::NotFoundError("the site has no file " + Quoted(path));
  }
  const std::string content(file->second);
  const std::string tag = absl::StrCat("\"", Sha256(content), "\"");
  const bool is_unchanged =
      absl::StrContains(call.request.Header("if-none-match"), tag);
  return HttpResponse{
      .status = is_unchanged ? 304 : 200,
      .type = TypeOfFile(path),
      .body = Share(is_unchanged ? "" : content),
      .headers = {{"Cache-Control", "no-cache"}, {"ETag", "W/" + tag}}};
}

// A game without an emblem of its own has the arena's.
absl::StatusOr<HttpResponse> ServeNamedFile(const Call& call) {
  const std::string& path = call.names.at("path");
  const bool lacks_emblem = path.starts_with("emblems/") &&
                            path.ends_with(".svg") &&
                            !SiteFiles().contains(path);
  return ServeFile(call, lacks_emblem ? "emblems/arena.svg" : path);
}

}  // namespace

std::vector<Route> PageRoutes() {
  std::vector<Route> routes = {{"GET", "/site/{path...}", ServeNamedFile}};
  for (const char* page :
       {"/", "/enter", "/organiser", "/ladders/{ladder}/challenges",
        "/ladders/{ladder}/tournaments/{name}",
        "/ladders/{ladder}/tournaments/{name}/projector", "/ladders/{ladder}",
        "/ladders/{ladder}/projector", "/ladders/{ladder}/play",
        "/ladders/{ladder}/bots/{bot}", "/matches/{match_id}"}) {
    routes.push_back({"GET", page, [](const Call& call) {
                        return ServeFile(call, "index.html");
                      }});
  }
  for (Route& route : routes) route.is_open = true;
  return routes;
}

HttpResponse NotFoundPage() {
  HttpResponse page = ServeFile({}, "index.html").value();
  page.status = 404;
  page.headers.clear();
  return page;
}

}  // namespace botarena::server
