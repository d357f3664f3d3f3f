// How a server is set up. See docs/server.md.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "botarena/work/work.pb.h"
#include "sdk/base/address.h"
#include "sdk/base/clock.h"
#include "server/config/languages.h"
#include "server/ladder/ladders.h"
#include "server/support/log.h"
#include "server/support/proxies.h"
#include "server/support/secrets.h"

namespace botarena::server {

inline constexpr char kDefaultSite[] = "127.0.0.1:7421";

struct Limits {
  // Beyond this, new matches wait.
  int live_matches = 10'000;
  // Matches of own games, each of which has a referee. Beyond this, they wait.
  int referees = 512;
  // Play streams, dropped ones that may resume included.
  int streams = 10'000;
  // Watch calls, shared fairly among their callers.
  int spectators = 1024;
  // Beyond this, records and logs are pruned, those of practice first.
  int records_mb = 10'000;
  // Of one account's uploads, which are kept for good.
  int uploads_mb_per_account = 1'000'000;
  // The sum of `parallel` over an account's streams.
  int seats_per_account = 20'000;
  // The rest apply to each ladder.
  int names_per_account = 10'000;
  int versions_per_day = 100'000;
  // Of a bot's matches, the most against any one account.
  int rival_share_percent = 100;
  // Whether one account may hold two seats of a ranked match.
  bool self_play = true;

  // The defaults above are for the server's own user. These are for all others.
  static Limits ForStrangers();
};

// PEM text.
struct Tls {
  std::string certificate;
  std::string key;
};

// Who may make an account for themselves.
enum class Registration { kClosed, kOpen, kOwnerOnly };

struct Config {
  // Whether `key` shows that a caller is the server's own user.
  bool IsOwnerKey(const std::string& key) const;
  const Limits& LimitsFor(bool is_owner) const {
    return is_owner ? owner_limits : limits;
  }

  Address listen;
  std::optional<Address> http;
  std::string db = "arena.db";
  std::filesystem::path admin_token_file;
  std::optional<Tls> tls;
  // The addresses that visitors use, if a proxy stands in front. Empty if not
  // given. The site's is an origin, such as "https://arena.example.org".
  std::string public_site;
  std::string public_server;
  Proxies proxies;
  Registration registration = Registration::kOwnerOnly;
  // New at each start, so that a leaked key soon stops working.
  std::string owner_key = NewToken();
  // Whether reading needs an account.
  bool is_private = false;
  bool public_metrics = false;
  // Matches that each built-in bot plays in each round, as a baseline.
  int house_matches = 10;
  // How long a bot waits for rivals before the house fills the table.
  Duration lobby_wait = std::chrono::seconds(2);
  Severity log_level = Severity::kInfo;
  Limits limits = Limits::ForStrangers();
  Limits owner_limits;
  // As the file has them. A starting server moves them to `ladders`.
  std::vector<Ladder> listed_ladders;
  std::shared_ptr<Ladders> ladders = std::make_shared<Ladders>();
  // Loads the same file with the same flags again.
  std::function<absl::StatusOr<Config>()> read_again;
  // The rest of the file, to tell whether that has changed.
  std::string other_settings;
  std::vector<Language> languages;

  // The cores of this host that build and run uploads.
  int workers = 0;
  // How long a worker or server may be silent before its work goes to another.
  Duration lease = std::chrono::seconds(10);
  std::filesystem::path worker_token_file;
  // An upload plays no more than this many matches of its own in a round.
  int most_upload_matches = 200;
  work::Allowance build_allowance;
  work::Allowance match_allowance;
  // For an own game's referee, and for each of its own bots.
  work::Allowance referee_allowance;
  // As in WorkerHostOptions.
  std::vector<std::string> toolchains;
  std::vector<std::string> secrets;

  // For the levels that bots are given. Called from any thread.
  std::function<int64_t()> draw_seed = SecretSeed;
};

// Whether `db` names PostgreSQL, and not a SQLite file.
bool IsDatabaseUrl(const std::string& db);

// The server's flags, which override the file. Empty means not given.
struct Flags {
  std::string config;
  std::string listen;
  std::string http;
  std::string db;
  std::optional<int> workers;
  bool plaintext = false;
  // Folders, each of which gets a ladder.
  std::vector<std::string> games;
};

// Gives the copy of a game folder that `ladder` was last played with in `db`.
using FindStoredGame = std::function<absl::StatusOr<GameSource>(
    const std::string& db, const std::string& ladder)>;

// An error names the file, the line and the cause. `find_stored` may be empty;
// it stands in for a game folder that is missing.
absl::StatusOr<Config> LoadConfig(const Flags& flags,
                                  const FindStoredGame& find_stored = nullptr);

}  // namespace botarena::server
