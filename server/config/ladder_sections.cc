#include "server/config/ladder_sections.h"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "absl/strings/match.h"
#include "sdk/base/clock.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/base/toml/section.h"
#include "server/support/log.h"

namespace botarena::server {
namespace {

namespace fs = std::filesystem;

// Reads each game folder once, however many ladders name it.
class GameFolders {
 public:
  GameFolders(const FindStoredGame& find_stored, const Config& config)
      : find_stored_(find_stored), config_(config) {}

  absl::StatusOr<std::shared_ptr<KeptGame>> Read(const fs::path& folder,
                                                 const std::string& ladder) {
    const fs::path whole = Resolved(folder / "");
    if (const auto known = read_.find(whole); known != read_.end())
      return known->second;
    absl::StatusOr<GameSource> source = ReadGameSource(
        folder, [this](const fs::path& path) { return IsSecret(path); });
    if (absl::IsNotFound(source.status()) && find_stored_) {
      if (absl::StatusOr<GameSource> stored = find_stored_(config_.db, ladder);
          stored.ok()) {
        Log(Severity::kWarning, folder.string(), " has no game.toml, so ",
            ladder, " is played with the database's copy");
        return KeptGame::Read(*std::move(stored));
      }
    }
    ARENA_RETURN_IF_ERROR(source.status());
    // An upload must not read it, should it lie under /usr.
    hidden_.push_back(whole / kGameFileName);
    ARENA_ASSIGN_OR_RETURN(
        read_[whole],
        WithContext(folder.string(), KeptGame::Read(*std::move(source))));
    return read_[whole];
  }

  const std::vector<std::string>& hidden() const { return hidden_; }

 private:
  static fs::path Resolved(const fs::path& path) {
    std::error_code error;
    return fs::weakly_canonical(fs::absolute(path, error), error);
  }

  // Also the journals and locks that are named after a database.
  bool IsSecret(const fs::path& path) const {
    const std::string own = Resolved(path);
    return std::ranges::any_of(config_.secrets, [&own](
                                                    const std::string& secret) {
      const std::string name = Resolved(secret);
      return !secret.empty() && (own == name || own.starts_with(name + "-") ||
                                 own.starts_with(name + "."));
    });
  }

