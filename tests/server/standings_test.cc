// The order of a round's standings, what counts in them, and what stays.
#include <gmock/gmock.h>
#include <unistd.h>

#include <cstdio>

#include "absl/strings/match.h"
#include "sdk/match/local_match.h"
#include "sdk/match/record_file.h"
#include "server/engine/services.h"
#include "server/ranking/bot_report.h"
#include "server/ranking/leaderboards.h"
#include "server/store/totals.h"
#include "tests/support/postgres.h"
#include "tests/support/spawn.h"

namespace botarena::server {
namespace {

using test::Must;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;
using Names = std::vector<std::string>;

class StandingsTest : public ::testing::Test {
 protected:
  // `settings` are those of the ladder "cup".
  void Start(const std::string& settings, const std::string& name = "cup") {
    SetLogThreshold(Severity::kError);
    services_.reset();
    services_ = Must(Services::Open(
        Must(LoadConfig({.config = folder_.Write(
                             "toml", "house_matches = 0\n[[ladder]]\nname = '" +
                                         name + "'\n" + settings),
                         .db = database_}))));
  }

  const Ladder& cup() const {
    return *Must(services_->config.ladders->FindReadable("cup"));
  }

  void Change(const std::function<absl::Status(Sql&)>& change) {
    Must(services_->store->WriteAndWait(change));
  }

  // Of the current round, with a seat for each of `bots`, in order of rank.
  NewMatch MatchOf(Sql& sql, const Names& bots) const {
    NewMatch match = {.round_id = Must(ReadRoundState(sql, "cup")).round_id};
    match.summary.set_id(NewId());
    match.summary.set_ladder("cup");
    for (const std::string& bot : bots) {
      Entrant entrant = {.bot = bot, .entry = v1::ENTRY_HOUSE};
      if (bot != "house") {
        const std::string token = NewToken();
        Must(AddToken(sql, bot, token));
        entrant = {Must(Authenticate(sql, token)), bot};
      }
      Must(Enrol(sql, "cup", {}, entrant));
      match.entrants.push_back(entrant);
      v1::SeatResult& seat = *match.summary.add_seats();
      seat.set_bot(bot);
      seat.set_outcome(v1::OUTCOME_FINISHED);
      seat.set_rank(match.summary.seats_size());
    }
    return match;
  }

  void Play(const Names& bots, int times = 1) {
    Change([&](Sql& sql) {
      for (int i = 0; i < times; ++i) Must(AddMatch(sql, MatchOf(sql, bots)));
      return absl::OkStatus();
    });
  }

  // A finished run on a level whose par is 100.
  void Score(const std::string& bot, int score, int times = 1) {
    Change([&](Sql& sql) {
      for (int i = 0; i < times; ++i) {
        NewMatch match = MatchOf(sql, {bot});
        match.summary.mutable_seats(0)->set_score(score);
        match.awaits_par = true;
        Must(AddMatch(sql, match));
        v1::Par par;
        par.set_score(100);
        Must(SetPar(sql, match.summary.id(), {par}));
      }
      return absl::OkStatus();
    });
  }

  void Close(ClosedBy by = ClosedBy::kOrganiser) {
    Change([&](Sql& sql) {
      return CloseRound(sql, Must(ReadRoundState(sql, "cup")).round_id, 1000,
                        by);
    });
  }

  void BeginClosingRound() {
    Close();
    Change([&](Sql& sql) {
      return AddClosingRound(sql, cup(), Must(ReadRoundState(sql, "cup")), 1, 0)
          .status();
    });
  }

  void Withdraw(const std::string& bot, bool withdrawn = true) {
    Change([&](Sql& sql) { return SetWithdrawn(sql, "cup", bot, withdrawn); });
  }

  v1::Leaderboard Board() {
    Sql& sql = *services_->store;
    Must(services_->ratings.Exact(Must(FindRound(sql, "cup", 0))));
    return Must(ReadLeaderboard(sql, services_->ratings, cup(), {}));
  }

  // "1 name", "2 name" and so on.
  Names Order() {
    Names lines;
    const v1::Leaderboard board = Board();
    for (const v1::Standing& entry : board.entries()) {
      lines.push_back(absl::StrCat(entry.rank(), " ", entry.bot()));
    }
    return lines;
  }

