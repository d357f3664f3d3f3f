// A term, as a teacher runs it, and the disputes that come of it.
#include "tests/e2e/course.h"

#include <csignal>
#include <filesystem>
#include <set>

#include "absl/strings/str_replace.h"
#include "botarena/v1/games/leapfrog.pb.h"
#include "sdk/cpp/play.h"

namespace botarena::test {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::SizeIs;
using ::testing::StartsWith;
using ::testing::UnorderedElementsAre;

constexpr char kFuture[] = "closes = 2999-01-01T00:00:00Z";
constexpr char kPast[] = "closes = 2020-01-01T00:00:00Z";
constexpr char kLive[] =
    "[[ladder]]\nname = 'live'\ngame = 'frogger'\noptions = { length = 50 }\n";

class Term : public AuctionCourse {
 protected:
  Exit Reload(const std::string& ladders, Words flags = {}) const {
    folder().Write("arena.toml", ConfigWith(ladders));
    flags.insert(flags.begin(), "reload");
    return Admin(flags);
  }

  // Those that are not void, newest first.
  std::vector<json> Counted(const std::string& ladder,
                            const std::string& bot) const {
    std::vector<json> matches =
        Json({"matches", "--ladder", ladder, "--bot", bot, "--limit", "99"});
    const json round = Board(ladder)["round"];
    std::erase_if(matches, [&round](const json& it) {
      return it["seats"][0]["outcome"] == "void" || it["round"] != round;
    });
    return matches;
  }
  std::multiset<std::string> SeedsOf(const std::string& ladder,
                                     const std::string& bot) const {
    std::multiset<std::string> seeds;
    for (const json& match : Counted(ladder, bot))
      seeds.insert(match["seed"].get<std::string>());
    return seeds;
  }
};

TEST_F(Term, RunsFromTheRosterToTheGrades) {
  StartServer(ConfigWith(kLive + LadderText("week1", 1, kFuture)));
  const std::string roster =
      folder().Write("roster.csv",
                     "Name;Vorname;Nr\nAlpha;Eins;001\nAlpha;Zwei;002\nÖlbaum;"
                     "Drei;003\nSpät;Vier;004\nFaul;Fünf;005\n");
  for (const std::string& row :
       RowsOf(Do({"accounts", roster, "--column", "nr"}))) {
    const Words cells = absl::StrSplit(row, ',');
    tokens_[cells[0]] = cells[1];
  }
  const std::string better =
      ParseLines(Submit("001", "week1", 1).out).at(0)["id"];
  AwaitUploads();
  Submit("001", "week1", 9);
  Submit("002", "week1", 5);
  Submit("003", "week1", 5);

  // A ladder is added while a bot plays, and none of its matches is void.
  Spawned playing(As(Token("005"), {"play", "live", "--name", "busy",
                                    "--matches", "0", "--json"}));
  Await("a match", [&] { return !playing.Out().empty(); });
  const std::string week2 = LadderText("week2", 2, "accounts = ['001', '002']");
  EXPECT_EQ(Reload(kLive + LadderText("week1", 1, kFuture) + week2).out,
            "week2 is added.\n");
  const size_t played = ParseLines(playing.Out()).size();
  Await("more matches",
        [&] { return ParseLines(playing.Out()).size() > played + 1; });
  for (const json& match : ParseLines(playing.Out()))
    EXPECT_EQ(match["seats"][0]["outcome"], "finished");
  EXPECT_EQ(playing.Err(), "");
  playing.Signal(SIGINT);
  Submit("001", "week2", 2);
  Submit("002", "week2", 3);
  EXPECT_THAT(Submit("003", "week2", 9).err,
              HasSubstr("only for the accounts"));

  // The deadline passes for all but one.
  EXPECT_THAT(
      Do({"extend", "week1", "004", "--until", "2999-02-01 12:00 +02:00"}),
      HasSubstr("2999-02-01 10:00:00 UTC"));
  const std::string past = kLive + LadderText("week1", 1, kPast) + week2;
  EXPECT_THAT(Reload(past).err, HasSubstr("week1 closes at once"));
  ASSERT_EQ(Reload(past, {"--confirm"}).status, 0);
  EXPECT_THAT(Submit("002", "week1", 0).err, HasSubstr("has closed"));
  EXPECT_EQ(Submit("004", "week1", 3).status, 0);
  EXPECT_THAT(Admin({"close", "week1"}).err,
              HasSubstr("\"004\" has an extension"));
  Do({"extend", "week1", "004", "--undo"});
  Do({"close", "week1", "--wait"});
  EXPECT_THAT(Ranking("week1"),
              ElementsAre("1 bot-004", "2 bot-002", "2 bot-003", "4 bot-001"));
  EXPECT_THAT(Admin({"extend", "week1", "005", "--until", "2999-01-01"}).err,
              HasSubstr("closed for good"));

  // An appeal: the earlier version was meant.
  Do({"enter", better, "--reason", "=uploaded by mistake"});
  Do({"close", "week1", "--wait"});
  EXPECT_THAT(Ranking("week1"),
              ElementsAre("1 bot-001", "2 bot-004", "3 bot-002", "3 bot-003"));
  EXPECT_EQ(SeedsOf("week1", "bot-001"), SeedsOf("week1", "bot-002"));
  EXPECT_THAT(
      Arena({"leaderboard", "week1"}).out,
      ContainsRegex("UTC  Version " + better +
                    " of bot-001 enters .* Reason: =uploaded by mistake"));

  EXPECT_THAT(Do({"sources", "week1", "--out", PathOf("sources")}),
              HasSubstr("Identical: 002; 003"));
  EXPECT_EQ(Slurp(PathOf("sources/001/bid1.sh")), Slurp(Bidder(1)));
  EXPECT_THAT(RowsOf(Slurp(PathOf("sources/sources.csv"))),
              ElementsAre(HasSubstr(better), EndsWith(",003"), EndsWith(",002"),
                          EndsWith(",")));
  EXPECT_THAT(Do({"logs", Counted("week1", "bot-003").at(0)["id"]}),
              HasSubstr("bidding"));

  AwaitUploads();
  Do({"grades", "--out", PathOf("grades.csv")});
  const std::string grades = Slurp(PathOf("grades.csv"));
  EXPECT_THAT(
      grades,
      StartsWith(
          "\uFEFFlabel,Name,Vorname,Nr,live rank,live rating,live uploaded,"));
  EXPECT_THAT(
      RowsOf(grades),
      ElementsAre(ContainsRegex("^001,Alpha,Eins,001,,,,,,1,[0-9.]+,20.*Z,bot-"
                                "001,ranked,[1-3],.*,ranked$"),
                  StartsWith("002,Alpha,Zwei,002,,,,,,3,"),
                  EndsWith("bot-003,ranked,,,,,"),
                  StartsWith("004,Spät,Vier,004,,,,,,2,"),
                  ContainsRegex(
                      "^005,Faul,Fünf,005,1,[0-9.]+,,busy,ranked,,,,,,,,,,$")));
}

TEST_F(Term, LateWorkJoinsAFinishedRoundOnTheSameLevels) {
  StartServer(ConfigWith(LadderText("solo", 1) + LadderText("duel", 2)));
  Token("late");
  for (const char* ladder : {"solo", "duel"}) {
    Submit("a", ladder, 4);
    Submit("b", ladder, 5);
    Do({"close", ladder, "--wait"});
    const Words late = {"submit", ladder,     "late",  Bidder(9),
                        "--name", "bot-late", "--json"};
    EXPECT_THAT(Admin(late).err, HasSubstr("needs a reason"));
    Words excused = late;
    excused.insert(excused.end(), {"--reason", "was ill"});
    Do({"enter", ParseLines(Do(excused)).at(0)["id"], "--reason", "was ill"});
    Do({"close", ladder, "--wait"});
    EXPECT_THAT(Board(ladder)["corrections"], SizeIs(2));
  }
  EXPECT_THAT(Ranking("solo"), ElementsAre("1 bot-a", "2 bot-b", "3 bot-late"));
  EXPECT_EQ(SeedsOf("solo", "bot-late"), SeedsOf("solo", "bot-a"));
  EXPECT_THAT(Counted("duel", "bot-late"), SizeIs(4));
  EXPECT_EQ(Ranking("duel")[0], "1 bot-late");

  // Nobody gains by losing a level: it goes for all.
  Do({"void", Counted("solo", "bot-late").at(0)["id"], "--reason",
      "a broken level"});
  EXPECT_THAT(SeedsOf("solo", "bot-a"),
              AllOf(SizeIs(3), SeedsOf("solo", "bot-late")));

  // A deleted account's bot keeps its final place, and its source is gone.
  const json before = Board("duel");
  Do({"delete", "b", "--with-bots"});
  EXPECT_EQ(Board("duel"), before);
  Admin({"replay", "duel", "--bot", "bot-late", "--reason", "to be sure"});
  Do({"close", "duel", "--wait"});
  EXPECT_EQ(Board("duel")["entries"], before["entries"]);
  Do({"sources", "duel", "--out", PathOf("sources")});
  EXPECT_THAT(RowsOf(Slurp(PathOf("sources/sources.csv"))), SizeIs(2));
}

TEST_F(Term, SourcesNameTheAccountsThatAreLeftOut) {
  StartServer(ConfigWith(LadderText("solo", 1)));
  Submit("good", "solo", 1);
  RunToEnd(As(Token("broken"), {"submit", "solo", "--name", "broken",
                                folder().Write("broken.sh", "exit 1\n")}));
  AwaitUploads();
  EXPECT_THAT(Do({"sources", "solo", "--out", PathOf("sources")}),
              AllOf(HasSubstr("sources of 1 account "),
                    HasSubstr("no upload counts: broken (failed)\n")));
}

TEST_F(Term, OnAClosedFixedLevelAnUploadStillGetsItsRun) {
  StartServer(ConfigWith(LadderText("fixed", 1, "seed = 1")));
  Submit("last-minute", "fixed", 5);
  Do({"close", "fixed"});
  Token("late");
  Do({"submit", "fixed", "late", Bidder(1), "--name", "bot-late", "--reason",
      "was ill"});
  Await("both runs", [this] { return Ranking("fixed").size() == 2; });
  EXPECT_THAT(Ranking("fixed"), ElementsAre("1 bot-late", "2 bot-last-minute"));
}

TEST_F(Term, AMatchThatIsRunAgainTakesThePlaceOfTheFirst) {
  StartServer(ConfigWith(LadderText("duel", 3)));
  for (const int bid : {1, 2, 3}) Submit(absl::StrCat(bid), "duel", bid);
  AwaitUploads();
  const auto rerun = [this](const json& first) {
    const std::multiset<std::string> seeds = SeedsOf("duel", "bot-3");
    Do({"rerun", first["id"], "--reason", "the host was busy"});
    Await("the match", [&] {
      return std::ranges::includes(SeedsOf("duel", "bot-3"), seeds);
    });
    const std::vector<json> now = Counted("duel", "bot-3");
    const json& again = *std::ranges::find(
        now, first["seed"], [](const json& it) { return it["seed"]; });
    EXPECT_NE(again["id"], first["id"]);
    EXPECT_EQ(again["seats"], first["seats"]);
    EXPECT_THAT(Arena({"replay", first["id"]}).out,
                HasSubstr("the host was busy"));
  };
  rerun(Counted("duel", "bot-3").at(0));
  Do({"close", "duel", "--wait"});
  const json entries = Board("duel")["entries"];
  rerun(Counted("duel", "bot-3").at(0));
  EXPECT_THAT(
      Do({"replay", "duel", "--bot", "bot-1", "--reason", "to be sure"}),
      HasSubstr("6 matches"));
  Do({"close", "duel", "--wait"});
  EXPECT_EQ(Board("duel")["entries"], entries);
  EXPECT_THAT(Board("duel")["corrections"], SizeIs(3));

  const json worker = ParseLines(Do({"status", "--json"})).at(0)["workers"][0];
  EXPECT_THAT(Do({"replay", "duel", "--worker", worker["name"], "--reason",
                  "its disk was failing"}),
              HasSubstr("6 matches of one worker"));
  Do({"close", "duel", "--wait"});
  EXPECT_EQ(Board("duel")["entries"], entries);

  Do({"void", Counted("duel", "bot-3").at(0)["id"], "--reason", "colluded"});
  const json board = Board("duel");
  EXPECT_EQ(board["entries"][0]["matches"], 5);
  EXPECT_LT(board["entries"][0]["rating"], entries[0]["rating"]);
  RestartServer(SIGKILL);
  EXPECT_EQ(Board("duel"), board);
}

TEST_F(Term, AReloadIsWholeOrNothingAndAsksBeforeANewRound) {
  StartServer(ConfigWith(kLive));
  Spawned playing(As(Token("ann"), {"play", "live", "--name", "busy",
                                    "--matches", "0", "--json"}));
  Await("a match", [&] { return !playing.Out().empty(); });
  const std::string longer = absl::StrReplaceAll(kLive, {{"50", "60"}});
  const std::string added = LadderText("added", 2);
  EXPECT_THAT(Reload(kLive + added + "clock = 'soon'").err,
              AllOf(HasSubstr("nothing has changed"), HasSubstr("line ")));
  EXPECT_THAT(Reload(longer + added).err,
              AllOf(HasSubstr("--confirm"), HasSubstr("live starts round 2")));
  server().Signal(SIGHUP);
  EXPECT_THAT(server().AwaitErr("reloading: "), HasSubstr("--confirm"));
  folder().Write("auction/referee.py", "");
  EXPECT_THAT(Reload(kLive + added).err, HasSubstr("cannot play"));
  ASSERT_THAT(Json({"ladders"}), SizeIs(1));
  EXPECT_EQ(Board("live")["round"], 1);

  EXPECT_EQ(Reload(longer, {"--confirm"}).status, 0);
  Await("the bot in round 2",
        [&] { return ParseLines(playing.Out()).back()["round"] == 2; });
  for (const json& match : ParseLines(playing.Out())) {
    EXPECT_EQ(match["seats"][0]["outcome"], "finished");
    EXPECT_EQ(match["options"]["length"], match["round"] == 1 ? "50" : "60");
  }
  folder().Write(
      "arena.toml",
      "private = true\n" + ConfigWith(longer + "[[ladder]]\nname = 'maze'"));
  server().Signal(SIGHUP);
  server().AwaitErr("wait for a restart");
  EXPECT_THAT(Json({"ladders"}), SizeIs(2));
}

TEST_F(Term, ABotPlaysItsRemainingMatchesAfterARestart) {
  StartServer(ConfigWith(kLive));
  // It makes this file at its first frame, and gives up once that is gone.
  const std::string gate = PathOf("gate");
  const std::string bot = folder().Write(
      "gated.sh",
      absl::StrCat(
          "read -r _; echo {}; read -r _; touch ", gate, "; while [ -e ", gate,
          R"( ]; do sleep 0.02; done; echo '{"resign":{}}'; read -r _)"));
  Spawned playing(
      As(Token("ann"),
         {"play", "live", "--name", "gated", "--bot", "sh " + bot, "--matches",
          "3", "--practice", "--seed", "7", "--clock", "off", "--json"}));
  for (const int signal : {0, SIGTERM, 0, SIGKILL, 0}) {
    Await("a match", [&] { return std::filesystem::exists(gate); });
    if (signal != 0) RestartServer(signal);
    std::filesystem::remove(gate);
  }
  const Exit exit = playing.Wait();
  EXPECT_EQ(exit.status, 0) << exit.err;
  Words seeds;
  for (const json& match : ParseLines(exit.out)) {
    if (match["seats"][0]["outcome"] != "void") seeds.push_back(match["seed"]);
  }
  EXPECT_THAT(seeds, ElementsAre("7", "8", "9"));
}

// Solves leapfrog on seed 7, and gives up at once on any other.
class SlowOnSeven {
 public:
  SlowOnSeven(const v1::leapfrog::Start& /*own*/, const v1::Start& start)
      : gives_up_(start.random_seed() != 7) {}

