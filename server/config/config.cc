#include "server/config/config.h"

#include <limits>
#include <utility>

#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/cores.h"
#include "sdk/match/files.h"
#include "server/config/section.h"
#include "server/store/database.h"

namespace botarena::server {
namespace {

namespace fs = std::filesystem;

constexpr int kFormatVersion = 1;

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
  return Within(file.value_or("the level").string(), LoadLevel(setup));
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

absl::Status ReadLimits(Section& section, Limits& limits) {
  const auto read = [&](const char* key, int& limit, int max = 1'000'000) {
    limit = static_cast<int>(section.Number(key, 1, max).value_or(limit));
  };
  read("live_matches", limits.live_matches);
  read("streams", limits.streams);
  read("spectators", limits.spectators, 10'000);
  read("records_mb", limits.records_mb, 1'000'000'000);
  read("uploads_mb_per_account", limits.uploads_mb_per_account);
  read("seats_per_account", limits.seats_per_account);
  read("names_per_account", limits.names_per_account);
  read("versions_per_day", limits.versions_per_day);
  read("rival_share_percent", limits.rival_share_percent, 100);
  limits.self_play = section.Truth("self_play").value_or(limits.self_play);
  return section.Finish();
}

bool IsFile(const std::string& db) { return DialectOf(db) == Dialect::kSqlite; }

// Unless the config names it, it lies beside a SQLite file, or else beside the
// config.
fs::path TokenFile(const std::optional<std::string>& named,
                   const fs::path& folder, const std::string& db,
                   const std::string& ending) {
  if (!named && IsFile(db)) return db + ending;
  return folder / named.value_or("arena.db" + ending);
}

absl::Status ReadWorkers(Section& section, const fs::path& folder,
                         Config& config) {
  const auto read = [&](const char* key, int usual, int min, int max) {
    return static_cast<int>(section.Number(key, min, max).value_or(usual));
  };
  // On a larger host, one core is left to the server.
  const int cores = CountCores();
  config.workers = read("cores", cores > 2 ? cores - 1 : cores, 0, 4096);
  config.lease =
      std::chrono::milliseconds(read("lease_ms", 10'000, 500, 600'000));
  config.most_upload_matches =
      read("most_matches", config.most_upload_matches, 1, 1'000'000);
  config.worker_token_file =
      TokenFile(section.Text("token_file"), folder, config.db, ".worker-token");
  for (const std::string& path :
       section.Texts("toolchains").value_or(std::vector<std::string>())) {
    config.toolchains.push_back(
        fs::absolute(folder / "." / path).lexically_normal());
  }

  work::Allowance& match = config.match_allowance;
  match.set_memory_mb(read("memory_mb", 512, 16, 1 << 20));
  match.set_processes(read("processes", 64, 4, 4096));
  match.set_disk_mb(read("disk_mb", 64, 1, 1 << 20));
  work::Allowance& build = config.build_allowance;
  build.set_memory_mb(read("build_memory_mb", 2048, 16, 1 << 20));
  build.set_processes(std::max(match.processes(), 128));
  build.set_disk_mb(read("build_disk_mb", 512, 1, 1 << 20));
  build.set_seconds(read("build_seconds", 120, 1, 3600));
  return section.Finish();
}

absl::Status ReadTls(Section& section, const fs::path& folder, Config& config) {
  const auto certificate = section.Text("certificate");
  const auto key = section.Text("key");
  ARENA_RETURN_IF_ERROR(section.Finish());
  if (!certificate || !key) {
    return section.At("", Invalid("[tls] needs both certificate and key"));
  }
  config.secrets.push_back(folder / *key);
  Tls& tls = config.tls.emplace();
  ARENA_ASSIGN_OR_RETURN(tls.certificate,
                         ReadFile(folder / *certificate, kMaxFileBytes));
  ARENA_ASSIGN_OR_RETURN(tls.key, ReadFile(folder / *key, kMaxFileBytes));
  return absl::OkStatus();
}

// The flag if it is given, and else the file's value.
absl::StatusOr<std::optional<Address>> ReadAddress(Section& section,
                                                   const char* key,
                                                   const std::string& flag) {
  const std::optional<std::string> written = section.Text(key);
  if (flag.empty() && !written) return std::nullopt;
  const absl::StatusOr<Address> address =
      Address::Parse(flag.empty() ? *written : flag);
  if (address.ok()) return *address;
  return flag.empty() ? section.At(key, address.status())
                      : Within(absl::StrCat("--", key), address.status());
}

void ReadDatabase(Section& section, const fs::path& folder,
                  const std::string& flag, Config& config) {
  if (const auto db = section.Text("db")) {
    config.db = IsFile(*db) ? (folder / *db).string() : *db;
  }
  if (!flag.empty()) config.db = flag;
  config.admin_token_file = TokenFile(section.Text("admin_token_file"), folder,
                                      config.db, ".admin-token");
}

absl::Status ReadLadders(std::vector<Section>& sections, const fs::path& folder,
                         std::vector<Ladder>& ladders) {
  for (Section& section : sections) {
    ARENA_ASSIGN_OR_RETURN(Ladder ladder, ReadLadder(section, folder));
    if (FindLadder(ladders, ladder.name).ok()) {
      return section.At("name", Invalid("a second ladder named ", ladder.name));
    }
    ladders.push_back(std::move(ladder));
  }
  if (ladders.empty()) {
    ARENA_ASSIGN_OR_RETURN(ladders, DefaultLadders());
  }
  return absl::OkStatus();
}

absl::StatusOr<Config> ReadConfig(const std::string& text, const Flags& flags) {
  ARENA_ASSIGN_OR_RETURN(const toml::table table, ParseToml(text));
  const fs::path folder = fs::path(flags.config).parent_path();
  Section top(table);
  if (top.Number("version", 1, 1'000'000) > kFormatVersion) {
    return top.At("version",
                  Invalid("this release reads only version ", kFormatVersion,
                          " of the config; use a newer Bot Arena"));
  }

  Config config;
  ARENA_ASSIGN_OR_RETURN(const auto listen,
                         ReadAddress(top, "listen", flags.listen));
  config.listen = listen ? *listen : *Address::Parse(kDefaultServer);
  ARENA_ASSIGN_OR_RETURN(config.http, ReadAddress(top, "http", flags.http));
  ReadDatabase(top, folder, flags.db, config);

  const bool trusted = config.listen.IsLoopback();
  config.open_registration =
      top.Choice("registration", {"closed", "open"}).value_or(trusted) == 1;
  config.house_matches = static_cast<int>(
      top.Number("house_matches", 0, 1000).value_or(config.house_matches));
  if (const auto wait = top.Number("lobby_wait_ms", 0, 600'000)) {
    config.lobby_wait = std::chrono::milliseconds(*wait);
  }
  if (const auto level =
          top.Choice("log_level", {"debug", "info", "warning", "error"})) {
    config.log_level = static_cast<Severity>(*level);
  }
  std::optional<Section> tls = top.Table("tls");
  std::optional<Section> limits = top.Table("limits");
  const toml::table none;
  Section workers = top.Table("workers").value_or(Section(none));
  std::vector<Section> ladders = top.Tables("ladder");
  std::vector<Section> languages = top.Tables("language");
  ARENA_RETURN_IF_ERROR(top.Finish());

  if (tls) ARENA_RETURN_IF_ERROR(ReadTls(*tls, folder, config));
  if (!trusted) config.limits = Limits::ForStrangers();
  if (limits) ARENA_RETURN_IF_ERROR(ReadLimits(*limits, config.limits));
  ARENA_RETURN_IF_ERROR(ReadWorkers(workers, folder, config));
  config.workers = flags.workers.value_or(config.workers);
  ARENA_RETURN_IF_ERROR(ReadLadders(ladders, folder, config.ladders));
  ARENA_ASSIGN_OR_RETURN(config.languages, ReadLanguages(languages));
  config.secrets.insert(config.secrets.end(),
                        {flags.config, config.db, config.admin_token_file,
                         config.worker_token_file});
  return config;
}

}  // namespace

Limits Limits::ForStrangers() {
  return {.uploads_mb_per_account = 1000,
          .seats_per_account = 256,
          .names_per_account = 5,
          .versions_per_day = 100,
          .rival_share_percent = 50,
          .self_play = false};
}

absl::StatusOr<const Ladder*> Config::FindReadable(
    absl::string_view name) const {
  absl::StatusOr<const Ladder*> current = FindLadder(ladders, name);
  absl::StatusOr<const Ladder*> retired = FindLadder(retired_ladders, name);
  // Two may differ only in letter case.
  return retired.ok() && (!current.ok() || (*retired)->name == name) ? retired
                                                                     : current;
}

absl::StatusOr<Config> LoadConfig(const Flags& flags) {
  if (flags.config.empty()) return ReadConfig("", flags);
  ARENA_ASSIGN_OR_RETURN(const std::string text,
                         ReadFile(flags.config, kMaxFileBytes));
  return Within(flags.config, ReadConfig(text, flags));
}

}  // namespace botarena::server
