#include "server/config/ladder_sections.h"

#include <limits>
#include <utility>

#include "sdk/base/clock.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/config/section.h"

namespace botarena::server {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<Level> LoadFixedLevel(const Ladder& ladder,
                                     const std::optional<fs::path>& file,
                                     std::optional<int64_t> seed) {
  ARENA_ASSIGN_OR_RETURN(const Options options, ResolveOptions(ladder.setup));
  if (ladder.game->HidesLevel(options) || ladder.game->facts().seats > 1) {
    return Invalid(
        "only a one-seat game with nothing hidden can have a fixed level");
  }
  if (file && seed) return Invalid("give a level or a seed, not both");
  v1::Setup setup = ladder.setup;
  ARENA_ASSIGN_OR_RETURN(*setup.mutable_level_file(),
                         seed ? ladder.game->GenerateLevel(options, *seed)
                              : ReadFile(*file, kMaxFileBytes));
  return WithContext(file.value_or("the level").string(), LoadLevel(setup));
}

absl::StatusOr<Ladder> ReadLadder(Section& section, const fs::path& folder) {
  const std::string name = section.Text("name").value_or("");
  const std::string game = section.Text("game").value_or(name);
  const OptionValues options = section.Values("options");
  const auto clock = section.Text("clock");
  std::optional<fs::path> level = section.Text("level");
  const auto seed = section.Number("seed", std::numeric_limits<int64_t>::min(),
                                   std::numeric_limits<int64_t>::max());
  constexpr v1::Entry kEntries[] = {v1::ENTRY_CONNECTED, v1::ENTRY_MOVES,
                                    v1::ENTRY_UPLOAD};
  const auto admits =
      section.Choices("admits", {"connected", "moves", "uploads"});
  const auto closing_matches = section.Number("closing_matches", 1, 10'000);
  const auto closes = section.Date("closes");
  ARENA_RETURN_IF_ERROR(section.Finish());

  ARENA_RETURN_IF_ERROR(section.At("name", CheckName("ladder", name)));
  ARENA_RETURN_IF_ERROR(section.At("game", FindGame(game).status()));
  absl::StatusOr<Ladder> ladder = Ladder::Make(name, game, options);
  ARENA_RETURN_IF_ERROR(section.At("options", ladder.status()));
  ladder->closes = closes;
  // A connected bot could be anything, the built-in solver included.
  if (closes) ladder->admits = {v1::ENTRY_UPLOAD};
  if (closing_matches) {
    ladder->closing_matches = static_cast<int>(*closing_matches);
  }
  if (clock) {
    const absl::StatusOr<v1::Clock> parsed = ParseClock(*clock);
    ARENA_RETURN_IF_ERROR(section.At("clock", parsed.status()));
    ladder->clock = *parsed;
  }
  if (level || seed) {
    if (level) level = folder / *level;
    const absl::StatusOr<Level> fixed = LoadFixedLevel(*ladder, level, seed);
    ARENA_RETURN_IF_ERROR(section.At(level ? "level" : "seed", fixed.status()));
    ladder->fixed_level = *fixed;
    ladder->admits.push_back(v1::ENTRY_MOVES);
  }
  if (admits) {
    ladder->admits.clear();
    for (const int index : *admits) {
      ladder->admits.push_back(kEntries[index]);
      if (ladder->admits.back() == v1::ENTRY_MOVES && !ladder->fixed_level) {
        return section.At("admits", Invalid("move files need a fixed level"));
      }
    }
  }
  return ladder;
}

}  // namespace

absl::StatusOr<std::vector<Ladder>> ReadLadders(std::vector<Section>& sections,
                                                const fs::path& folder) {
  if (sections.empty()) return DefaultLadders();
  std::vector<Ladder> ladders;
  for (Section& section : sections) {
    ARENA_ASSIGN_OR_RETURN(Ladder ladder, ReadLadder(section, folder));
    if (FindLadder(ladders, ladder.name).ok()) {
      return section.At("name", Invalid("a second ladder named ", ladder.name));
    }
    ladders.push_back(std::move(ladder));
  }
  return ladders;
}

}  // namespace botarena::server
