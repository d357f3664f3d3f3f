#include "server/api/admin/pruning.h"

#include <gmock/gmock.h>

#include "sdk/base/status.h"
#include "server/store/accounts.h"
#include "server/store/builds.h"
#include "server/store/matches.h"
#include "server/store/submissions.h"
#include "server/store/uploads_in_play.h"
#include "server/support/calendar.h"
#include "tests/server/uploading.h"
#include "tests/support/postgres.h"

namespace botarena::server {
namespace {

using test::Must;

class Pruning : public ::testing::Test {
 protected:
  static constexpr int kRecordBytes = 1000;

  // Match n ends n seconds into 1970.
  void AddMatches(int count, bool awaits_par = false) {
    Must(store_->WriteAndWait([&](Sql& sql) {
      for (int i = 0; i < count; ++i) {
        NewMatch match = {.entrants = {{}},
                          .record = std::string(kRecordBytes, 'r'),
                          .awaits_par = awaits_par};
        match.summary.set_id(std::to_string(++added_));
        match.summary.add_seats();
        *match.summary.mutable_ended() = ToTimestamp(1000L * added_);
        ARENA_RETURN_IF_ERROR(AddMatch(sql, match));
      }
      return absl::OkStatus();
    }));
  }

  int64_t Count(const std::string& table) {
    return Must(store_->Number("SELECT COUNT(*) FROM " + table));
  }

  bool HasRecord(int number) {
    return ReadRecord(*store_, Must(ReadMatch(*store_, std::to_string(number))))
        .ok();
  }

  const test::TemporaryFolder folder_;
  const std::unique_ptr<Store> store_ =
      Must(Store::Open(test::NewDatabase(folder_)));
  int added_ = 0;
};

TEST_F(Pruning, ResultsAreStoredBetweenItsSmallBatches) {
  AddMatches(1, /*awaits_par=*/true);
  AddMatches(299);
  std::vector<int64_t> gone;
  const auto store_a_result = [&] {
    AddMatches(1);
    gone.push_back(Count("matches") - Count("records"));
    return false;
  };
  const v1::PruneResponse pruned = Must(
      Prune(*store_, {.ended_before = 252'000, .should_stop = store_a_result}));
  EXPECT_THAT(gone, ::testing::ElementsAre(0, 100, 200, 250));
  EXPECT_EQ(pruned.matches(), 250);
  EXPECT_EQ(pruned.bytes(), 250 * kRecordBytes);
  EXPECT_EQ(Count("matches"), added_);
  EXPECT_TRUE(HasRecord(1) && !HasRecord(251) && HasRecord(252));
}

TEST_F(Pruning, TheOldestRecordsGoWhenStorageIsOverItsCap) {
  AddMatches(250);
  {
    const StorageCap cap(*store_, 30 * kRecordBytes);
    test::Await("pruning", [&] { return Count("records") <= 30; });
  }
  EXPECT_TRUE(!HasRecord(220) && HasRecord(221));
  EXPECT_EQ(Count("matches"), 250);
}

TEST_F(Pruning, PracticeGoesFirstAndWhatDecidedAContestOnlyWhenNamed) {
  AddMatches(30);
  Ladder cup = Must(Ladder::Make("cup", *Must(FindGame("frogger")), {}));
  // 1 to 5 are a closing round's, 6 is a best run, and up to 15 are ranked.
  Must(store_->WriteAndWait([&](Sql& sql) {
    Must(OpenRound(sql, cup));
    Must(sql.Run("UPDATE matches SET round_id = 1 WHERE serial <= 15"));
    Must(sql.Run("UPDATE matches SET fixture_seed = 7 WHERE serial <= 5"));
    return sql.Run("INSERT INTO best_runs VALUES (1, 'bot', 1, 6, 0, 0)");
  }));
  const auto cap_at = [&](int records) {
    const StorageCap cap(*store_, int64_t{records} * kRecordBytes);
    test::Await("pruning", [&] { return Count("records") <= records; });
  };
  cap_at(17);
  EXPECT_TRUE(HasRecord(7) && HasRecord(15) && !HasRecord(28) && HasRecord(29));
  cap_at(8);
  EXPECT_TRUE(HasRecord(1) && HasRecord(6) && !HasRecord(13) && HasRecord(14));
  Must(Prune(*store_, {}));
  EXPECT_EQ(Count("records"), 6);
  Must(Prune(*store_, {.up_to = RecordValue::kDecisive}));
  EXPECT_EQ(Count("records"), 0);
}

TEST_F(Pruning, OnlyBuildsThatCannotPlayAgainAreDropped) {
  const auto upload = [&](const char* bot, const char* id, bool builds) {
    Must(store_->WriteAndWait([&](Sql& sql) {
      ARENA_RETURN_IF_ERROR(AddToken(sql, "ann", id));
      const Entrant entrant = {1, bot, id, v1::ENTRY_UPLOAD};
      ARENA_RETURN_IF_ERROR(AddSubmission(sql, "cup", {}, entrant, {}, "src"));
      builds ? ActivateAtOnce(sql, id) : BuildAtOnce(sql, id, false);
      return absl::OkStatus();
    }));
  };
  const auto is_kept = [&](const char* id) {
    return ReadArtifact(*store_, id).ok();
  };
  const int64_t before = UnixMillis();
  upload("a", "replaced", true);
  upload("a", "ranked", true);
  upload("a", "failed", false);
  upload("b", "other", true);
  Must(DropReplacedBuilds(*store_, before));
  EXPECT_TRUE(is_kept("replaced"));
  Must(DropReplacedBuilds(*store_, UnixMillis() + 1));
  EXPECT_TRUE(!is_kept("replaced") && is_kept("ranked") && is_kept("other"));
}

}  // namespace
}  // namespace botarena::server
