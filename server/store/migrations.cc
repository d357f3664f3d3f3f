#include "server/store/migrations.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "sdk/base/status.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

// Migration n takes the schema from version n to n + 1. Once released it never
// changes. It is in SQLite's words. A table has a primary key, and follows
// those that it refers to. Times are in milliseconds since 1970.
constexpr std::array kMigrations = {R"sql(
-- The number of each server's last commit, where several share the database.
CREATE TABLE receipts (
  writer TEXT PRIMARY KEY,
  number BIGINT NOT NULL,
  written BIGINT NOT NULL);

CREATE TABLE accounts (
  id INTEGER PRIMARY KEY,
  label TEXT NOT NULL UNIQUE,
  created BIGINT NOT NULL);

CREATE TABLE tokens (
  hash TEXT PRIMARY KEY,
  account_id BIGINT NOT NULL REFERENCES accounts,
  created BIGINT NOT NULL);

-- `folded` is the name in lower case.
CREATE TABLE bots (
  folded TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  account_id BIGINT NOT NULL REFERENCES accounts);
CREATE INDEX bots_by_account ON bots (account_id);

-- The house has no account. A name's newest version has the highest id.
CREATE TABLE versions (
  id INTEGER PRIMARY KEY,
  ladder TEXT NOT NULL,
  bot TEXT NOT NULL,
  version TEXT NOT NULL,
  entry INTEGER NOT NULL,
  account_id BIGINT REFERENCES accounts,
  created BIGINT NOT NULL,
  UNIQUE (ladder, bot, version, entry));
CREATE INDEX versions_by_account ON versions (account_id, ladder);

-- Names that the organiser has taken off a ladder.
CREATE TABLE withdrawals (
  ladder TEXT NOT NULL,
  folded_bot TEXT NOT NULL,
  PRIMARY KEY (ladder, folded_bot));

-- Tells every server whose connected bots to send away: those of an account
-- whose tokens were revoked, or a name that was withdrawn from a ladder.
CREATE TABLE dismissals (
  id INTEGER PRIMARY KEY,
  account_id BIGINT REFERENCES accounts,
  ladder TEXT,
  bot TEXT);

-- The servers that are running, each with the time until which its leases hold.
CREATE TABLE servers (
  id TEXT PRIMARY KEY,
  expires BIGINT NOT NULL,
  cores INTEGER NOT NULL);

-- Its id is its version. `state` is a botarena.v1.Submission.State up to ACTIVE,
-- and `recipe` a botarena.work.Recipe. While it is built, a server leases it.
CREATE TABLE submissions (
  id TEXT PRIMARY KEY,
  version_id BIGINT NOT NULL UNIQUE REFERENCES versions,
  state INTEGER NOT NULL,
  recipe BLOB NOT NULL,
  server_id TEXT,
  attempts INTEGER NOT NULL);
CREATE INDEX submissions_by_state ON submissions (state);

CREATE TABLE submission_files (
  id TEXT PRIMARY KEY REFERENCES submissions,
  source BLOB NOT NULL,
  build_log TEXT,
  artifact BLOB);

-- `closed` is when the organiser closed it. A closing round has its matches
-- `planned`, and is `frozen` once they all count.
CREATE TABLE rounds (
  id INTEGER PRIMARY KEY,
  ladder TEXT NOT NULL,
  number INTEGER NOT NULL,
  definition TEXT NOT NULL,
  scale INTEGER NOT NULL,
  higher_is_better INTEGER NOT NULL,
  seats INTEGER NOT NULL,
  started BIGINT NOT NULL,
  closed BIGINT,
  planned INTEGER,
  frozen BIGINT,
  UNIQUE (ladder, number));

-- A closing round's matches that are still to be played. Each is deleted in its
-- result's transaction. `version_ids` are in seat order, parted by spaces.
CREATE TABLE fixtures (
  id INTEGER PRIMARY KEY,
  round_id BIGINT NOT NULL REFERENCES rounds,
  seed BIGINT NOT NULL,
  version_ids TEXT NOT NULL,
  server_id TEXT);
CREATE INDEX fixtures_by_seed ON fixtures (round_id, seed);
CREATE INDEX leased_fixtures ON fixtures (server_id) WHERE server_id IS NOT NULL;

-- The log of results. `summary` is a botarena.v1.Match. Practice has no round.
-- `worker` ran its uploads, and `fixture_seed` is set in a closing round.
CREATE TABLE matches (
  serial INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  ladder TEXT NOT NULL,
  round_id BIGINT REFERENCES rounds,
  level_key TEXT NOT NULL,
  owner_id BIGINT REFERENCES accounts,
  awaits_par INTEGER NOT NULL,
  worker TEXT,
  fixture_seed BIGINT,
  summary BLOB NOT NULL);
CREATE INDEX ranked_matches ON matches (serial) WHERE round_id IS NOT NULL;
CREATE INDEX matches_by_ladder ON matches (ladder, serial)
  WHERE round_id IS NOT NULL;
CREATE INDEX matches_without_par ON matches (serial) WHERE awaits_par = 1;

-- The seats of ranked matches.
CREATE TABLE seats (
  serial BIGINT NOT NULL REFERENCES matches,
  seat INTEGER NOT NULL,
  ladder TEXT NOT NULL,
  version_id BIGINT NOT NULL REFERENCES versions,
  folded_bot TEXT NOT NULL,
  outcome INTEGER NOT NULL,
  PRIMARY KEY (serial, seat)) WITHOUT ROWID;
CREATE INDEX seats_by_bot ON seats (folded_bot, serial, ladder, outcome);
CREATE INDEX seats_by_ladder ON seats (ladder, outcome, serial);
CREATE INDEX seats_by_outcome ON seats (outcome, serial);

CREATE TABLE records (
  serial INTEGER PRIMARY KEY REFERENCES matches,
  record BLOB NOT NULL,
  par_record BLOB);

-- `entries` is a botarena.v1.Logs.
CREATE TABLE logs (
  serial BIGINT NOT NULL REFERENCES matches,
  account_id BIGINT NOT NULL REFERENCES accounts,
  entries BLOB NOT NULL,
  PRIMARY KEY (serial, account_id));

-- Totals, derived from the log in each result's transaction. They are whole
-- numbers, so they do not depend on the order of the results.

-- In hundredths of a percent of par.
CREATE TABLE par_totals (
  round_id BIGINT NOT NULL REFERENCES rounds,
  version_id BIGINT NOT NULL REFERENCES versions,
  matches INTEGER NOT NULL,
  total BIGINT NOT NULL,
  squares BIGINT NOT NULL,
  best BIGINT NOT NULL,
  PRIMARY KEY (round_id, version_id)) WITHOUT ROWID;

-- On a fixed level. `serial` is NULL until a run is finished.
CREATE TABLE best_runs (
  round_id BIGINT NOT NULL REFERENCES rounds,
  bot TEXT NOT NULL,
  matches INTEGER NOT NULL,
  serial BIGINT REFERENCES matches,
  score INTEGER,
  tie_break INTEGER,
  PRIMARY KEY (round_id, bot));

-- `first_id` is the lower, and the wins are its own.
CREATE TABLE pair_totals (
  round_id BIGINT NOT NULL REFERENCES rounds,
  first_id BIGINT NOT NULL REFERENCES versions,
  second_id BIGINT NOT NULL REFERENCES versions,
  wins INTEGER NOT NULL,
  ties INTEGER NOT NULL,
  losses INTEGER NOT NULL,
  PRIMARY KEY (round_id, first_id, second_id)) WITHOUT ROWID;
CREATE INDEX pairs_by_second ON pair_totals (round_id, second_id);

-- A version that held several seats of a match is counted in the first.
CREATE TABLE seat_totals (
  round_id BIGINT NOT NULL REFERENCES rounds,
  version_id BIGINT NOT NULL REFERENCES versions,
  seat INTEGER NOT NULL,
  matches INTEGER NOT NULL,
  firsts INTEGER NOT NULL,
  PRIMARY KEY (round_id, version_id, seat)) WITHOUT ROWID;

-- `snapshot` is a botarena.v1.BotReport.Snapshot.
CREATE TABLE rating_history (
  round_id BIGINT NOT NULL REFERENCES rounds,
  version_id BIGINT NOT NULL REFERENCES versions,
  matches INTEGER NOT NULL,
  snapshot BLOB NOT NULL,
  PRIMARY KEY (round_id, version_id, matches))
)sql",
                                    R"sql(
