// What only PostgreSQL can do to a store: share it, and go away.
#include "tests/support/postgres.h"

#include <gmock/gmock.h>

#include <future>
#include <thread>

#include "absl/strings/str_cat.h"
#include "sdk/base/status.h"
#include "server/store/bus.h"
#include "server/store/database.h"
#include "server/store/migrations.h"
#include "server/store/store.h"

namespace botarena::server {
namespace {

using test::ErrorOf;
using test::Must;
using ::testing::HasSubstr;
using ::testing::Not;

// Counts in a way that goes wrong if it overlaps another, or is repeated.
absl::Status CountOne(Sql& sql) {
  ARENA_ASSIGN_OR_RETURN(const int64_t count,
                         sql.Number("SELECT expires FROM servers"));
  return sql.Run(
      "INSERT INTO servers (id, expires, cores) VALUES ('count', ?1, 0) "
      "ON CONFLICT (id) DO UPDATE SET expires = ?1",
      {count + 1});
}

int64_t Count(Sql& sql) {
  return Must(sql.Number("SELECT expires FROM servers"));
}

std::future<absl::Status> WriteLater(Store& store, Store::Change change) {
  return std::async(std::launch::async,
                    [&store, change] { return store.WriteAndWait(change); });
}

void AwaitBackend(Sql& sql, const std::string& wait_event) {
  test::Await(wait_event, [&] {
    return Must(sql.Number(
        "SELECT COUNT(*) FROM pg_stat_activity WHERE wait_event = ?1",
        {wait_event}));
  });
}

TEST(Postgres, ServersStartTogetherAndTakeTurnsToWrite) {
  const std::string url = test::NewPostgresDatabase();
  const auto serve = [&url] {
    const auto store = Must(Store::Open(url));
    EXPECT_TRUE(store->is_shared());
    for (int i = 0; i < 50; ++i) Must(store->WriteAndWait(CountOne));
    return Must(ReadArenaId(*store));
  };
  auto first = std::async(std::launch::async, serve);
  auto second = std::async(std::launch::async, serve);
  EXPECT_EQ(first.get(), second.get());
  EXPECT_EQ(Count(*Must(Store::Open(url))), 100);
}

TEST(Postgres, AFrozenServerLosesItsTurnAndWritesWhenItWakes) {
  const std::string url = test::NewPostgresDatabase();
  const auto frozen = Must(Store::Open(url));
  const auto other = Must(Store::Open(url));
  int calls = 0;
  Must(frozen->WriteAndWait([&](Sql& sql) {
    ARENA_RETURN_IF_ERROR(CountOne(sql));
    return ++calls == 1 ? other->WriteAndWait(CountOne) : absl::OkStatus();
  }));
  EXPECT_EQ(calls, 2);
  EXPECT_EQ(Count(*other), 2);
}

TEST(Postgres, AWriteCountsOnceWhereverACrashCutsItShort) {
  test::Postgres postgres;
  const std::string url = postgres.NewDatabase();
  // Two ways to hold up a commit: before it happens, and before its answer.
  for (const auto sql = Must(OpenDatabase(url, Access::kWrite));
       const char* statement :
       {"ALTER SYSTEM SET synchronous_commit = local",
        "ALTER SYSTEM SET synchronous_standby_names = absent"}) {
    Must(sql->Run(statement));
  }
  const auto store = Must(Store::Open(url));
  postgres.Restart();
  Must(store->WriteAndWait([](Sql& sql) {
    ARENA_RETURN_IF_ERROR(
        sql.Run("CREATE FUNCTION nap() RETURNS trigger LANGUAGE plpgsql AS "
                "'BEGIN PERFORM pg_sleep(100); RETURN NULL; END'"));
    return sql.Run(
        "CREATE CONSTRAINT TRIGGER slow AFTER INSERT ON withdrawals "
        "INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION nap()");
  }));

  struct Cut {
    const char* statement;
    const char* wait_event;
    int calls;
  };
  for (int64_t count = 0;
       const Cut& cut :
       {Cut{"SELECT pg_sleep(100)", "PgSleep", 2},
        Cut{"INSERT INTO withdrawals VALUES ('', '')", "PgSleep", 2},
        Cut{"SET LOCAL synchronous_commit = on", "SyncRep", 1}}) {
    SCOPED_TRACE(cut.statement);
    int calls = 0;
    auto written = WriteLater(*store, [&](Sql& sql) {
      ARENA_RETURN_IF_ERROR(CountOne(sql));
      return ++calls == 1 ? sql.Run(cut.statement) : absl::OkStatus();
    });
    AwaitBackend(*store, cut.wait_event);
    postgres.Crash();
    postgres.Start();
    Must(written.get());
    EXPECT_EQ(calls, cut.calls);
    EXPECT_EQ(Count(*store), ++count);
  }
}

TEST(Postgres, ALongOutageFailsCallsUntilItEnds) {
  test::Postgres postgres;
  const std::string url = postgres.NewDatabase();
  const auto store = Must(Store::Open(url, std::chrono::milliseconds(300)));
  postgres.Stop();
  EXPECT_TRUE(absl::IsUnavailable(store->WriteAndWait(CountOne)));
  EXPECT_TRUE(absl::IsUnavailable(ReadArenaId(*store).status()));
  EXPECT_THAT(ErrorOf(Store::Open(url)),
              AllOf(HasSubstr("postgresql://arena@127.0.0.1:"),
                    HasSubstr("Connection refused"),
                    Not(HasSubstr(test::Postgres::kPassword))));
  postgres.Start();
  Must(store->WriteAndWait(CountOne));
  EXPECT_EQ(Count(*store), 1);
}

TEST(Postgres, WritersAndReadersLeaveAHostThatHasTurnedReadOnly) {
  test::Postgres former;
  test::Postgres successor;
  const std::string former_url = former.NewDatabase();
  const std::string successor_url = successor.NewDatabase();
  const auto successor_store = Must(Store::Open(successor_url));
  std::string both = former_url;
  both.insert(both.rfind('/'), absl::StrCat(",127.0.0.1:", successor.port()));
  const auto store = Must(Store::Open(both));
  Bus bus = Must(Bus::Open(both, "topic"));
  for (int i = 0; i < 5; ++i) Must(store->WriteAndWait(CountOne));
  EXPECT_EQ(Count(*store), 5);

  test::SetReadOnly(former_url, true);
  Must(store->WriteAndWait(CountOne));
  EXPECT_EQ(Count(*successor_store), 1);
  test::Await("the readers to follow", [&] { return Count(*store) == 1; });
  test::Await("the bus to break off", [&] { return !bus.Send("news").ok(); });
}

TEST(Postgres, AReadOnlyDatabaseIsStillReadAndIsWrittenOnceItMayBe) {
  test::Postgres postgres;
  const std::string url = postgres.NewDatabase();
  const auto store = Must(Store::Open(url, std::chrono::milliseconds(300)));
  Must(store->WriteAndWait(CountOne));
  test::SetReadOnly(url, true);
  EXPECT_TRUE(absl::IsUnavailable(store->WriteAndWait(CountOne)));
  EXPECT_EQ(Count(*store), 1);
  test::SetReadOnly(url, false);
  Must(store->WriteAndWait(CountOne));
  EXPECT_EQ(Count(*store), 2);
}

TEST(Postgres, ABusCarriesMessagesOfAnySizeToTheOthersOnItsTopic) {
  // Through a pooler, which makes up the process ids that it tells its clients.
  test::Postgres postgres;
  const test::PgBouncer pooler(postgres);
  const std::string url = pooler.Pooled(postgres.NewDatabase());
  Bus sender = Must(Bus::Open(url, "1st"));
  Bus reader = Must(Bus::Open(url, "1st"));
  Bus stranger = Must(Bus::Open(url, "2nd"));
  std::vector<std::string> sent;
  for (const size_t size : {1, 1, 5699, 5700, 5701, 11'400, 300'000}) {
    Must(sender.Send(sent.emplace_back(size, '\0')));
  }
  std::vector<std::string> received;
  test::Await("the messages", [&] {
    for (const auto& message : Must(reader.Receive()))
      received.push_back(message);
    return received.size() >= sent.size();
  });
  EXPECT_TRUE(received == sent);
  // The sender's own would have come before this.
  Must(reader.Send("reply"));
  test::Await("the reply",
              [&] { return !(received = Must(sender.Receive())).empty(); });
  EXPECT_TRUE(received == std::vector<std::string>{"reply"});
  EXPECT_TRUE(Must(stranger.Receive()).empty());
}

TEST(Postgres, NoMessageShowsThePassword) {
  for (const char* url : {
           "postgresql://arena:hush@%2Fabsent/db",
           "postgres://arena@%2Fabsent/db?password=hush",
           "postgresql://arena:hush%zz@%2Fabsent/db",
           "postgresql://arena:so@hush@%2Fabsent/db",
           "postgresql://arena:hush/hush@%2Fabsent/db",
           "postgresql:/arena:hush@%2Fabsent/db",
           "PostgreSQL://arena:hush@%2Fabsent/db",
           "mysql://arena:hush@%2Fabsent/db",
       }) {
    EXPECT_THAT(NameOfDatabase(url), Not(HasSubstr("hush")));
    EXPECT_THAT(ErrorOf(Store::Open(url)),
                AllOf(HasSubstr("postgresql://"), Not(HasSubstr("hush"))));
  }
}

}  // namespace
}  // namespace botarena::server
