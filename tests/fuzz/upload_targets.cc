#include "sdk/games/catalog.h"
#include "sdk/process/archive/archive.h"
#include "server/api/uploads/contents.h"
#include "server/api/uploads/recipe.h"
#include "tests/fuzz/targets.h"
#include "tests/support/fixtures.h"

namespace botarena::test {
namespace {

bool AcceptFiles(absl::StatusOr<Files> files) {
  static const auto kLanguages = server::BuiltinLanguages(768);
  if (!files.ok()) return false;
  for (const auto& [path, file] : *files) {
    Require(CleanPath(path).value_or("") == path, "a path stays inside");
  }
  return server::MakeRecipe(kLanguages, *Must(FindGame("meanmax")), "", *files)
      .ok();
}

// The same bytes as an archive, and as the bot.toml of one.
bool ReadUpload(absl::string_view input) {
  const std::string bytes(input);
  const bool as_archive = AcceptFiles(server::ReadContents("bot.zip", bytes));
  return AcceptFiles(Files{{"bot.toml", {bytes}}, {"bot.c", {}}}) || as_archive;
}

std::vector<std::string> Uploads() {
  const std::string manifest =
      "language = 'c'\nmain = 'bot.c'\nbuild = 'cc {sources}'\n"
      "run = './a.out'\nprotocol = 'codingame'\n";
  const Files files = {{"my bot/bot.toml", {manifest}},
                       {"my bot/bot.c", {"int main() {}"}},
                       {"my bot/run.sh", {"#!/bin/sh\r\n"}},
                       {"__MACOSX/._bot.c", {}}};
  return {manifest, Must(ZipFiles(files)), Must(PackFiles(files))};
}

}  // namespace

std::vector<FuzzTarget> UploadTargets() {
  return {{"uploads", ReadUpload, Uploads}};
}

}  // namespace botarena::test