-- Of a name's versions, the one with the highest `precedence` is current.
ALTER TABLE versions ADD COLUMN precedence BIGINT NOT NULL DEFAULT 0;
UPDATE versions SET precedence = id;
-- It was entered with the key of the server's own user.
ALTER TABLE versions ADD COLUMN by_owner INTEGER NOT NULL DEFAULT 0;

-- `state` may now be REPLACED, and until its built files are dropped `replaced`
-- says since when. An upload that is `built` and still QUEUED or BUILDING is on
-- trial. `attempts` now counts the host's faults in a row, `strikes` those that
-- the upload may have caused, and `trouble` tells of the last fault or of why it
-- failed its trial.
ALTER TABLE submissions ADD COLUMN built INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD COLUMN failed_trials INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD COLUMN strikes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD COLUMN trouble TEXT;
ALTER TABLE submissions ADD COLUMN replaced BIGINT;
CREATE INDEX replaced_builds ON submissions (replaced)
  WHERE replaced IS NOT NULL;
UPDATE submissions SET state = 5, replaced = 0 WHERE state = 4
  AND version_id NOT IN (SELECT MAX(v.id) FROM versions v JOIN submissions s
    ON s.version_id = v.id WHERE s.state = 4 GROUP BY v.ladder, v.bot);

