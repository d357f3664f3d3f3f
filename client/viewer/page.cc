#include "client/viewer/page.h"

#include <zlib.h>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "embedded/PageFiles.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/own_games/game_folder.h"
#include "sdk/viewer/files.h"

namespace botarena::client {
namespace {

// Of an own game's images together.
constexpr size_t kMostImageBytes = 8 << 20;

std::string DataAddress(const std::string& path, const std::string& content) {
  return absl::StrCat(
      "data:", absl::StrReplaceAll(TypeOfFile(path), {{" ", ""}}), ";base64,",
      absl::Base64Escape(content));
}

// The renderer with its other files inside it. Empty if one of them is loaded
// by a script, which could not find it.
std::string WholeRenderer(const Files& files, const std::string& renderer) {
  std::string page = files.at(renderer).content;
  const size_t slash = renderer.rfind('/');
  if (slash == renderer.npos) return page;
  for (const auto& [path, file] :
       FilesUnder(files, renderer.substr(0, slash))) {
    if (path == renderer.substr(slash + 1)) continue;
    const std::string address =
        absl::StrCat("=\"", DataAddress(path, file.content), "\"");
    if (absl::StrReplaceAll({{"=\"" + path + "\"", address},
                             {"='" + path + "'", address},
                             {"=\"./" + path + "\"", address}},
                            &page) == 0)
      return "";
  }
  return page;
}

// Adds the folder's images, by path, and its renderer.
absl::Status AddOwnFiles(const std::string& folder, Json& game) {
  ARENA_ASSIGN_OR_RETURN(const GameSource source, ReadGameSource(folder));
  ARENA_ASSIGN_OR_RETURN(const GameFile file, source.ReadFile());
  if (!file.renderer.empty()) {
    const std::string page = WholeRenderer(source.files, file.renderer);
    // Its views are for that page, so they need none of the images.
    if (page.empty()) return absl::OkStatus();
    game["page"] = file.renderer;
    game["files"][file.renderer] = DataAddress(file.renderer, page);
  }
  size_t bytes = 0;
  for (const auto& [path, image] : source.files) {
    if (TypeOfFile(path).starts_with("image/") &&
        (bytes += image.content.size()) <= kMostImageBytes)
      game["files"][path] = DataAddress(path, image.content);
  }
  return absl::OkStatus();
}

}  // namespace

int Page::AddReplay(const std::string& json) {
  uLongf size = compressBound(json.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(json.data()), json.size());
  packed.resize(size);
  replays_.push_back(absl::Base64Escape(packed));
  return static_cast<int>(replays_.size()) - 1;
}

absl::Status Page::Write(const std::filesystem::path& path,
                         const std::string& title, const Json& report) const {
  const GameFacts& facts = game_.facts();
  Json data = {{"title", title},
               {"game",
                {{"name", facts.name},
                 {"speed", facts.frames_per_second},
                 {"page", ""},
                 {"files", Json::object()}}},
               {"report", report},
               {"replays", replays_}};
  if (facts.is_own() && !folder_.empty())
    ARENA_RETURN_IF_ERROR(AddOwnFiles(folder_, data["game"]));
  std::string style;
  for (const char* name : {"theme.css", "viewer.css"})
    style += ViewerFiles().at(name);
  style += PageFiles().at("page.css");
  for (const auto& [folder, files] : {std::pair("viewer/", &ViewerFiles()),
                                      std::pair("page/", &PageFiles())}) {
    for (const auto& [name, content] : *files) {
      if (name.ends_with(".js"))
        data["modules"][folder + std::string(name)] = content;
    }
  }
  return WriteFile(
      path, absl::StrReplaceAll(
                std::string(PageFiles().at("index.html")),
                {{"@STYLE@", style},
                 {"@DATA@", ToJsonText(data)},
                 {"@LOADER@", std::string(PageFiles().at("loader.js"))}}));
}

}  // namespace botarena::client
