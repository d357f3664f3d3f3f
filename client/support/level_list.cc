#include "client/support/level_list.h"

#include <algorithm>
#include <filesystem>
#include <random>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "sdk/base/digest.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::client {
namespace {

constexpr uint64_t kMostSeeds = 1'000'000;

absl::Status AddSeeds(absl::string_view item, std::vector<int64_t>& seeds) {
  const std::vector<absl::string_view> ends = absl::StrSplit(item, "..");
  int64_t first = 0;
  int64_t last = 0;
  if (ends.size() > 2 || !absl::SimpleAtoi(ends.front(), &first) ||
      !absl::SimpleAtoi(ends.back(), &last) || last < first) {
    return Invalid(
        "--seed takes a signed 64-bit whole number, or a list such as "
        "1,5,10..20, not ",
        Quoted(item));
  }
  if (static_cast<uint64_t>(last) - first >= kMostSeeds - seeds.size())
    return Invalid("--seed takes at most ", kMostSeeds, " seeds");
  for (seeds.push_back(first); first < last;) seeds.push_back(++first);
  return absl::OkStatus();
}

// By name, without the hidden ones.
absl::StatusOr<std::vector<std::string>> FilesAt(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_directory(path, error)) return std::vector{path};
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
    if (entry.is_regular_file(error) &&
        !entry.path().filename().native().starts_with('.'))
      files.push_back(entry.path());
  }
  if (files.empty())
    return Invalid("there is no level file in ", Printable(path));
  std::ranges::sort(files);
  return files;
}

}  // namespace

absl::StatusOr<LevelList> LevelList::Open(const Game& game, int seats,
                                          LevelFlags options,
                                          const std::vector<std::string>& seeds,
                                          const std::string& path) {
  LevelList list;
  list.game_ = &game;
  list.seats_ = seats;
  list.options_ = std::move(options);
  for (const std::string& text : seeds) {
    for (const absl::string_view item :
         absl::StrSplit(text, absl::ByAnyChar(",; \t\r\n"), absl::SkipEmpty()))
      ARENA_RETURN_IF_ERROR(AddSeeds(item, list.seeds_));
    if (list.seeds_.empty()) return Invalid("--seed names no seed");
  }
  if (!path.empty()) {
    ARENA_ASSIGN_OR_RETURN(list.files_, FilesAt(path));
  }
  if (list.seeds_.empty()) {
    const bool is_fixed = !path.empty() && !game.facts().is_own();
    list.seeds_ = {is_fixed ? 0 : int64_t{std::random_device()() >> 2}};
  }
  ARENA_ASSIGN_OR_RETURN(Level first, list.Load(list.PlaceOf(0)));
  for (int index = 1; index < std::ssize(list.files_); ++index)
    ARENA_RETURN_IF_ERROR(list.Load(list.PlaceOf(index)).status());
  list.first_ = std::move(first);
  return list;
}

int LevelList::size() const {
  return static_cast<int>(seeds_.size() * std::max<size_t>(files_.size(), 1));
}

std::string LevelList::HashOfFiles() const {
  std::string hash;
  for (const std::string& file : files_)
    hash = Sha256(hash + ReadFile(file, kMaxFileBytes).value_or(""));
  return hash;
}

LevelList::Place LevelList::PlaceOf(int64_t index) const {
  const int64_t files = std::max<int64_t>(std::ssize(files_), 1);
  // Unsigned, so that the largest seed is followed by the smallest.
  return {.seed = seeds_.size() > 1
                      ? seeds_[index / files % seeds_.size()]
                      : static_cast<int64_t>(static_cast<uint64_t>(seeds_[0]) +
                                             index),
          .file = files_.empty() ? "" : files_[index % files]};
}

absl::StatusOr<Level> LevelList::Load(const Place& place) const {
  const bool is_seeded = place.file.empty() || game_->facts().is_own();
  // A lone file is read once, since it may be standard input.
  if (first_.game != nullptr && files_.size() == 1) {
    if (!is_seeded) return first_;
    v1::Setup setup = *first_.setup;
    setup.set_seed(place.seed);
    return LoadLevel(*game_, std::move(setup));
  }
  LevelFlags flags = options_;
  flags.file = place.file;
  if (is_seeded) flags.seed = place.seed;
  return flags.Load(*game_, seats_);
}

}  // namespace botarena::client