  v1::Move Play(const v1::leapfrog::Frame& /*own*/,
                const v1::Frame& frame) const {
    static constexpr int kStones[] = {3, 5, 6, 4, 2, 1, 3, 5,
                                      7, 6, 4, 2, 3, 5, 4};
    if (gives_up_) return Resign("not this one");
    v1::leapfrog::Move move;
    move.set_stone(kStones[frame.number() - 1]);
    return WrapMove(move);
  }

 private:
  bool gives_up_;
};

TEST_F(Term, EachSeedIsPlayedOnceThoughMatchesEndOutOfOrder) {
  StartServer(
      ConfigWith("[[ladder]]\nname = 'hop'\ngame = 'leapfrog'\n"
                 "options = { left = 3, right = 3, sizes = 'fixed' }\n"));
  Client client = Client::Connect(address()).value();
  client.set_token(Token("ann"));
  PlayOptions options;
  options.join.set_ladder("hop");
  options.join.set_bot("slow");
  options.join.set_matches(4);
  options.join.set_parallel(2);
  options.join.mutable_practice()->set_seed(7);
  options.join.mutable_practice()->mutable_clock();
  std::vector<int64_t> seeds;
  options.on_result = [&](const v1::Result& result) {
    if (seeds.empty()) RestartServer(SIGKILL);
    seeds.push_back(result.match().seed());
  };
  EXPECT_EQ(Play(client, BotsOf<v1::leapfrog::Start, SlowOnSeven>(), options),
            absl::OkStatus());
  ASSERT_THAT(seeds, UnorderedElementsAre(7, 8, 9, 10));
  EXPECT_EQ(seeds[0], 8);
}

// It is not repeated on PostgreSQL.
using Spreadsheets = AuctionCourse;

TEST_F(Spreadsheets, LibreOfficeReadsNamesNumbersAndSeedsInEnglishAndGerman) {
  StartServer(ConfigWith(LadderText("solo", 1)));
  Do({"accounts",
      folder().Write("roster", "label;Name;Nr\nann;=Zoë Ölbaum;0004100\n")});
  Submit("ann", "solo", 3);
  Do({"close", "solo", "--wait"});
  Do({"grades", "--out", PathOf("grades.xlsx")});
  Do({"export", "solo", "--results", "--out", PathOf("results.xlsx")});
  const std::string seed = Json({"matches"})[0]["seed"];
  const double rating = Board("solo")["entries"][0]["rating"];
  for (const auto& [locale, mark] : {std::pair{"en-US", "."}, {"de-DE", ","}}) {
    std::filesystem::create_directories(PathOf("office/user"));
    folder().Write(
        "office/user/registrymodifications.xcu",
        absl::StrCat(
            R"(<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Setup/L10N">)"
            R"(<prop oor:name="ooSetupSystemLocale"><value>)",
            locale, "</value></prop></item></oor:items>"));
    // As they are shown, with semicolons between them, and text in quotes.
    ASSERT_EQ(
        RunToEnd(
            {{"soffice", "-env:UserInstallation=file://" + PathOf("office"),
              "--headless", "--convert-to",
              "csv:Text - txt - csv (StarCalc):59,34,76,1,,0,true,false,true",
              "--outdir", PathOf(locale), PathOf("grades.xlsx"),
              PathOf("results.xlsx")}})
            .status,
        0);
    const Words cells = absl::StrSplit(
        RowsOf(Slurp(PathOf(locale) + "/grades.csv")).at(0), ';');
    EXPECT_THAT(std::span(cells).first(4),
                ElementsAre("\"ann\"", "\"=Zoë Ölbaum\"", "\"0004100\"", "1"));
    EXPECT_THAT(cells[4], HasSubstr(mark)) << locale;
    EXPECT_NEAR(std::stod(absl::StrReplaceAll(cells[4], {{mark, "."}})), rating,
                0.01);
    EXPECT_THAT(Slurp(PathOf(locale) + "/results.csv"),
                HasSubstr(";\"" + seed + "\";0;\"ann\";"));
  }
}

}  // namespace
}  // namespace botarena::test
