#include "server/api/uploads/detection.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace botarena::server {
namespace {

// The likeliest first.
constexpr absl::string_view kMainNames[] = {
    "main", "__main__", "bot", "mybot", "player", "index", "program"};

// Keeps the items with the lowest `key`.
template <typename Item, typename Key>
void KeepLowest(std::vector<Item>& items, const Key& key) {
  if (items.empty()) return;
  const auto lowest = key(std::ranges::min(items, {}, key));
  std::erase_if(items, [&](const Item& item) { return key(item) != lowest; });
}

auto Depth(const std::string& path) { return std::ranges::count(path, '/'); }

size_t NameRank(const std::string& path) {
  const std::string stem =
      absl::AsciiStrToLower(std::filesystem::path(path).stem().string());
  return std::ranges::find(kMainNames, stem) - std::begin(kMainNames);
}

bool IsTestOrSetup(const std::string& path) {
  const std::string lower = "/" + absl::AsciiStrToLower(path);
  return std::ranges::any_of(
      std::array{"/test/", "/tests/", "/test_", "_test.", ".test.", ".tests/",
                 ".spec.", ".config.", ".d.ts", "/setup.py", "/build.rs",
                 "/benches/", "/examples/"},
      [&lower](const char* part) { return absl::StrContains(lower, part); });
}

// White space does not count, so " main(" is also in "int\nmain ()".
bool HoldsWords(absl::string_view source, const std::string& words) {
  const std::string spaced =
      " " + absl::StrJoin(absl::StrSplit(source, absl::ByAnyChar(" \t\r\n"),
                                         absl::SkipEmpty()),
                          " ");
  return absl::StrContains(source, words) ||
         absl::StrContains(absl::StrReplaceAll(spaced, {{" (", "("}}), words);
}

// The words of the lines by which `sources` take in other files.
std::set<std::string> ImportedNames(const std::vector<std::string>& sources,
                                    const Files& files) {
  std::set<std::string> names;
  for (const std::string& path : sources) {
    const std::string own = std::filesystem::path(path).stem();
    for (const absl::string_view line :
         absl::StrSplit(files.at(path).content, '\n')) {
      if (!absl::StrContains(line, "import ") &&
          !absl::StrContains(line, "require("))
        continue;
      for (const absl::string_view word :
           absl::StrSplit(line, absl::ByAnyChar(" \t\r.,;/'\"()"))) {
        if (word != own) names.emplace(word);
      }
    }
  }
  return names;
}

// Lower for a file with a telling name, and then for one nearer the top.
auto MainFileRank(const std::string& path) {
  return std::pair(NameRank(path) == std::size(kMainNames), Depth(path));
}

}  // namespace

std::vector<std::string> SourcesIn(const Language& language,
                                   const Files& files) {
  std::vector<std::string> sources;
  for (const auto& [path, file] : files) {
    const std::string extension =
        absl::AsciiStrToLower(std::filesystem::path(path).extension().string());
    if (std::ranges::count(language.extensions, extension) > 0 &&
        !absl::StrContains("/" + path, "/.") &&
        !absl::StrContains("/" + path, "/node_modules/")) {
      sources.push_back(path);
    }
  }
  return sources;
}

std::vector<const Language*> LikelyLanguages(
    const std::vector<Language>& languages, const Files& files) {
  // C++ takes C's files too. So a language gives way to one that has all its
  // files and more, and to an earlier one that has the same.
  std::vector<const Language*> likely;
  const auto covers = [&files](const Language* a, const Language* b) {
    return std::ranges::includes(SourcesIn(*a, files), SourcesIn(*b, files));
  };
  for (const Language& language : languages) {
    if (SourcesIn(language, files).empty() ||
        std::ranges::any_of(likely, [&](const Language* earlier) {
          return covers(earlier, &language);
        })) {
      continue;
    }
    std::erase_if(likely, [&](const Language* earlier) {
      return covers(&language, earlier);
    });
    likely.push_back(&language);
  }
  KeepLowest(likely, [&files](const Language* language) {
    const auto rank = [](const std::string& path) {
      return std::pair(IsTestOrSetup(path), MainFileRank(path));
    };
    return rank(std::ranges::min(SourcesIn(*language, files), {}, rank));
  });
  return likely;
}

std::vector<std::string> LikelyMains(const Language& language,
                                     const Files& files) {
  std::vector<std::string> likely = SourcesIn(language, files);
  KeepLowest(likely, [&](const std::string& path) {
    return !HoldsWords(files.at(path).content, language.main_has);
  });
  KeepLowest(likely, IsTestOrSetup);
  KeepLowest(likely, MainFileRank);
  KeepLowest(likely, NameRank);
  // The others are most often what a tool has merged from these.
  KeepLowest(likely, [](const std::string& path) {
    return !absl::StartsWith(path, "src/");
  });
  if (likely.size() < 2) return likely;
  const std::set<std::string> imported = ImportedNames(likely, files);
  KeepLowest(likely, [&imported](const std::string& path) {
    return imported.contains(std::filesystem::path(path).stem());
  });
  KeepLowest(likely, [&files](const std::string& path) {
    return !absl::StrContains(files.at(path).content, "__main__");
  });
  return likely;
}

}  // namespace botarena::server
