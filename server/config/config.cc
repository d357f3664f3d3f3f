#include "server/config/config.h"

#include <sstream>
#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "sdk/base/cores.h"
#include "sdk/base/digest.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/base/toml/section.h"
#include "server/config/ladder_sections.h"

namespace botarena::server {
namespace {

namespace fs = std::filesystem;

constexpr int kFormatVersion = 1;

absl::Status ReadLimits(Section& section, Limits& limits) {
  const auto read = [&](const char* key, int& limit, int max = 1'000'000) {
    limit = static_cast<int>(section.Number(key, 1, max).value_or(limit));
  };
  read("live_matches", limits.live_matches);
  read("referees", limits.referees, 10'000);
  read("streams", limits.streams);
  read("spectators", limits.spectators, 10'000);
  read("records_mb", limits.records_mb, 1'000'000'000);
  read("uploads_mb_per_account", limits.uploads_mb_per_account);
  read("seats_per_account", limits.seats_per_account);
  read("names_per_account", limits.names_per_account);
  read("versions_per_day", limits.versions_per_day);
  read("rival_share_percent", limits.rival_share_percent, 100);
  limits.self_play = section.Bool("self_play").value_or(limits.self_play);
  return section.Finish();
}

// Unless the config names a token file, it lies beside a SQLite file, or else
// beside the config.
fs::path TokenFile(const std::optional<std::string>& named,
                   const fs::path& folder, const std::string& db,
                   const std::string& ending) {
  if (!named && !IsDatabaseUrl(db)) return db + ending;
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
  match.set_memory_mb(read("memory_mb", 768, 16, 1 << 20));
  match.set_processes(read("processes", 64, 4, 4096));
  match.set_disk_mb(read("disk_mb", 64, 1, 1 << 20));
  work::Allowance& build = config.build_allowance;
  build.set_memory_mb(read("build_memory_mb", 2048, 16, 1 << 20));
  build.set_processes(std::max(match.processes(), 128));
  build.set_disk_mb(read("build_disk_mb", 512, 1, 1 << 20));
  build.set_seconds(read("build_seconds", 120, 1, 3600));
  work::Allowance& referee = config.referee_allowance = match;
  referee.set_memory_mb(read("referee_memory_mb", 1024, 16, 1 << 20));
  referee.set_processes(std::max(match.processes(), 256));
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
                      : WithContext(absl::StrCat("--", key), address.status());
}

void ReadDatabase(Section& section, const fs::path& folder,
                  const std::string& flag, Config& config) {
  if (const auto db = section.Text("db")) {
    config.db = IsDatabaseUrl(*db) ? *db : (folder / *db).string();
  }
  if (!flag.empty()) config.db = flag;
  config.admin_token_file = TokenFile(section.Text("admin_token_file"), folder,
                                      config.db, ".admin-token");
}

// The URL as browsers write it in an Origin header.
absl::StatusOr<std::string> ToOrigin(const std::string& url) {
  const std::string folded = absl::AsciiStrToLower(url);
  absl::string_view rest = absl::StripSuffix(folded, "/");
  const bool is_https = absl::ConsumePrefix(&rest, "https://");
  if ((is_https || absl::ConsumePrefix(&rest, "http://")) &&
      (Address::Parse(rest).ok() ||
       Address::Parse(absl::StrCat(rest, ":1")).ok())) {
    return absl::StrCat(is_https ? "https://" : "http://",
                        absl::StripSuffix(rest, is_https ? ":443" : ":80"));
  }
  return Invalid(
      "the site's address is written as https://arena.example.org, "
      "with no path, and not as ",
      Quoted(url));
}

absl::Status ReadProxy(Section& section, Config& config) {
  const auto site = section.Text("site");
  const auto server = section.Text("server");
  const auto addresses = section.Texts("addresses");
  ARENA_RETURN_IF_ERROR(section.Finish());
  if (site) {
    const absl::StatusOr<std::string> origin = ToOrigin(*site);
    ARENA_RETURN_IF_ERROR(section.At("site", origin.status()));
    config.public_site = *origin;
  }
  if (server) {
    config.public_server = absl::AsciiStrToLower(*server);
    absl::string_view address = config.public_server;
    if (!absl::ConsumePrefix(&address, "tls://") &&
        !absl::ConsumePrefix(&address, "plain://")) {
      return section.At("server",
                        Invalid("begin it with tls:// or, if tokens are to "
                                "cross the network in the clear, plain://"));
    }
    ARENA_RETURN_IF_ERROR(
        section.At("server", Address::Parse(address).status()));
  }
  for (const std::string& text :
       addresses.value_or(std::vector<std::string>())) {
    ARENA_RETURN_IF_ERROR(section.At("addresses", config.proxies.Add(text)));
  }
  return absl::OkStatus();
}

void ReadAccess(Section& section, Config& config) {
  if (const auto chosen = section.Choice("registration", {"closed", "open"})) {
    config.registration = static_cast<Registration>(*chosen);
  }
  config.is_private = section.Bool("private").value_or(false);
  config.public_metrics = section.Choice("metrics", {"private", "public"}) == 1;
}

absl::Status CheckEncrypted(const Config& config) {
  for (const Address& address :
       {config.listen, config.http.value_or(config.listen)}) {
    if (config.tls || address.IsLoopback()) continue;
    return Invalid(
        address.ToString(),
        " can be reached from other hosts, and tokens would cross the "
        "network in the clear. Add [tls] to the config or, if this "
        "is meant, plaintext = true");
  }
  return absl::OkStatus();
}

absl::StatusOr<Config> ReadConfig(const std::string& text, const Flags& flags,
                                  const FindStoredGame& find_stored) {
  ARENA_ASSIGN_OR_RETURN(const toml::table table, ParseToml(text));
  const fs::path folder = fs::path(flags.config).parent_path();
  Section top(table);
  if (top.Number("version", 1, 1'000'000) > kFormatVersion) {
    return top.At("version",
                  Invalid("this release reads only version ", kFormatVersion,
                          " of the config; use a newer Bot Arena"));
  }

  Config config;
  toml::table others = table;
  others.erase("ladder");
  config.other_settings = (std::ostringstream() << others).str();
  config.read_again = [flags, find_stored]() -> absl::StatusOr<Config> {
    // A pipe would now read as empty.
    if (std::error_code error; !flags.config.empty() &&
                               flags.config != "/dev/null" &&
                               !fs::is_regular_file(flags.config, error))
      return Invalid(flags.config, " is no file that can be read again");
    return LoadConfig(flags, find_stored);
  };
  ARENA_ASSIGN_OR_RETURN(const auto listen,
                         ReadAddress(top, "listen", flags.listen));
  config.listen = listen ? *listen : *Address::Parse(kDefaultServer);
  ARENA_ASSIGN_OR_RETURN(config.http, ReadAddress(top, "http", flags.http));
  // Whoever names a port or a config says which ports there are.
  if (flags.config.empty() && !listen && !config.http)
    config.http = *Address::Parse(kDefaultSite);
  ReadDatabase(top, folder, flags.db, config);

  ReadAccess(top, config);
  const bool plaintext =
      top.Bool("plaintext").value_or(false) || flags.plaintext;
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
  std::optional<Section> proxy = top.Table("proxy");
  std::optional<Section> limits = top.Table("limits");
  const toml::table none;
  Section workers = top.Table("workers").value_or(Section(none));
  std::vector<Section> ladders = top.Tables("ladder");
  std::vector<Section> languages = top.Tables("language");
  ARENA_RETURN_IF_ERROR(top.Finish());

  if (tls) ARENA_RETURN_IF_ERROR(ReadTls(*tls, folder, config));
  if (!plaintext) ARENA_RETURN_IF_ERROR(CheckEncrypted(config));
  if (proxy) ARENA_RETURN_IF_ERROR(ReadProxy(*proxy, config));
  if (limits) {
    ARENA_RETURN_IF_ERROR(ReadLimits(*limits, config.limits));
    ARENA_RETURN_IF_ERROR(ReadLimits(*limits, config.owner_limits));
  }
  ARENA_RETURN_IF_ERROR(ReadWorkers(workers, folder, config));
  config.workers = flags.workers.value_or(config.workers);
  ARENA_ASSIGN_OR_RETURN(
      config.languages,
      ReadLanguages(languages, config.match_allowance.memory_mb()));
  config.secrets.insert(config.secrets.end(),
                        {flags.config, config.db, config.admin_token_file,
                         config.worker_token_file});
  ARENA_RETURN_IF_ERROR(
      ReadLadders(ladders, folder, flags.games, find_stored, config));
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

bool Config::IsOwnerKey(const std::string& key) const {
  // Hashes, so that the time taken tells nothing of the key.
  return !key.empty() && Sha256(key) == Sha256(owner_key);
}

bool IsDatabaseUrl(const std::string& db) {
  // A mistyped URL must not become the name of a file, password and all.
  return db.find("://") != db.npos || db.starts_with("postgresql:");
}

absl::StatusOr<Config> LoadConfig(const Flags& flags,
                                  const FindStoredGame& find_stored) {
  if (flags.config.empty()) return ReadConfig("", flags, find_stored);
  ARENA_ASSIGN_OR_RETURN(const std::string text,
                         ReadFile(flags.config, kMaxFileBytes));
  return WithContext(flags.config, ReadConfig(text, flags, find_stored));
}

}  // namespace botarena::server