  test::TemporaryFolder folder_;
  const std::string database_ = test::NewDatabase(folder_);
  std::unique_ptr<Services> services_;
};

TEST_F(StandingsTest, ExactTiesShareARank) {
  Start("game = 'frogger'");
  for (const char* bot : {"zed", "ann"}) Score(bot, 90, 10);
  Score("bob", 50, 10);
  EXPECT_THAT(Order(), ElementsAre("1 ann", "1 zed", "3 bob"));
}

TEST_F(StandingsTest, BotsWithMirroredRecordsShareARank) {
  Start("game = 'meanmax'");
  Play({"zed", "ann", "bob"}, 6);
  Play({"ann", "zed", "bob"}, 6);
  EXPECT_THAT(Order(), ElementsAre("1 ann", "1 zed", "3 bob"));
}

TEST_F(StandingsTest, AClosingRoundIsOrderedByRatingAndLeavesOutTheHouse) {
  Start("game = 'frogger'");
  const auto play = [&] {
    Score("steady", 70, 12);
    Score("bold", 100, 9);
    Score("bold", 0, 3);
    Score("house", 100, 12);
  };
  play();
  EXPECT_THAT(Order(), ElementsAre("1 house", "2 steady", "3 bold"));
  BeginClosingRound();
  play();
  EXPECT_THAT(Order(), ElementsAre("1 bold", "2 steady"));
}

TEST_F(StandingsTest, ConnectedBotsAreListedBesideAClosingRound) {
  Start("game = 'frogger'");
  Score("ann", 70, 12);
  BeginClosingRound();
  const v1::Leaderboard board = Board();
  ASSERT_EQ(board.unplaced_size(), 1);
  EXPECT_EQ(board.unplaced(0).bot(), "ann");
  EXPECT_EQ(board.unplaced(0).rating(), 70);
  EXPECT_EQ(board.unplaced(0).rank(), 0);
}

TEST_F(StandingsTest, ADisqualifiedBotsMatchesStopCountingForItsRivals) {
  Start("game = 'meanmax'");
  Play({"ann", "bob", "cat"}, 8);
  Play({"bob", "ann", "cat"}, 4);
  const std::string clean = Board().DebugString();
  // It rams ann whenever it can.
  Play({"bob", "puppet", "ann"}, 30);
  const Names tainted = Order();
  EXPECT_EQ(tainted[0], "1 bob");

  Withdraw("puppet");
  EXPECT_EQ(Board().DebugString(), clean);
  v1::GetBotReportRequest request;
  request.set_bot("bob");
  const v1::BotReport report = Must(
      ReadBotReport(*services_->store, services_->ratings, cup(), request,
                    [](const StoredMatch& match) { return match.summary; }));
  ASSERT_EQ(report.rivals_size(), 2);
  EXPECT_EQ(report.rivals(0).wins(), 4);
  EXPECT_EQ(report.seats(0).matches(), 4);
  Withdraw("puppet", false);
  EXPECT_EQ(Order(), tainted);
}

TEST_F(StandingsTest, RivalsThatHaveNoOtherMatchKeepTheirOrder) {
  Start("game = 'meanmax'");
  Play({"cheat", "zed", "ann"}, 12);
  Withdraw("cheat");
  EXPECT_THAT(Order(), ElementsAre("1 zed", "2 ann"));
}

TEST_F(StandingsTest, ARoundThatEndedUnderTheFirstReleaseKeepsItsStandings) {
  Start("game = 'frogger'");
  BeginClosingRound();
  Change(
      [](Sql& sql) { return sql.Run("UPDATE rounds SET first_method = 1"); });
  for (const char* bot : {"zed", "ann", "house"}) Score(bot, 90, 10);
  EXPECT_THAT(Order(), ElementsAre("1 ann", "2 house", "3 zed"));
}

// The solver finds no way to its goal.
Level LevelWithoutPar() {
  return Must(test::LevelFromText("maze",
                                  "o---o---o\n"
                                  "|   | G |\n"
                                  "o   o---o\n"
                                  "| S     |\n"
                                  "o---o---o\n",
                                  {{"task", "race"}}));
}

class Pars : public StandingsTest {
 protected:
  // Stores a finished run that awaits its par.
  void Run(const std::string& bot, int score, const Level& level,
           bool in_closing_round = false) {
    Change([&](Sql& sql) {
      NewMatch match = MatchOf(sql, {bot});
      match.summary.mutable_seats(0)->set_score(score);
      match.record = EncodeRecord(PlayScript(level, bot, {Resign("")}).record);
      match.level_key = LevelKey(level);
      match.awaits_par = true;
      Must(AddMatch(sql, match));
      return sql.Run(
          "UPDATE matches SET fixture_seed = ?2 WHERE id = ?1",
          {match.summary.id(), in_closing_round ? Value(7) : Value()});
    });
  }

