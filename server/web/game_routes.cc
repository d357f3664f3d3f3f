// What the site needs of games: their facts, starters, rules, images and
// renderers.
#include <md4c-html.h>

#include <algorithm>
#include <deque>
#include <mutex>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "sdk/base/text.h"
#include "sdk/games/description.h"
#include "sdk/match/own_games/view_check.h"
#include "sdk/process/archive/archive.h"
#include "sdk/templates/starters.h"
#include "sdk/viewer/files.h"
#include "server/store/games.h"
#include "server/web/routes.h"

namespace botarena::server {
namespace {

using KeptPointer = std::shared_ptr<const KeptGame>;

// Finds own games, the versions of old matches too. Thread-safe.
class GameShelf {
 public:
  GameShelf(const Config& config, Store& store)
      : ladders_(*config.ladders), store_(store) {}

  // Those that the ladders have now.
  std::vector<KeptPointer> current() const {
    std::vector<KeptPointer> games;
    for (const Ladders::List& list : {ladders_.current(), ladders_.retired()}) {
      for (const Ladder* ladder : list) {
        if (ladder->kept_game &&
            std::ranges::count(games, ladder->setup.game_version(),
                               [](const KeptPointer& it) {
                                 return it->game.facts().version;
                               }) == 0)
          games.push_back(ladder->kept_game);
      }
    }
    return games;
  }

  absl::StatusOr<KeptPointer> Find(const std::string& version) {
    constexpr size_t kMostEarlier = 4;
    const auto has_version = [&](const KeptPointer& kept) {
      return kept->game.facts().version == version;
    };
    for (const KeptPointer& kept : current()) {
      if (has_version(kept)) return kept;
    }
    const std::lock_guard lock(mutex_);
    if (const auto found = std::ranges::find_if(earlier_, has_version);
        found != earlier_.end())
      return *found;
    ARENA_ASSIGN_OR_RETURN(GameSource source, ReadGame(store_, version));
    ARENA_ASSIGN_OR_RETURN(KeptPointer kept, KeptGame::Read(std::move(source)));
    if (earlier_.size() == kMostEarlier) earlier_.pop_front();
    return earlier_.emplace_back(std::move(kept));
  }

