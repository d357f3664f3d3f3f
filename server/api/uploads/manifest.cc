#include "server/api/uploads/manifest.h"

#include "absl/strings/match.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/base/toml/section.h"
#include "sdk/process/shell_words.h"

namespace botarena::server {
namespace {

constexpr int kFormatVersion = 1;
// It also bounds the nesting of dotted keys, which the parser does not.
constexpr size_t kLargestManifest = 8 << 10;

absl::StatusOr<Manifest> Parse(const std::string& text) {
  if (text.size() > kLargestManifest) {
    return Invalid("the file is larger than the limit of ", kLargestManifest,
                   " bytes");
  }
  ARENA_ASSIGN_OR_RETURN(const toml::table table, ParseToml(text));
  Section top(table);
  if (top.Number("version", 1, 1'000'000) > kFormatVersion) {
    return top.At("version",
                  Invalid("this arena reads only version ", kFormatVersion));
  }
  Manifest manifest = {.language = top.Text("language"),
                       .main = top.Text("main"),
                       .build = top.Text("build"),
                       .run = top.Text("run"),
                       .protocol = top.Text("protocol")};
  ARENA_RETURN_IF_ERROR(top.Finish());
  if (manifest.run) {
    ARENA_RETURN_IF_ERROR(
        top.At("run", manifest.run->empty()
                          ? Invalid("run is empty")
                          : child::SplitWords(*manifest.run).status()));
  }
  return manifest;
}

// A bot.toml in a subfolder, or with the ending that Notepad adds.
bool IsMisplacedManifest(const std::string& path) {
  return absl::EndsWithIgnoreCase(path, "/bot.toml") ||
         absl::EqualsIgnoreCase(path, "bot.toml.txt");
}

}  // namespace

absl::StatusOr<Manifest> ReadManifest(const Files& files) {
  const File* found = nullptr;
  std::string misplaced;
  for (const auto& [path, file] : files) {
    if (IsMisplacedManifest(path)) misplaced = path;
    if (!absl::EqualsIgnoreCase(path, "bot.toml")) continue;
    if (found != nullptr) {
      return Invalid("bot.toml is there twice, in different letter case");
    }
    found = &file;
  }
  if (found != nullptr) return WithContext("bot.toml", Parse(found->content));
  if (misplaced.empty()) return Manifest();
  return Invalid(Printable(misplaced),
                 " would not be read; it must be called bot.toml, and lie at "
                 "the top of the upload");
}

}  // namespace botarena::server