  void AwaitPars() {
    test::Await("the pars", [&] {
      Must(services_->scorekeeper.RetryFailedPars());
      return Must(MatchesAwaitingPar(*services_->store, std::nullopt)).empty();
    });
  }
};

TEST_F(Pars, WithoutOneAMatchDoesNotCountOnAnOpenLadder) {
  Start("game = 'maze'");
  Run("ann", 5, LevelWithoutPar());
  Must(services_->scorekeeper.ComputeMissingPars(std::nullopt));
  AwaitPars();
  EXPECT_THAT(Order(), IsEmpty());
  EXPECT_THAT(Must(CountMatchesWithoutPar(*services_->store, 1)),
              ElementsAre(Pair(testing::_, 1)));
}

TEST_F(Pars, TheBestRunStandsInForOneInAClosingRound) {
  Start("game = 'maze'");
  BeginClosingRound();
  Run("ann", 40, LevelWithoutPar(), true);
  Run("bob", 10, LevelWithoutPar(), true);
  Must(services_->scorekeeper.ComputeMissingPars(std::nullopt));
  AwaitPars();
  EXPECT_THAT(Order(), ElementsAre("1 bob", "2 ann"));
  EXPECT_EQ(Board().entries(1).rating(), 25);
}

TEST_F(Pars, OneWhoseWriteFailedIsStoredWithoutARestart) {
  Start("game = 'frogger'");
  const Level level = test::SeededLevel("frogger", 1, {{"length", "50"}});
  // The match's totals cannot be stored, and so nor can its par.
  Change([](Sql& sql) {
    return sql.Run("ALTER TABLE par_totals RENAME TO hidden");
  });
  Run("ann", 1, level);
  const std::string log = folder_.Write("log", "");
  const int errors = dup(STDERR_FILENO);
  ASSERT_NE(std::freopen(log.c_str(), "a", stderr), nullptr);
  Must(services_->scorekeeper.ComputeMissingPars(std::nullopt));
  test::Await("the failure", [&] {
    return absl::StrContains(test::Slurp(log), "storing a par");
  });
  dup2(errors, STDERR_FILENO);
  close(errors);
  Change([](Sql& sql) {
    return sql.Run("ALTER TABLE hidden RENAME TO par_totals");
  });
  AwaitPars();
  EXPECT_THAT(Order(), ElementsAre("1 ann"));
}

using Rounds = StandingsTest;

constexpr char kLongAgo[] = "closes = 2020-01-01T00:00:00Z\n";
constexpr char kFarOff[] = "closes = 2999-01-01T00:00:00Z\n";

TEST_F(Rounds, AClosedLadderKeepsItsRulesWhateverTheConfigSays) {
  Start("game = 'frogger'\noptions.length = 60\nclock = '1s,2s,30ms,0s'");
  Score("ann", 70);
  Close();
  const std::string definition = cup().Definition();
  for (const std::string settings :
       {"game = 'frogger'\nclock = 'off'\n", "game = 'meanmax'\n",
        "game = 'leapfrog'\nseed = 1\n"}) {
    Start(settings + kFarOff);
    EXPECT_TRUE(cup().IsClosed());
    EXPECT_EQ(cup().Definition(), definition);
    EXPECT_THAT(Order(), ElementsAre("1 ann"));
  }
}

TEST_F(Rounds, AClosingTimeMayMoveUntilTheClosingRoundBegins) {
  const std::string game = "game = 'frogger'\n";
  Start(game + kFarOff);
  Score("ann", 70);
  Start(game + kLongAgo);
  EXPECT_TRUE(cup().state->Get().closed);
  Start(game + kFarOff);
  EXPECT_FALSE(cup().IsClosed());
  EXPECT_THAT(Order(), ElementsAre("1 ann"));

  Start(game + kLongAgo);
  BeginClosingRound();
  Start(game + kFarOff);
  EXPECT_TRUE(cup().IsClosed());
}

TEST_F(Rounds, ALadderThatLeavesTheConfigCanStillBeRead) {
  Start("game = 'meanmax'\noptions.league = 2");
  Play({"ann", "bob", "cat"});
  const std::string before = Board().DebugString();
  Start("game = 'frogger'", "next");
  EXPECT_EQ(Board().DebugString(), before);
  const v1::Ladder described = cup().Describe();
  EXPECT_TRUE(described.retired() && described.closed());
  EXPECT_EQ(described.options().at("league"), "2");

  Start("game = 'meanmax'\noptions.league = 2");
  EXPECT_FALSE(cup().IsClosed());
  EXPECT_THAT(services_->config.ladders->retired(), IsEmpty())
      << "nobody entered next";
}

}  // namespace
}  // namespace botarena::server