-- The name that an account wants in a ladder's closing round.
CREATE TABLE picks (
  ladder TEXT NOT NULL,
  account_id BIGINT NOT NULL REFERENCES accounts,
  bot TEXT NOT NULL,
  PRIMARY KEY (ladder, account_id));

-- A line for each kind of worker, with its tools parted by spaces.
ALTER TABLE servers ADD COLUMN toolboxes TEXT;

-- `revision` rises with whatever may change the round's standings. `closed` is
-- now also set when the config's closing time passes, with `closed_by_time`.
-- A round that was over before this migration has `first_method`, and keeps the
-- standings that it had.
ALTER TABLE rounds ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD COLUMN closed_by_time INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD COLUMN first_method INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD COLUMN voids_in_a_row INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD COLUMN void_cause TEXT;
-- Of the matches `planned`, those that are not among the fixtures yet.
ALTER TABLE rounds ADD COLUMN undrawn INTEGER NOT NULL DEFAULT 0;
UPDATE rounds SET first_method = 1 WHERE frozen IS NOT NULL
  OR (closed IS NOT NULL AND planned IS NULL)
  OR number < (SELECT MAX(number) FROM rounds r WHERE r.ladder = rounds.ladder);

-- The uploads in a closing round. One that `causes_voids` forfeits each match
-- that it makes void.
CREATE TABLE finalists (
  round_id BIGINT NOT NULL REFERENCES rounds,
  version_id BIGINT NOT NULL REFERENCES versions,
  causes_voids INTEGER NOT NULL,
  PRIMARY KEY (round_id, version_id));
INSERT INTO finalists SELECT round_id, version_id, 0 FROM (
    SELECT round_id, version_id FROM par_totals
    UNION SELECT round_id, version_id FROM seat_totals) AS played
  WHERE round_id IN (SELECT id FROM rounds WHERE planned IS NOT NULL)
  AND version_id IN (SELECT version_id FROM submissions);

