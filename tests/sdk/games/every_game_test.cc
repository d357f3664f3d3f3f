// What holds for every game, on each of its default ladders.
#include <gmock/gmock.h>

#include <set>

#include <algorithm>
#include <cstdlib>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "sdk/base/clock.h"
#include "sdk/base/files.h"
#include "sdk/games/players.h"
#include "sdk/match/local_match.h"
#include "sdk/match/par.h"
#include "sdk/match/record_file.h"
#include "sdk/match/replay.h"
#include "sdk/match/results.h"
#include "tests/support/fixtures.h"

namespace botarena {
namespace {

using test::Must;
using ::testing::AnyOf;

struct Case {
  const Game* game;
  DefaultLadder ladder;
};

std::vector<Case> AllCases() {
  std::vector<Case> cases;
  for (const Game* game : AllGames()) {
    for (const DefaultLadder& ladder : game->facts().ladders) {
      cases.push_back({game, ladder});
    }
  }
  return cases;
}

class EveryGame : public ::testing::TestWithParam<Case> {
 protected:
  const Game& game() const { return *GetParam().game; }
  const GameFacts& facts() const { return game().facts(); }

  Level LevelOf(int64_t seed) const {
    return test::SeededLevel(facts().name, seed, GetParam().ladder.options);
  }

  // `first` takes seat 0, and random bots the rest.
  v1::Record Play(const std::string& first, int64_t seed) const {
    return Play(first, LevelOf(seed));
  }

  v1::Record Play(const std::string& first, const Level& level) const {
    LocalMatch match = {.level = level, .bot_seed = level.setup->seed()};
    for (int seat = 0; seat < facts().seats; ++seat) {
      const std::string name = seat == 0 ? first : "builtin:random";
      match.seats.push_back({name, Must(FindBuiltinBot(game(), name))->make});
    }
    return PlayLocally(match).record;
  }

  // The record NAME.rec or, after version 1, NAME.vN.rec. With
  // ARENA_WRITE_GOLDEN, one that is missing is played by `bot` on `level`.
  Replay CommittedRecord(const std::string& name, int version,
                         const std::string& bot, const Level& level) const {
    const std::filesystem::path path = test::DataPath(
        absl::StrCat("records/", name,
                     version > 1 ? absl::StrCat(".v", version) : "", ".rec"));
    if (std::getenv("ARENA_WRITE_GOLDEN") && !std::filesystem::exists(path) &&
        version == facts().rules_version) {
      Must(WriteFile(path, EncodeRecord(Play(bot, level))));
    }
    return Must(Replay::Open(Must(DecodeRecord(test::Slurp(path)))));
  }

  // The versions of the rules that have this ladder, newest first.
  std::vector<const Game*> VersionsOfTheLadder() const {
    std::vector<const Game*> versions;
    for (int version = facts().rules_version; version > 0; --version) {
      const Game* rules = Must(FindRules(facts().name, version));
      if (std::ranges::count(rules->facts().ladders, GetParam().ladder.name,
                             &DefaultLadder::name) > 0) {
        versions.push_back(rules);
      }
    }
    return versions;
  }