 private:
  const Ladders& ladders_;
  Store& store_;
  std::mutex mutex_;
  std::deque<KeptPointer> earlier_;  // Guarded by mutex_.
};

// The page takes only harmless elements from it.
std::string RulesAsHtml(const std::string& path, absl::string_view content) {
  const std::string text =
      RepairUtf8(WithoutBom(content.substr(0, kMaxFileBytes)));
  if (TypeOfFile(path).starts_with("text/html")) return text;
  std::string html;
  const auto append = [](const char* piece, MD_SIZE size, void* whole) {
    static_cast<std::string*>(whole)->append(piece, size);
  };
  md_html(text.data(), text.size(), append, &html,
          MD_DIALECT_GITHUB | MD_FLAG_NOHTML, 0);
  return html;
}

Json DescribeOwnGame(const KeptGame& kept) {
  const GameFile& file = kept.game.file();
  const Files& files = kept.source.files;
  Json json = DescribeGame(kept.game);
  json["own"] = {{"version", kept.game.facts().version},
                 {"renderer", file.renderer},
                 {"rules_path", file.rules},
                 {"rules_html",
                  file.rules.empty()
                      ? ""
                      : RulesAsHtml(file.rules, files.at(file.rules).content)},
                 {"starters", StarterLanguagesIn(files)}};
  return json;
}

HttpResponse ListGames(const GameShelf& shelf) {
  Json list;
  for (const Game* game : AllGames())
    list["games"].push_back(DescribeGame(*game));
  for (const KeptPointer& kept : shelf.current())
    list["games"].push_back(DescribeOwnGame(*kept));
  return JsonResponse(ToJsonText(list));
}

// A renderer at the top of the folder lies beside the referee, and so is alone.
bool IsPublic(const std::string& path, const std::string& renderer) {
  const size_t slash = renderer.rfind('/');
  return IsImage(path) || path == renderer ||
         (slash != renderer.npos &&
          path.starts_with(renderer.substr(0, slash + 1)));
}

// The page gets an origin of its own, and may load only the game's public
// files.
std::string PolicyOfGameFiles(const Config& config, const Call& call) {
  const std::string folder =
      absl::StrCat("/ui/games/", call.names.at("version"), "/files/");
  std::string sources = "'unsafe-inline' 'unsafe-eval' data: blob:";
  for (const std::string& site :
       {config.public_site, call.request.Header("host")}) {
    const auto fits = [](char c) {
      return absl::ascii_isalnum(c) || absl::StrContains(".-:/", c);
    };
    if (!site.empty() && std::ranges::all_of(site, fits))
      absl::StrAppend(&sources, " ", site, folder);
  }
  return absl::StrCat(
      "sandbox allow-scripts; default-src ", sources,
      "; base-uri 'none'; form-action 'none'; frame-ancestors 'self'; "
      "frame-src 'none'; object-src 'none'");
}

absl::StatusOr<HttpResponse> ServeGameFile(const Config& config,
                                           GameShelf& shelf, const Call& call) {
  ARENA_ASSIGN_OR_RETURN(const KeptPointer kept,
                         shelf.Find(call.names.at("version")));
  const std::string& path = call.names.at("path");
  const auto file = kept->source.files.find(path);
  if (file == kept->source.files.end() ||
      !IsPublic(path, kept->game.file().renderer)) {
    return absl::NotFoundError("the game has no public file " + Quoted(path));
  }
  return HttpResponse{
      .type = TypeOfFile(path),
      .body = SharedText(kept, &file->second.content),
      .headers = {{"Access-Control-Allow-Origin", "*"},
                  {"Cache-Control", "private, max-age=86400, immutable"},
                  {"Content-Security-Policy", PolicyOfGameFiles(config, call)},
                  {"Cross-Origin-Resource-Policy", "cross-origin"}}};
}

// `game` is a name, or an own game's version.
absl::StatusOr<Starter> StarterOf(const GameShelf& shelf,
                                  const std::string& language,
                                  absl::string_view game) {
  for (const KeptPointer& kept : shelf.current()) {
    const GameFacts& facts = kept->game.facts();
    if (facts.version == game ||
        (absl::EqualsIgnoreCase(facts.name, game) && !FindGame(game).ok())) {
      return FindStarterIn(kept->source.files, language, facts.name);
    }
  }
  return FindStarter(language, game);
}

absl::StatusOr<HttpResponse> DownloadStarter(const GameShelf& shelf,
                                             const Call& call) {
  absl::string_view game = call.names.at("file");
  if (!absl::ConsumeSuffix(&game, ".zip")) {
    return absl::NotFoundError("a starter's name is GAME.zip");
  }
  const absl::StatusOr<Starter> starter =
      StarterOf(shelf, call.names.at("language"), game);
  if (!starter.ok()) return absl::NotFoundError(starter.status().message());
  // In a folder, so that unpacking it scatters nothing.
  std::string folder = absl::StrCat(starter->game, "-", starter->language);
  if (!CheckName("file", folder).ok()) folder = starter->game;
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

std::vector<Route> GameRoutes(const Config& config, Store& store) {
  const auto shelf = std::make_shared<GameShelf>(config, store);
  return {
      {"GET", "/ui/games",
       [list = ListGames(*shelf)](const Call&) { return list; }},
      {"GET", "/ui/games/{version}",
       [shelf](const Call& call) -> absl::StatusOr<HttpResponse> {
         ARENA_ASSIGN_OR_RETURN(const KeptPointer kept,
                                shelf->Find(call.names.at("version")));
         return JsonResponse(ToJsonText(DescribeOwnGame(*kept)));
       }},
      // A sandboxed frame sends no token, so the version is the key to these.
      {.method = "GET",
       .path = "/ui/games/{version}/files/{path...}",
       .answer =
           [shelf, &config](const Call& call) {
             return ServeGameFile(config, *shelf, call);
           },
       .is_open = true},
      {"GET", "/ui/starters/{language}/{file}",
       [shelf](const Call& call) { return DownloadStarter(*shelf, call); }},
  };
}

}  // namespace botarena::server