-- `strikes` are against the version `suspect_id`. `forfeited_ids` are parted by
-- spaces.
ALTER TABLE fixtures ADD COLUMN voids INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fixtures ADD COLUMN suspect_id BIGINT;
ALTER TABLE fixtures ADD COLUMN strikes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fixtures ADD COLUMN forfeited_ids TEXT NOT NULL DEFAULT '';
-- Those drawn before now keep the generator that their seeds were drawn for.
ALTER TABLE fixtures ADD COLUMN classic INTEGER NOT NULL DEFAULT 0;
UPDATE fixtures SET classic = 1;
CREATE INDEX fixtures_in_order ON fixtures (round_id, voids, id);

-- Matches that do not count, because no par was found for their levels.
CREATE TABLE parless_totals (
  round_id BIGINT NOT NULL REFERENCES rounds,
  version_id BIGINT NOT NULL REFERENCES versions,
  matches INTEGER NOT NULL,
  PRIMARY KEY (round_id, version_id))
)sql",
                                    R"sql(
-- Each version of each own game's folder. `files`, and the same once `built`,
-- are archives.
CREATE TABLE games (
  version TEXT PRIMARY KEY,
  folder_name TEXT NOT NULL,
  files BLOB NOT NULL,
  built BLOB);

-- For an own game, the botarena.v1.Setup that the round is now played with.
ALTER TABLE rounds ADD COLUMN own_setup BLOB;

-- Where ratings are mean scores. `totals` is a botarena.work.ScoreTotals.
CREATE TABLE score_totals (
  round_id BIGINT NOT NULL REFERENCES rounds,
  version_id BIGINT NOT NULL REFERENCES versions,
  totals BLOB NOT NULL,
  PRIMARY KEY (round_id, version_id));

-- A version's matches that a referee's failure made void, and those of them in
-- which it was a suspect.
CREATE TABLE referee_voids (
  round_id BIGINT NOT NULL REFERENCES rounds,
  version_id BIGINT NOT NULL REFERENCES versions,
  voids INTEGER NOT NULL,
  strikes INTEGER NOT NULL,
  PRIMARY KEY (round_id, version_id));
-- The round in which it was set aside for those, or 0.
ALTER TABLE versions ADD COLUMN set_aside_in BIGINT NOT NULL DEFAULT 0;
-- What the bots are told, if they are not dismissed by the organiser.
ALTER TABLE dismissals ADD COLUMN farewell TEXT NOT NULL DEFAULT ''
)sql",
                                    R"sql(
-- `roster_entry` is a botarena.v1.RosterEntry. A deleted account keeps only its
-- id, for the results that it had a part in.
ALTER TABLE accounts ADD COLUMN roster_entry BLOB;
ALTER TABLE accounts ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;

-- An account's later deadline.
CREATE TABLE extensions (
  ladder TEXT NOT NULL,
  account_id BIGINT NOT NULL REFERENCES accounts,
  ends BIGINT NOT NULL,
  PRIMARY KEY (ladder, account_id));

-- `ladders` is a botarena.work.Ladders, which all servers take in place of those
-- with `earlier_hash`.
CREATE TABLE reloads (
  id INTEGER PRIMARY KEY,
  earlier_hash TEXT NOT NULL,
  ladders BLOB NOT NULL);

-- The organiser's decisions. `entry` is a botarena.v1.Correction. A round counts
-- its own, and a closing round those of the round before too.
CREATE TABLE corrections (
  id INTEGER PRIMARY KEY,
  round_id BIGINT NOT NULL REFERENCES rounds,
  entry BLOB NOT NULL);
ALTER TABLE rounds ADD COLUMN corrections INTEGER NOT NULL DEFAULT 0;

-- The summary that a match had before the organiser made it void.
CREATE TABLE voided_results (
  serial INTEGER PRIMARY KEY REFERENCES matches,
  summary BLOB NOT NULL);

