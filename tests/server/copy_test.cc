#include "server/store/copy.h"

#include <gmock/gmock.h>

#include <array>
#include <limits>
#include <set>

#include "sdk/base/status.h"
#include "server/ranking/leaderboards.h"
#include "server/scheduling/closing_round.h"
#include "server/store/builds.h"
#include "server/store/database.h"
#include "server/store/dismissals.h"
#include "server/store/leases.h"
#include "server/store/matches.h"
#include "server/store/migrations.h"
#include "server/store/submissions.h"
#include "server/store/uploads_in_play.h"
#include "server/support/secrets.h"
#include "tests/server/uploading.h"
#include "tests/support/postgres.h"

namespace botarena::server {
namespace {

using test::ErrorOf;
using test::Must;
using ::testing::HasSubstr;
using ::testing::SizeIs;

constexpr int64_t kLargest = std::numeric_limits<int64_t>::max();
constexpr char kCopiedLadders[] = R"(
ladder = [{name = "frogger"}, {name = "meanmax"},
          {name = "fixed", game = "leapfrog", seed = 1},
          {name = "cup", game = "leapfrog", closing_matches = 150}])";

// An arena with something in every table.
class PostgresMoving : public ::testing::Test {
 protected:
  PostgresMoving() {
    const auto store = Must(Store::Open(file_));
    Must(store->WriteAndWait([this](Sql& sql) {
      for (Ladder& ladder : config_.listed_ladders)
        Must(OpenRound(sql, ladder));
      for (const char* name : {"ann", "bob", "cat"}) {
        Must(AddToken(sql, name, name));
        Upload(sql, name);
        ActivateAtOnce(sql, Must(ReadPendingBuilds(sql)).at(0).submission_id);
      }
      // More than is read at once.
      for (int i = 0; i < 1100; ++i)
        Play(sql, config_.listed_ladders[i % 3], i);
      Must(RenewLeases(sql, "server", kLargest, {"worker"}, {}));
      Must(SetPick(sql, "cup", 1, "ann"));
      Must(CloseRound(sql, cup().state->Get().round_id, 1,
                      ClosedBy::kOrganiser));
      Must(BeginClosingRound(sql, cup(), Standings(), 0, SecretSeed));
      Must(LeaseFixture(sql, "server",
                        {Must(ReadRoundState(sql, "cup")).round_id}));
      Must(AddDismissal(sql, {.ladder = "frogger", .bot = "cat"}));
      Must(sql.Run("INSERT INTO games VALUES ('v', 'tron', ?1, NULL)",
                   {Blob{std::string(9, '\0')}}));
      Must(sql.Run("INSERT INTO score_totals VALUES (1, 1, ?1)",
                   {Blob{"\x08\x01"}}));
      Must(sql.Run("INSERT INTO referee_voids VALUES (1, 1, 2, 1)"));
      for (const char* values :
           {"extensions VALUES ('cup', 1, 5000000000000)",
            "reloads VALUES (1, 'hash', ?1)", "corrections VALUES (1, 1, ?1)",
            "voided_results VALUES (2, ?1)",
            "events VALUES (2, 'meanmax', 'gala', NULL, 1, ?1)",
            "event_matches VALUES (2, 5000000000, 2, 1)"}) {
        const std::string insert = absl::StrCat("INSERT INTO ", values);
        Must(insert.ends_with("?1)") ? sql.Run(insert, {Blob{}})
                                     : sql.Run(insert));
      }
      return sql.Run("INSERT INTO withdrawals VALUES ('frogger', 'cat')");
    }));
    // The first fit starts the ratings' history.
    Describe(file_);
  }

  const Ladder& cup() const { return config_.listed_ladders[3]; }

