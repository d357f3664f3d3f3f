#include "server/store/store.h"

#include <gmock/gmock.h>

#include <numeric>
#include <thread>

#include "sdk/base/random.h"
#include "sdk/base/status.h"
#include "sdk/match/local_match.h"
#include "server/engine/services.h"
#include "server/ranking/leaderboards.h"
#include "server/ranking/pair_table.h"
#include "server/store/database.h"
#include "server/support/secrets.h"
#include "tests/support/postgres.h"

namespace botarena::server {
namespace {

using test::ErrorOf;
using test::Must;
using ::testing::HasSubstr;

TEST(Store, AFailedChangeIsUndoneAndItsGroupIsNot) {
  const test::TemporaryFolder folder;
  const auto store = Must(Store::Open(test::NewDatabase(folder)));
  std::vector<bool> succeeded;
  for (int i = 0; i < 100; ++i) {
    store->Write(
        [i](Sql& sql) {
          ARENA_RETURN_IF_ERROR(
              AddToken(sql, std::to_string(i), std::to_string(i)));
          return i % 2 == 0 ? absl::OkStatus() : Invalid("odd");
        },
        [&](const absl::Status& status) { succeeded.push_back(status.ok()); });
  }
  store->Flush();
  for (int i = 0; i < 100; ++i) {
    EXPECT_EQ(succeeded.at(i), i % 2 == 0);
    EXPECT_EQ(Authenticate(*store, std::to_string(i)).ok(), i % 2 == 0);
  }
}

TEST(Store, ANewerOrForeignDatabaseIsRefused) {
  const test::TemporaryFolder folder;
  const std::string newer = test::NewDatabase(folder);
  Must(Must(Store::Open(newer))->WriteAndWait([](Sql& sql) {
    return sql.Run("UPDATE bot_arena SET schema_version = 99");
  }));
  EXPECT_THAT(ErrorOf(Store::Open(newer)), HasSubstr("schema version 99"));
  const test::TemporaryFolder other_folder;
  const std::string foreign = test::NewDatabase(other_folder);
  Must(Must(OpenDatabase(foreign, Access::kWrite))
           ->Run("CREATE TABLE recipes (name TEXT)"));
  EXPECT_THAT(ErrorOf(Store::Open(foreign)), HasSubstr("another program"));
}

TEST(Store, ValuesComeBackAsTheyWentIn) {
  const test::TemporaryFolder folder;
  const auto store = Must(Store::Open(test::NewDatabase(folder)));
  const auto echo = [&](const Value& value) {
    return Must(store->Query("SELECT ?1", {value})).at(0).at(0);
  };
  for (const int64_t number : {INT64_MIN, int64_t{-1}, int64_t{0}, INT64_MAX}) {
    EXPECT_EQ(std::get<int64_t>(echo(number)), number);
  }
  for (const std::string text : {"", "it's ?1; $2 \\ \u00e9\U0001F438"}) {
    EXPECT_EQ(std::get<std::string>(echo(text)), text);
  }
  const std::string odd_bytes("\0\xff\\x00\xe2\x82", 8);
  for (const std::string& bytes : {std::string(), odd_bytes}) {
    EXPECT_EQ(std::get<Blob>(echo(Blob{bytes})).bytes, bytes);
  }
  EXPECT_TRUE(std::holds_alternative<std::monostate>(echo({})));
  EXPECT_EQ(Must(store->SelectValue<std::string>("SELECT '?' || ?1", {"!"})),
            "?!");
  EXPECT_EQ(Must(store->Number("SELECT 1 < ?1", {2})), 1);
  EXPECT_TRUE(absl::IsNotFound(ReadMatch(*store, odd_bytes).status()));
}

TEST(Store, AColumnOfAnotherTypeIsAnErrorAndNeverZero) {
  const test::TemporaryFolder folder;
  const auto store = Must(Store::Open(test::NewDatabase(folder)));
  const auto refuses = [&]<typename Column>(Column, const Value& value) {
    return absl::IsDataLoss(
        store->SelectColumn<Column>("SELECT ?1", {value}).status());
  };
  EXPECT_FALSE(refuses(0, 7));
  EXPECT_TRUE(refuses(0, "7"));
  EXPECT_TRUE(refuses(0, {}));
  EXPECT_FALSE(refuses(std::optional<int>(), {}));
  EXPECT_TRUE(refuses(std::optional<int>(), "7"));
  EXPECT_TRUE(refuses(std::string(), 7));
  EXPECT_TRUE(refuses(std::string(), Blob{"text"}));
  EXPECT_FALSE(refuses(v1::Match(), Blob{""}));
  EXPECT_TRUE(refuses(v1::Match(), Blob{"\xff"}));
  EXPECT_FALSE(store->Number("SELECT 'seven'").ok());
  EXPECT_FALSE(store->Select<int>("SELECT 1, 2").ok());
}

TEST(Store, SumsHave64BitsAndTextIsOrderedByItsBytes) {
  const test::TemporaryFolder folder;
  const auto store = Must(Store::Open(test::NewDatabase(folder)));
  constexpr int64_t kLarge = 3'000'000'000'000'000'000;
  Must(store->WriteAndWait([&](Sql& sql) {
    return sql.Run(
        "INSERT INTO accounts (id, label, created) "
        "VALUES (?1, 'a', ?1), (2, 'B', ?1), (3, '_c', -10001)",
        {kLarge});
  }));
  const auto sum_from = [&](const char* label) {
    return Must(store->Number(
        "SELECT CAST(SUM(created) AS BIGINT) FROM accounts WHERE label >= ?1",
        {label}));
  };
  EXPECT_EQ(sum_from("B"), 2 * kLarge - 10'001);
  EXPECT_EQ(sum_from("_"), kLarge - 10'001);
  EXPECT_EQ(sum_from("a"), kLarge);
  EXPECT_EQ(sum_from("b"), 0);
  EXPECT_EQ(
      Must(store->Number("SELECT CAST(SUM(created) AS BIGINT) FROM accounts "
                         "WHERE id = 3")),
      -10'001);
}

TEST(Scorekeeper, AMatchThatOutlastsItsLadderCountsUnlessTheLevelIsFixed) {
  const test::TemporaryFolder folder;
  const std::string closed =
      "\ngame = 'frogger'\ncloses = 2020-01-01T00:00:00Z\n";
  const auto services = Must(Services::Open(Must(
      LoadConfig({.config = folder.Write(
                      "toml", "[[ladder]]\nname = 'a'" + closed +
                                  "[[ladder]]\nname = 'b'\nseed = 1" + closed),
                  .db = test::NewDatabase(folder)}))));
  for (const Ladder* listed : services->config.ladders->current()) {
    const Ladder& ladder = *listed;
    const Level level = test::SeededLevel("frogger", 1);
    const HouseBot bot =
        services->house.Find(ladder, PlayersOf(*ladder.game).bots[0]);
    MatchPlan plan = {.id = NewId(),
                      .ladder = &ladder,
                      .level = level,
                      .entrants = {bot.entrant}};
    plan.RankIn(ladder.state->Get());
    const v1::Match kept = Must(services->scorekeeper.StoreResultAndWait(
        plan, {PlayScript(level, "late", {Resign("a bad level")}).record}));
    EXPECT_EQ(kept.seats(0).outcome(),
              ladder.fixed_level ? v1::OUTCOME_VOID : v1::OUTCOME_LOST);
  }
}

TEST(Scorekeeper, NoRunCountsOnAFixedLevelThatAnotherServerHasClosed) {
  const test::TemporaryFolder folder;
  const auto services = Must(Services::Open(
      Must(LoadConfig({.config = folder.Write(
                           "toml", "ladder = [{name = 'frogger', seed = 1}]"),
                       .db = test::NewDatabase(folder)}))));
  const Ladder& ladder = *services->config.ladders->current()[0];
  const auto keep = [&] {
    const HouseBot bot =
        services->house.Find(ladder, PlayersOf(*ladder.game).bots[0]);
    MatchPlan plan = {.id = NewId(),
                      .ladder = &ladder,
                      .level = *ladder.fixed_level,
                      .entrants = {bot.entrant}};
    plan.RankIn(ladder.state->Get());
    return services->scorekeeper.StoreResultAndWait(
        plan, {PlayScript(plan.level, "late", {Resign("enough")}).record});
  };
  Must(keep());
  Must(services->store->WriteAndWait(
      [](Sql& sql) { return sql.Run("UPDATE rounds SET closed = 1"); }));
  EXPECT_THAT(ErrorOf(keep()), HasSubstr("has closed"));
}

// Invented results of five bots, the earlier the stronger, stored in an order
// that `order_seed` decides, from four threads.
std::string LeaderboardAfterShuffle(const std::string& ladder_name,
                                    int order_seed) {
  const test::TemporaryFolder folder;
  Config config = Must(LoadConfig({.db = test::NewDatabase(folder)}));
  config.house_matches = 0;
  const auto services = Must(Services::Open(config));
  Store& store = *services->store;
  const Ladder& ladder = *Must(services->config.ladders->Find(ladder_name));
  std::vector<Entrant> bots;
  for (const char* name : {"a", "b", "c", "d", "e"}) {
    Entrant& bot =
        bots.emplace_back(Entrant{.bot = name, .entry = v1::ENTRY_HOUSE});
    Must(store.WriteAndWait(
        [&](Sql& sql) { return Enrol(sql, ladder.name, {}, bot); }));
  }

  Random results(1);
  std::vector<NewMatch> matches(200);
  for (NewMatch& match : matches) {
    match = {.round_id = ladder.state->Get().round_id,
             .awaits_par = ladder.game->facts().seats == 1};
    match.summary.set_id(NewId());
    results.Shuffle(bots);
    for (int i = 0; i < ladder.game->facts().seats; ++i) {
      match.entrants.push_back(bots[i]);
      v1::SeatResult& seat = *match.summary.add_seats();
      seat.set_outcome(v1::OUTCOME_FINISHED);
      seat.set_score(results.Below(40) + 15 * ('e' - bots[i].bot[0]));
      seat.set_rank(101 - seat.score());
    }
  }
  Random(order_seed).Shuffle(matches);
  v1::Par par;
  par.set_score(101);
  {
    std::vector<std::jthread> threads(4);
    for (size_t first = 0; first < 4; ++first) {
      threads[first] = std::jthread([&, first] {
        for (size_t i = first; i < matches.size(); i += 4) {
          const auto add = [&](Sql& sql) { return AddMatch(sql, matches[i]); };
          const auto set_par = [&](Sql& sql) {
            return SetPar(sql, matches[i].summary.id(), {par});
          };
          EXPECT_TRUE(store.WriteAndWait(add).ok() &&
                      store.WriteAndWait(set_par).ok());
          // Neither counts a second time.
          EXPECT_TRUE(!store.WriteAndWait(add).ok() &&
                      store.WriteAndWait(set_par).ok());
        }
      });
    }
  }
  const v1::Leaderboard board =
      Must(ReadLeaderboard(store, services->ratings, ladder, {}));
  std::string order;
  int counted = 0;
  for (const v1::Standing& entry : board.entries()) {
    order += entry.bot();
    counted += entry.matches();
  }
  EXPECT_EQ(order, "abcde");
  EXPECT_EQ(counted, 200 * ladder.game->facts().seats);
  return board.DebugString();
}

TEST(Store, LeaderboardsCountEachResultOnceWhateverTheOrder) {
  for (const char* ladder : {"frogger", "meanmax"}) {
    EXPECT_EQ(LeaderboardAfterShuffle(ladder, 1),
              LeaderboardAfterShuffle(ladder, 2));
  }
}

TEST(PairTable, FollowsNewResultsAsIfItHadReadEverything) {
  const test::TemporaryFolder folder;
  const auto store = Must(Store::Open(test::NewDatabase(folder)));
  Ladder ladder = Must(Ladder::Make("meanmax", *Must(FindGame("meanmax")), {}));
  Must(store->WriteAndWait([&](Sql& sql) { return OpenRound(sql, ladder); }));
  const int64_t round_id = ladder.state->Get().round_id;
  Random random(1);
  std::vector<int64_t> ids(20);
  std::iota(ids.begin(), ids.end(), 1);
  const auto play = [&](Sql& sql) {
    NewMatch match = {.round_id = round_id};
    match.summary.set_id(NewId());
    for (int seat = 0; seat < 3; ++seat) {
      Entrant bot = {.bot = absl::StrCat(random.Below(20)),
                     .entry = v1::ENTRY_HOUSE};
      Must(Enrol(sql, ladder.name, {}, bot));
      match.entrants.push_back(bot);
      match.summary.add_seats()->set_rank(random.Between(1, 3));
    }
    return AddMatch(sql, match);
  };
  const auto describe = [&ids](const PairTable& table) {
    std::string text;
    for (const auto& [first, second, wins, ties, losses] : table.Among(ids)) {
      absl::StrAppend(&text, first, "-", second, ": ", wins, " ", ties, " ",
                      losses, "\n");
    }
    return text;
  };
  PairTable following;
  for (int64_t serial = 1; serial <= 100; ++serial) {
    Must(store->WriteAndWait(play));
    Must(following.Update(*store, round_id, serial - 1, serial));
  }
  PairTable fresh;
  Must(fresh.Update(*store, round_id, 0, 100));
  EXPECT_GT(fresh.Among(ids).size(), 100);
  EXPECT_EQ(describe(following), describe(fresh));
}

}  // namespace
}  // namespace botarena::server