  std::vector<const v1::Move*> MovesAt(const v1::Record& record, int played) {
    std::vector<const v1::Move*> moves;
    for (const auto& seat : record.seats()) {
      moves.push_back(played < seat.moves_size() ? &seat.moves(played)
                                                 : nullptr);
    }
    return moves;
  }
};

TEST_P(EveryGame, DeclaresUsableFacts) {
  EXPECT_EQ(facts().ladders.front().name, facts().name);
  EXPECT_TRUE(ParseClock(facts().clock).ok());
  EXPECT_EQ(PlayersOf(game()).bots.front().name, "solver");
  EXPECT_TRUE(facts().seats == 1 ||
              FindBuiltinBot(game(), "builtin:greedy").ok());
  OptionValues defaults;
  for (const OptionSpec& spec : facts().options) {
    defaults[spec.name] = spec.default_value;
  }
  const Options options = Must(Options::Resolve(facts().options, defaults));
  for (const OptionSpec& spec : facts().options) {
    EXPECT_EQ(options.Choice(spec.name), spec.default_value);
    EXPECT_NE(options.values().contains(spec.name), spec.omit_default);
  }
  EXPECT_TRUE(std::filesystem::exists(
      test::SourcePath("docs/games/" + facts().name + ".md")));
  EXPECT_TRUE(std::filesystem::exists(
      test::SourcePath("sdk/viewer/games/" + facts().name + ".js")));
}

TEST_P(EveryGame, RandomPlayIsLegalAndEndsInBounds) {
  for (int seed = 0; seed < 10; ++seed) {
    const v1::Record record = Play("builtin:random", seed);
    EXPECT_GE(record.frames(), 1);
    EXPECT_LE(record.frames(), facts().max_frames);
    for (const auto& seat : record.seats()) {
      EXPECT_THAT(seat.result().outcome(),
                  AnyOf(v1::OUTCOME_FINISHED, v1::OUTCOME_LOST))
          << seat.result().reason();
      EXPECT_NE(seat.result().reason(), "");
      EXPECT_GE(seat.result().rank(), 1);
      EXPECT_LE(seat.result().rank(), facts().seats);
    }
  }
}

TEST_P(EveryGame, ACopyPlaysOnAlikeAndLeavesTheOriginalAlone) {
  const v1::Record record = Play("builtin:random", 11);
  Replay replay = Must(Replay::Open(record));
  replay.Seek(record.frames() / 2);
  const uint64_t halfway = HashOf(replay.state());
  const std::unique_ptr<State> copy = replay.state().Clone();
  while (!copy->over()) copy->Step(MovesAt(record, copy->frames()));
  EXPECT_EQ(HashOf(*copy), record.state_hash());
  EXPECT_EQ(HashOf(replay.state()), halfway);
  EXPECT_NE(halfway, record.state_hash());
}

TEST_P(EveryGame, ARecordReplaysAndEveryViewDraws) {
  const std::vector<std::string> of_nothing = game().Draw({}).Lines(true);
  for (const char* bot : {"builtin:random", "builtin:solver"}) {
    const v1::Record record = Play(bot, 12);
    Replay replay =
        Must(Replay::Open(Must(DecodeRecord(EncodeRecord(record)))));
    std::set<size_t> different;
    do {
      const Picture picture = game().Draw(replay.View());
      const std::string text = absl::StrJoin(picture.Lines(false), "");
      ASSERT_NE(text.find_first_not_of(' '), text.npos);
      ASSERT_EQ(text.find("\uFFFD"), text.npos);
      ASSERT_NE(picture.Lines(true), of_nothing);
      different.insert(std::hash<std::string>()(text));
    } while (replay.Step());
    EXPECT_EQ(HashOf(replay.state()), record.state_hash());
    // Even without colours, play shows. A mouse needs many frames for a cell.
    if (record.seats(0).result().outcome() == v1::OUTCOME_FINISHED) {
      EXPECT_GT(different.size(), record.frames() / 100 + 1) << bot;
    }
  }
}

TEST_P(EveryGame, AnEmptyMoveIsIllegal) {
  const std::unique_ptr<State> state = LevelOf(1).start->Clone();
  const v1::Move empty;
  state->Step(std::vector<const v1::Move*>(facts().seats, &empty));
  EXPECT_TRUE(state->over());
  EXPECT_EQ(state->End(0).value_or(SeatEnd{}).outcome,
            v1::OUTCOME_ILLEGAL_MOVE);
}

TEST_P(EveryGame, APrintedLevelIsTheSeededOneHoweverItIsSaved) {
  const Level level = LevelOf(-7);
  const std::string file = Must(game().GenerateLevel(level.options, -7));
  const std::string from_windows =
      "\uFEFF" + absl::StrReplaceAll(file, {{"\n", "  \r\n"}}) + "\r\n\r\n";
  for (const std::string& text : {file, from_windows}) {
    EXPECT_EQ(HashOf(*Must(game().ReadLevel(level.options, text))),
              HashOf(*level.start));
  }
  EXPECT_FALSE(game().ReadLevel(level.options, "").ok());
}

TEST_P(EveryGame, TheReferenceBotFinishes) {
  const v1::SeatResult result = Play("builtin:solver", 2).seats(0).result();
  EXPECT_EQ(result.outcome(), v1::OUTCOME_FINISHED) << result.reason();
  EXPECT_EQ(result.rank(), 1);
}

TEST_P(EveryGame, TheParRunIsLegalAndSurvivesAMoveFile) {
  const Level level = LevelOf(3);
  const absl::StatusOr<ParRun> run = ComputePar(level, PlayersOf(game()));
  ASSERT_EQ(run.ok(), facts().seats == 1) << run.status();
  if (!run.ok()) return;
  const auto& moves = run->record.seats(0).moves();
  const std::string file =
      game().WriteMoves(std::vector(moves.begin(), moves.end()));
  const ScriptedRun again =
      PlayScript(level, "file", Must(game().ReadMoves(file)));
  EXPECT_EQ(again.note, "");
  EXPECT_EQ(again.record.state_hash(), run->record.state_hash());
  EXPECT_EQ(again.record.seats(0).result().score(), run->par.score());
}

TEST_P(EveryGame, KeepsEveryVersionOfItsRulesWithItsPlayers) {
  const Game* rules = &game();
  const Players* players = &PlayersOf(game());
  for (int version = facts().rules_version; version > 0; --version) {
    ASSERT_NE(rules, nullptr) << "EarlierRules lacks version " << version;
    ASSERT_NE(players, nullptr) << "Players::earlier lacks version " << version;
    EXPECT_EQ(rules->facts().name, facts().name);
    EXPECT_EQ(rules->facts().rules_version, version);
    EXPECT_EQ(&PlayersOf(*rules), players);
    rules = rules->EarlierRules();
    players = players->earlier;
  }
}

// Pins the rules, the level generator and the hash (see docs/records.md).
TEST_P(EveryGame, TheCommittedRecordOfEachVersionStillReplays) {
  for (const Game* rules : VersionsOfTheLadder()) {
    const Replay replay =
        CommittedRecord(GetParam().ladder.name, rules->facts().rules_version,
                        "builtin:solver", LevelOf(2026));
    EXPECT_EQ(replay.record().setup().seed(), 2026);
    EXPECT_EQ(replay.level().game, rules);
    if (rules == &game()) {
      // A ladder whose options change begins a new round.
      const auto& options = replay.record().setup().options();
      EXPECT_EQ(LevelOf(2026).options.values(),
                OptionValues(options.begin(), options.end()));
    } else if (rules->facts().seats == 1) {
      Must(ComputePar(replay.level(), PlayersOf(*rules)));
    }
  }
}

TEST_P(EveryGame, TheCommittedRankedRecordOfEachVersionStillReplays) {
  const Level level =
      Must(LoadRankedLevel(*LevelOf(0).game, *LevelOf(0).setup, 2026));
  for (const Game* rules : VersionsOfTheLadder()) {
    if (!game().HidesLevel(level.options)) continue;
    const Replay replay =
        CommittedRecord(GetParam().ladder.name + "-ranked",
                        rules->facts().rules_version, "builtin:random", level);
    EXPECT_EQ(replay.level().options.Choice("generator"), "secure");
  }
}

TEST_P(EveryGame, ARankedLevelIsSecureIfHiddenAndCanBeRunAgain) {
  const Level classic = LevelOf(-7);
  const Level ranked = Must(LoadRankedLevel(*classic.game, *classic.setup, -7));
  EXPECT_EQ(HashOf(*ranked.start) != HashOf(*classic.start),
            game().HidesLevel(classic.options));

  const v1::Match result = Summarise(Play("builtin:random", ranked));
  const Level again =
      test::SeededLevel(result.game(), result.seed(),
                        {result.options().begin(), result.options().end()});
  EXPECT_EQ(HashOf(*again.start), HashOf(*ranked.start));
  const std::string file = Must(game().GenerateLevel(again.options, -7));
  EXPECT_EQ(HashOf(*Must(game().ReadLevel(classic.options, file))),
            HashOf(*ranked.start));
}

INSTANTIATE_TEST_SUITE_P(
    Ladders, EveryGame, ::testing::ValuesIn(AllCases()), [](const auto& info) {
      return absl::StrReplaceAll(info.param.ladder.name, {{"-", "_"}});
    });

}  // namespace
}  // namespace botarena
