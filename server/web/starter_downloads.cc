// The starter bots, as zip archives.
#include <string>
#include <utility>

#include "absl/strings/strip.h"
#include "sdk/base/status.h"
#include "sdk/process/archive/archive.h"
#include "sdk/templates/starters.h"
#include "server/web/routes.h"

namespace botarena::server {
namespace {

absl::StatusOr<HttpResponse> Download(const Call& call) {
  absl::string_view game = call.names.at("file");
  if (!absl::ConsumeSuffix(&game, ".zip")) {
    return absl::NotFoundError("a starter's name is GAME.zip");
  }
  const absl::StatusOr<Starter> starter =
      FindStarter(call.names.at("language"), game);
  if (!starter.ok()) return absl::NotFoundError(starter.status().message());

  // In a folder, so that unpacking it scatters nothing.
  const std::string folder =
      absl::StrCat(starter->game, "-", starter->language);
  Files files;
  for (const auto& [name, file] : starter->files) {
    files[absl::StrCat(folder, "/", name)] = file;
  }
  ARENA_ASSIGN_OR_RETURN(std::string zip, ZipFiles(files));
  return HttpResponse{
      .type = "application/zip",
      .body = Share(std::move(zip)),
      .headers = {{"Content-Disposition",
                   absl::StrCat("attachment; filename=", folder, ".zip")}}};
}

}  // namespace

Route StarterRoute() {
  return {"GET", "/ui/starters/{language}/{file}", Download};
}

}  // namespace botarena::server