  const FindStoredGame& find_stored_;
  const Config& config_;
  std::map<fs::path, std::shared_ptr<KeptGame>> read_;
  std::vector<std::string> hidden_;
};

absl::Status SetLevel(const std::optional<fs::path>& file,
                      std::optional<int64_t> seed, Ladder& ladder) {
  const Game& game = *ladder.game;
  const bool is_own = game.facts().is_own();
  ARENA_ASSIGN_OR_RETURN(const Options options,
                         ResolveOptions(game, ladder.setup));
  if (game.HidesLevel(options) || (ladder.seats() > 1 && (seed || !is_own))) {
    return Invalid(
        "only a one-seat game with nothing hidden can have a fixed level");
  }
  if (file && seed && !is_own)
    return Invalid("give a level or a seed, not both");
  const std::string name = file.value_or("the level");
  v1::Setup setup = ladder.setup;
  if (file || !is_own) {
    ARENA_ASSIGN_OR_RETURN(const std::string text,
                           file ? ReadFile(*file, kMaxFileBytes)
                                : game.GenerateLevel(options, *seed));
    ARENA_RETURN_IF_ERROR(
        WithContext(name, SetLevelFile(game.facts(), text, setup)));
  }
  // With several seats the file is only the board, and each match has its own
  // seed.
  if (ladder.seats() > 1) {
    ladder.setup = setup;
    return absl::OkStatus();
  }
  if (is_own) setup.set_seed(seed.value_or(0));
  ARENA_ASSIGN_OR_RETURN(ladder.fixed_level,
                         WithContext(name, LoadLevel(game, setup)));

  return absl::OkStatus();
}

absl::StatusOr<Ladder> LadderOf(const std::string& name, const Game& game,
                                std::shared_ptr<KeptGame> kept,
                                const OptionValues& options) {
  ARENA_ASSIGN_OR_RETURN(Ladder ladder, Ladder::Make(name, game, options));
  if (kept) ladder.setup.set_seats(game.facts().seats);
  ladder.kept_game = std::move(kept);
  return ladder;
}

absl::StatusOr<Ladder> ReadLadder(Section& section, const fs::path& folder,
                                  GameFolders& folders) {
  const std::string name = section.Text("name").value_or("");
  const std::string game = section.Text("game").value_or(name);
  const auto seats = section.Number("seats", 1, kMostSeats);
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
  const auto accounts = section.Texts("accounts");
  const auto challenges = section.Bool("challenges");
  ARENA_RETURN_IF_ERROR(section.Finish());

  ARENA_RETURN_IF_ERROR(section.At("name", CheckName("ladder", name)));
  const auto kept =
      NamesFolder(game) ? folders.Read(folder / game, name) : nullptr;
  ARENA_RETURN_IF_ERROR(section.At("game", kept.status()));
  const auto found = *kept ? Variant{&(*kept)->game} : FindVariant(game);
  ARENA_RETURN_IF_ERROR(section.At("game", found.status()));
  absl::StatusOr<Ladder> ladder =
      LadderOf(name, *found->game, *kept, found->OptionsWith(options));
  ARENA_RETURN_IF_ERROR(section.At("options", ladder.status()));
  if (seats) {
    ARENA_RETURN_IF_ERROR(section.At(
        "seats", CheckSeats(found->game->facts(), static_cast<int>(*seats))));
    if (*kept) ladder->setup.set_seats(static_cast<int>(*seats));
  }
  LadderTerms terms = ladder->terms->Get();
  terms.closes = closes;
  // A connected bot could be anything, the built-in solver included.
  if (closes) terms.admits = {v1::ENTRY_UPLOAD};
  terms.closing_matches =
      static_cast<int>(closing_matches.value_or(terms.closing_matches));
  terms.challenges = challenges.value_or(terms.challenges);
  if (accounts && accounts->empty())
    return section.At(
        "accounts", Invalid("name an account, or leave this out to admit all"));
  if (accounts) terms.accounts = *accounts;
  if (clock) {
    const absl::StatusOr<v1::Clock> parsed = ParseClock(*clock);
    ARENA_RETURN_IF_ERROR(section.At("clock", parsed.status()));
    ladder->clock = *parsed;
  }
  if (level || seed) {
    if (level) level = folder / *level;
    ARENA_RETURN_IF_ERROR(
        section.At(seed ? "seed" : "level", SetLevel(level, seed, *ladder)));
  }
  if (ladder->fixed_level && !*kept) terms.admits.push_back(v1::ENTRY_MOVES);
  if (admits) {
    terms.admits.clear();
    for (const int index : *admits) {
      terms.admits.push_back(kEntries[index]);
      if (terms.admits.back() == v1::ENTRY_MOVES &&
          (!ladder->fixed_level || *kept)) {
        return section.At("admits",
                          Invalid("move files need a fixed level",
                                  *kept ? " of a built-in game" : ""));
      }
    }
  }
  ladder->terms->Set(std::move(terms));
  return ladder;
}

}  // namespace

absl::Status ReadLadders(std::vector<Section>& sections, const fs::path& folder,
                         const std::vector<std::string>& game_folders,
                         const FindStoredGame& find_stored, Config& config) {
  std::vector<Ladder>& ladders = config.listed_ladders;
  const auto add = [&ladders](Ladder ladder) {
    if (std::ranges::any_of(ladders, [&ladder](const Ladder& other) {
          return absl::EqualsIgnoreCase(other.name, ladder.name);
        }))
      return Invalid("a second ladder named ", ladder.name);
    ladders.push_back(std::move(ladder));
    return absl::OkStatus();
  };
  GameFolders folders(find_stored, config);
  for (Section& section : sections) {
    ARENA_ASSIGN_OR_RETURN(Ladder ladder, ReadLadder(section, folder, folders));
    ARENA_RETURN_IF_ERROR(section.At("name", add(std::move(ladder))));
  }
  for (const std::string& game : game_folders) {
    ARENA_ASSIGN_OR_RETURN(
        const auto kept,
        WithContext("--game",
                    folders.Read(game, /*ladder=*/NameOfFolder(game))));
    ARENA_ASSIGN_OR_RETURN(
        Ladder ladder, LadderOf(kept->game.facts().name, kept->game, kept, {}));
    ARENA_RETURN_IF_ERROR(WithContext("--game", add(std::move(ladder))));
  }
  std::ranges::copy(folders.hidden(), std::back_inserter(config.secrets));
  if (ladders.empty()) {
    ARENA_ASSIGN_OR_RETURN(ladders, DefaultLadders());
  }
  return absl::OkStatus();
}

}  // namespace botarena::server