  void Upload(Sql& sql, const std::string& name) {
    Must(AddSubmission(
        sql, "cup", {},
        {Must(Authenticate(sql, name)), name, NewId(), v1::ENTRY_UPLOAD}, {},
        std::string(100'000, '\0') + name));
  }

  void Play(Sql& sql, const Ladder& ladder, int number) {
    const int seats = ladder.game->facts().seats;
    NewMatch match = {.round_id = ladder.state->Get().round_id,
                      .record = std::string(number % 7, '\0') + NewId(),
                      .logs = {{}},
                      .awaits_par = seats == 1,
                      .worker = number % 2 == 0 ? "" : "worker"};
    match.summary.set_id(NewId());
    match.summary.set_ladder(ladder.name);
    match.logs[0].set_text(NewId());
    for (int i = 0; i < seats; ++i) {
      const std::string name =
          std::array{"ann", "bob", "cat"}[(number / 3 + i) % 3];
      Entrant entrant = {Must(Authenticate(sql, name)), name, "1"};
      Must(Enrol(sql, ladder.name, {}, entrant));
      match.entrants.push_back(entrant);
      v1::SeatResult& seat = *match.summary.add_seats();
      seat.set_bot(name);
      seat.set_outcome(v1::OUTCOME_FINISHED);
      seat.set_score(number * (i + 1) % 17);
      seat.set_rank(17 - seat.score());
    }
    Must(AddMatch(sql, match));
    v1::Par par;
    par.set_score(17);
    if (number == 0) return;
    Must(SetPar(sql, match.summary.id(),
                number == 3 ? StoredPar() : StoredPar{par, NewId()}));
  }

  // What users can read.
  std::vector<std::string> Describe(const std::string& location) const {
    const auto store = Must(Store::Open(location));
    Sql& sql = *store;
    Ratings ratings(*store);
    std::vector<std::string> facts = {Must(ReadArenaId(sql))};
    const auto note = [&](const auto& message) {
      facts.push_back(Must(message).ShortDebugString());
    };
    for (const Ladder& ladder : config_.listed_ladders) {
      note(ReadLeaderboard(sql, ratings, ladder, {}));
    }
    for (const StoredMatch& match :
         Must(ListMatches(sql, {.before_serial = kLargest, .limit = 2000}))) {
      facts.push_back(match.summary.SerializeAsString());
      if (match.serial % 10 != 0) continue;
      note(ReadRecord(sql, match));
      note(ReadLogs(sql, match, match.owner_id));
    }
    for (const char* token : {"ann", "bob", "cat"}) {
      const int64_t account_id = Must(Authenticate(sql, token));
      note(ReadAccount(sql, account_id));
      const v1::Submission upload =
          Must(ListSubmissions(sql, {account_id})).at(0).summary;
      facts.insert(facts.end(), {upload.ShortDebugString(),
                                 Must(ReadBuildLog(sql, upload.id())),
                                 Must(ReadArtifact(sql, upload.id()))});
    }
    return facts;
  }

  std::string PathOf(const char* name) const { return folder_.path() / name; }

  const test::TemporaryFolder folder_;
  const std::string file_ = PathOf("arena.db");
  Config config_ =
      Must(LoadConfig({.config = folder_.Write("arena.toml", kCopiedLadders)}));
};

// Every value of a table in a SQLite file, with its type.
std::multiset<std::string> Dump(Sql& sql, const std::string& table) {
  std::multiset<std::string> lines;
  for (const Row& row : Must(sql.Query("SELECT * FROM " + table, {}))) {
    std::string line;
    for (const Value& value : row) {
      absl::StrAppend(&line, ";", value.index(), ":");
      if (auto* number = std::get_if<int64_t>(&value))
        absl::StrAppend(&line, *number);
      if (auto* text = std::get_if<std::string>(&value)) line += *text;
      if (auto* blob = std::get_if<Blob>(&value)) line += blob->bytes;
    }
    lines.insert(line);
  }
  return lines;
}

TEST_F(PostgresMoving, AnArenaIsTheSameThereAndBack) {
  const std::string url = test::NewPostgresDatabase();
  Must(CopyArena(file_, url));
  Must(CopyArena(url, PathOf("back.db")));
  const auto first = Must(OpenDatabase(file_, Access::kRead));
  const auto back = Must(OpenDatabase(PathOf("back.db"), Access::kRead));
  for (const std::string& table : Must(ListTables(*first, Dialect::kSqlite))) {
    if (table == "receipts" || table == "servers") continue;
    EXPECT_FALSE(Dump(*first, table).empty()) << table;
    EXPECT_TRUE(Dump(*first, table) == Dump(*back, table)) << table;
  }
  EXPECT_EQ(Describe(url), Describe(file_));
}

TEST_F(PostgresMoving, PlayGoesOnWithNewIdsAndTheOldServersWork) {
  const std::string url = test::NewPostgresDatabase();
  Must(CopyArena(file_, url));
  Must(Must(Store::Open(url))->WriteAndWait([this](Sql& sql) {
    Must(AddToken(sql, "dan", "dan"));
    Play(sql, config_.listed_ladders[1], 1);
    EXPECT_THAT(
        Must(ListMatches(sql, {.before_serial = kLargest, .limit = 2000})),
        SizeIs(1101));
    Must(ExpireLeases(sql, 0));
    const int64_t round_id = Must(ReadRoundState(sql, "cup")).round_id;
    const Fixture first = Must(LeaseFixture(sql, "new", {round_id})).value();
    EXPECT_EQ(first.id, 1);
    Must(FinishFixture(sql, first));
    EXPECT_EQ(Must(CountFixtures(sql, round_id)), 3 * 150 - 1);
    return absl::OkStatus();
  }));
}

TEST_F(PostgresMoving, NothingIsOverwrittenOrLeftHalfCopied) {
  const std::string url = test::NewPostgresDatabase();
  EXPECT_THAT(ErrorOf(CopyArena(PathOf("typo.db"), url)), HasSubstr("no file"));
  EXPECT_THAT(ErrorOf(CopyArena(url, PathOf("new.db"))), HasSubstr("no arena"));
  EXPECT_THAT(ErrorOf(CopyArena(file_, file_)), HasSubstr("exists"));

  const auto sql = Must(OpenDatabase(file_, Access::kWrite));
  Must(sql->Run("ALTER TABLE rating_history RENAME TO hidden"));
  EXPECT_THAT(ErrorOf(CopyArena(file_, url)),
              HasSubstr("arena.db: database: no such table"));
  Must(sql->Run("ALTER TABLE hidden RENAME TO rating_history"));
  Must(CopyArena(file_, url));
  EXPECT_THAT(ErrorOf(CopyArena(file_, url)), HasSubstr("is not empty"));

  Must(sql->Run("UPDATE bot_arena SET schema_version = 99"));
  EXPECT_THAT(ErrorOf(CopyArena(file_, PathOf("new.db"))), HasSubstr("newer"));
}

}  // namespace
}  // namespace botarena::server