-- A tournament or, with an account, a challenge. Its fixtures and finalists are
-- those of a round with a negative number, which is frozen at its end. `terms`
-- is a botarena.work.EventTerms.
CREATE TABLE events (
  round_id INTEGER PRIMARY KEY REFERENCES rounds,
  ladder TEXT NOT NULL,
  name TEXT NOT NULL,
  account_id BIGINT REFERENCES accounts,
  terms BLOB NOT NULL);
CREATE INDEX events_by_name ON events (name);
CREATE INDEX events_by_account ON events (account_id, ladder);
CREATE INDEX running_events ON rounds (id) WHERE number < 0 AND frozen IS NULL;
CREATE INDEX finalists_by_version ON finalists (version_id);

-- `slot` is a match's place in its event. `shown` counts up as the organiser
-- shows a staged tournament, and is 0 while the match is secret.
CREATE TABLE event_matches (
  round_id BIGINT NOT NULL REFERENCES events,
  slot BIGINT NOT NULL,
  serial BIGINT NOT NULL UNIQUE REFERENCES matches,
  shown INTEGER NOT NULL,
  PRIMARY KEY (round_id, slot));

-- A fixture with no `slot` is ranked. One that repeats a match has the bots'
-- `random_seeds`, parted by spaces.
ALTER TABLE fixtures ADD COLUMN slot BIGINT;
ALTER TABLE fixtures ADD COLUMN random_seeds TEXT NOT NULL DEFAULT '';

-- A line for each core, with the name of its worker.
ALTER TABLE servers ADD COLUMN workers TEXT NOT NULL DEFAULT ''
)sql"};

std::string InDialect(absl::string_view definition, Dialect dialect) {
  if (dialect == Dialect::kSqlite) return std::string(definition);
  return absl::StrReplaceAll(
      definition, {{" INTEGER PRIMARY KEY",
                    " BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY"},
                   {" INTEGER", " BIGINT"},
                   {" TEXT", " TEXT COLLATE \"C\""},
                   {" BLOB", " BYTEA"},
                   {" WITHOUT ROWID", ""}});
}

absl::Status Begin(Sql& sql, Dialect dialect) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<std::string> tables,
                         ListTables(sql, dialect));
  if (std::ranges::count(tables, "bot_arena") > 0) return absl::OkStatus();
  if (!tables.empty()) {
    return Invalid("this database belongs to another program");
  }
  ARENA_RETURN_IF_ERROR(
      sql.Run("CREATE TABLE bot_arena "
              "(schema_version INTEGER NOT NULL, arena_id TEXT NOT NULL)"));
  return sql.Run("INSERT INTO bot_arena VALUES (0, ?1)", {NewId()});
}

}  // namespace

absl::StatusOr<int64_t> ReadSchemaVersion(Sql& sql) {
  ARENA_ASSIGN_OR_RETURN(const int64_t version,
                         sql.Number("SELECT schema_version FROM bot_arena"));
  if (version < 0 || version > std::ssize(kMigrations)) {
    return Invalid("the database has schema version ", version,
                   ", and this release knows up to ", kMigrations.size(),
                   "; use a newer Bot Arena");
  }
  return version;
}

absl::Status Migrate(Sql& sql, Dialect dialect, std::optional<int64_t> up_to) {
  ARENA_RETURN_IF_ERROR(Begin(sql, dialect));
  ARENA_ASSIGN_OR_RETURN(int64_t version, ReadSchemaVersion(sql));
  while (version < up_to.value_or(std::ssize(kMigrations))) {
    for (const auto statement : absl::StrSplit(kMigrations[version], ';')) {
      ARENA_RETURN_IF_ERROR(sql.Run(InDialect(statement, dialect)));
    }
    ARENA_RETURN_IF_ERROR(
        sql.Run("UPDATE bot_arena SET schema_version = ?1", {++version}));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> ReadArenaId(Sql& sql) {
  ARENA_ASSIGN_OR_RETURN(const auto id, sql.SelectValue<std::string>(
                                            "SELECT arena_id FROM bot_arena"));
  if (!id) return absl::DataLossError("the database has lost its id");
  return *id;
}

}  // namespace botarena::server
