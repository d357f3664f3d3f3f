#include "client/import/graphics.h"

#include <algorithm>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "sdk/base/json.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/process/program.h"

namespace botarena::client {
namespace {

namespace fs = std::filesystem;

// Whether the game's config.js imports a module that it and the engine lack.
bool LacksAModule(const Files& view) {
  for (const absl::string_view line :
       absl::StrSplit(view.at("config.js").content, '\n')) {
    const std::vector<std::string> parts =
        absl::StrSplit(line, absl::ByAnyChar("'\""));
    if (absl::StartsWith(line, "import") && parts.size() > 1 &&
        !view.contains(CleanPath(parts[1]).value_or(""))) {
      return true;
    }
  }
  return false;
}

// Returns the resources with what tsc makes of them. It finds faults, since the
// packages of types are absent, but it writes its files all the same.
absl::StatusOr<Files> CompileTypeScript(const Files& resources,
                                        Workshop& workshop) {
  if (!child::FindProgram("tsc").ok()) {
    return absl::FailedPreconditionError(
        "they are in TypeScript; get its compiler with `sudo apt install "
        "node-typescript`, and import the game again");
  }
  ARENA_ASSIGN_OR_RETURN(const fs::path folder, workshop.Add(resources));
  for (const auto& [path, file] : resources) {
    if (fs::path(path).filename() != "tsconfig.json") continue;
    ARENA_RETURN_IF_ERROR(
        workshop
            .Run({"tsc", "--project", "./" + path, "--noEmitOnError", "false"},
                 folder)
            .status());
  }
  return ReadProjectFolder(folder);
}

// The engine's own pages, which are in view/ too, are left out.
Files ViewOf(const Files& game, const Files& engine) {
  Files view = FilesUnder(game, "view");
  for (auto& [path, file] : FilesUnder(engine, "view")) {
    if (absl::StrContains(path, '/') && !path.starts_with("images/"))
      view.emplace(path, std::move(file));
  }
  std::erase_if(view, [](const auto& named) {
    const std::string& path = named.first;
    return path.ends_with(".ts") || path == "lib/cginput.js" ||
           path.starts_with("package");
  });
  return view;
}

// Gives the engine's newest PixiJS the name that our page loads.
absl::Status ChoosePixi(Files& view) {
  const auto is_pixi = [](const auto& named) {
    return named.first.starts_with("lib/pixi");
  };
  const auto newest = std::find_if(view.rbegin(), view.rend(), is_pixi);
  if (newest == view.rend() || !view.contains("core/Drawer.js")) {
    return absl::FailedPreconditionError(
        "the engine's view/core/Drawer.js or its PixiJS is missing; name a "
        "checkout of the engine with --engine");
  }
  File pixi = newest->second;
  std::erase_if(view, is_pixi);
  view["lib/pixi.js"] = std::move(pixi);
  return absl::OkStatus();
}

// The image of a sheet of sprites. It is empty if `sheet` is none.
std::string ImageOfSheet(const Json& sheet) {
  const Json::json_pointer place("/meta/image");
  return sheet.contains(place) && sheet[place].is_string() ? sheet[place] : "";
}

// Writes the list of all that the Drawer loads, as the SDK's runner would.
void ListAssets(Files& view) {
  Json assets = {{"images", Json::object()},
                 {"sprites", Json::array()},
                 {"fonts", Json::array()}};
  std::set<std::string> in_sheets;
  for (const auto& [path, file] : FilesUnder(view, "assets")) {
    const std::string address = "assets/" + path;
    if (path.ends_with(".fnt")) {
      assets["fonts"].push_back(address);
    } else if (!path.ends_with(".json")) {
      assets["images"][path] = address;
    } else if (CheckJsonDepth(file.content).ok()) {
      Json sheet =
          Json::parse(file.content, nullptr, /*allow_exceptions=*/false);
      const std::string image = ImageOfSheet(sheet);
      if (image.empty()) continue;
      assets["sprites"].push_back(address);
      in_sheets.insert(image);
      if (!view.contains("assets/" + image)) continue;
      // The SDK looks for it from assets/, and PixiJS from the sheet.
      sheet["meta"]["image"] =
          fs::path("/" + image)
              .lexically_relative(fs::path("/" + path).parent_path());
      view[address].content = ToJsonText(sheet);
    }
  }
  for (const std::string& image : in_sheets) assets["images"].erase(image);
  view["assets.js"].content =
      absl::StrCat("export const assets = ", ToJsonText(assets), ";\n");
}

}  // namespace

absl::StatusOr<Files> GatherGraphics(const JavaProject& game,
                                     const JavaProject& engine,
                                     Workshop& workshop) {
  Files view = ViewOf(game.contents, engine.contents);
  if (!view.contains("config.js")) {
    return absl::FailedPreconditionError("it has no view/config.js");
  }
  if (LacksAModule(view)) {
    ARENA_ASSIGN_OR_RETURN(const Files compiled,
                           CompileTypeScript(game.contents, workshop));
    view = ViewOf(compiled, engine.contents);
  }
  if (!view.contains("config.js") || LacksAModule(view)) {
    return absl::FailedPreconditionError(
        "its view/config.js imports a file that is missing");
  }
  ARENA_RETURN_IF_ERROR(ChoosePixi(view));
  ListAssets(view);
  // The game's own demo names pictures on other hosts.
  view["demo.js"].content = "export const demo = null;\n";
  return view;
}

}  // namespace botarena::client
