#include "server/web/pages.h"

#include <map>
#include <string>

#include "absl/strings/match.h"
#include "embedded/SiteFiles.h"
#include "sdk/games/support/text.h"
#include "sdk/match/digest.h"

namespace botarena::server {
namespace {

std::string TypeOf(std::string_view path) {
  if (path.ends_with(".html")) return "text/html; charset=utf-8";
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  if (path.ends_with(".svg")) return "image/svg+xml";
  if (path.ends_with(".png")) return "image/png";
  return kTextType;
}

// A browser keeps the file, and asks each time whether it has changed.
absl::StatusOr<HttpResponse> File(const Call& call, const std::string& path) {
  const auto file = SiteFiles().find(path);
  if (file == SiteFiles().end()) {
    return absl::NotFoundError("the site has no file " + Quoted(path));
  }
  const std::string content(file->second);
  const std::string tag = absl::StrCat("\"", Sha256(content), "\"");
  const bool is_kept =
      absl::StrContains(call.request.Header("if-none-match"), tag);
  return HttpResponse{
      .status = is_kept ? 304 : 200,
      .type = TypeOf(path),
      .body = Share(is_kept ? "" : content),
      .headers = {{"Cache-Control", "no-cache"}, {"ETag", "W/" + tag}}};
}

// A game without an emblem of its own has the arena's.
absl::StatusOr<HttpResponse> NamedFile(const Call& call) {
  const std::string& path = call.names.at("path");
  const bool lacks_emblem = path.starts_with("emblems/") &&
                            path.ends_with(".svg") &&
                            !SiteFiles().contains(path);
  return File(call, lacks_emblem ? "emblems/arena.svg" : path);
}

}  // namespace

std::vector<Route> PageRoutes() {
  std::vector<Route> routes = {{"GET", "/site/{path...}", NamedFile}};
  for (const char* page :
       {"/", "/enter", "/ladders/{ladder}", "/ladders/{ladder}/projector",
        "/ladders/{ladder}/play", "/ladders/{ladder}/bots/{bot}",
        "/matches/{match_id}"}) {
    routes.push_back({"GET", page, [](const Call& call) {
                        return File(call, "index.html");
                      }});
  }
  for (Route& route : routes) route.is_open = true;
  return routes;
}

HttpResponse LostPage() {
  HttpResponse page = File({}, "index.html").value();
  page.status = 404;
  page.headers.clear();
  return page;
}

}  // namespace botarena::server
