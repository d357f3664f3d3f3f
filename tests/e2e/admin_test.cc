// The organiser's commands, against a real server.
#include <gmock/gmock.h>

#include <filesystem>

#include "tests/e2e/people.h"

namespace botarena::test {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::StartsWith;

constexpr char kContestConfig[] = R"(
house_matches = 0
registration = "closed"
limits = { names_per_account = 1 }

[[ladder]]
name = "short"
game = "frogger"
options = { length = 50 }

[[ladder]]
name = "fixed"
game = "leapfrog"
seed = 1
)";

class Organiser : public ::testing::Test, public People {
 protected:
  Organiser() { StartServer(kContestConfig); }

  Exit Play(const std::string& token, const std::string& bot, Words more = {},
            const std::string& ladder = "short") const {
    more.insert(more.begin(), {"play", ladder, "--name", bot});
    return RunToEnd(As(token, more));
  }

  Exit AddAccounts(const std::string& roster, Words flags = {}) const {
    flags.insert(flags.begin(), {"accounts", folder().Write("roster", roster)});
    return Admin(flags);
  }
};

TEST_F(Organiser, EveryCommandNeedsTheAdministratorsToken) {
  const std::string own = folder().Write("own", TokenFor("ann"));
  for (Words words : std::vector<Words>{
           {"accounts"},
           {"accounts", own},
           {"token", "ann"},
           {"token", "ann", "--revoke"},
           {"withdraw", "short", "bot"},
           {"close", "short"},
           {"export", "short"},
           {"export", "short", "--results"},
           {"grades"},
           {"sources", "short", "--out", PathOf("copy")},
           {"uploads"},
           {"logs", "x"},
           {"submit", "short", "ann", own},
           {"extend", "short", "ann", "--by", "1d"},
           {"reload"},
           {"status"},
           {"rename", "ann", "bob"},
           {"delete", "ann"},
           {"void", "x", "--reason", "y"},
           {"tournament", "short", "--name", "x"},
           {"tournament", "short", "--name", "x", "--format", "swiss"},
           {"show", "short", "--name", "x"},
           {"backup", PathOf("copy")},
           {"prune", "--older-than", "0"}}) {
    words.insert(words.begin(), "admin");
    words.insert(words.end(), {"--admin-token-file", own});
    const Exit exit = Arena(words);
    EXPECT_EQ(exit.status, 1) << words[1];
    EXPECT_EQ(exit.out, "") << words[1];
    EXPECT_THAT(exit.err, HasSubstr("administrator's token")) << words[1];
  }
  EXPECT_FALSE(std::filesystem::exists(PathOf("copy")));
}

TEST_F(Organiser, TheLastLoginGetsTheTokenOnlyOnLoopback) {
  std::filesystem::create_directories(PathOf("config/botarena/v1"));
  const auto after_login_to = [this](const std::string& server) {
    folder().Write("config/botarena/v1/server", server);
    Invocation invocation =
        Invoke("arena", {"admin", "accounts", "--admin-token-file",
                         PathOf("arena.db.admin-token")});
    invocation.words.insert(invocation.words.begin(), {"env", "ARENA_SERVER="});
    return RunToEnd(invocation);
  };
  EXPECT_EQ(after_login_to(address()).status, 0);
  // The same server, by an address that does not count as loopback.
  const Exit refused =
      after_login_to("0.0.0.0" + address().substr(address().rfind(':')));
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("give --server"));
}

TEST_F(Organiser, ARosterReadsAlikeHoweverItWasSaved) {
  const std::vector<std::pair<std::string, Words>> rosters = {
      {"Red Team\nZoë", {}},
      {"\uFEFF Red \u00A0Team \r\n\r\nZoë\r\nred team\r\n", {}},
      {"Name\nRed Team\nZoë\n", {}},
      {"Spring cup\n\nTeams\n\"Red Team\"\nZoë\n", {}},
      {"sep=;\nroom;Team name\n1,5;Red Team\n;\n2;Zoë\n3;\n", {}},
      {"Spring cup,,\n,,\n,name,label\n,\"a,\nb\",Red Team\n,c,Zoë\n", {}},
      {"name\tE-mail\nRed Team\ta@b\nZoë\tc@d\n", {"--column", "NAME"}},
      {"Vorname;Nachname\nRed;Team\nZoë\n",
       {"--column", "vorname", "nachname"}},
      {"```csv\nname\nRed Team\nZoë\nTotal: 2\n```\n", {}},
      {"room,team\n1,Red Team\n2,Zoë\nGrand total,2\n", {}},
      {"7,Red Team\n8,Zoë\n", {"--column", "2"}},
      {"Red Team\nZoë\n", {"--whole-lines"}}};
  for (auto [roster, flags] : rosters) {
    flags.insert(flags.end(), {"--further-tokens", "--update"});
    EXPECT_THAT(RowsOf(AddAccounts(roster, flags).out),
                ElementsAre(StartsWith("Red Team,"), StartsWith("Zoë,")))
        << roster;
  }
  EXPECT_THAT(RowsOf(Admin({"accounts"}).out), SizeIs(2));
}

TEST_F(Organiser, OnlyARostersLastRowIsTakenForATotal) {
  const Exit exit = AddAccounts("Total\nTotal Recall\nTOTALS\n");
  EXPECT_THAT(RowsOf(exit.out),
              ElementsAre(StartsWith("Total,"), StartsWith("Total Recall,")));
  EXPECT_THAT(exit.err, HasSubstr("line 3 is taken for a total"));
  EXPECT_THAT(exit.err, HasSubstr("line 1 looks like a total, but is kept"));
}

TEST_F(Organiser, ADoubtfulRosterMakesNoAccountAndNamesTheCause) {
  const std::vector<std::pair<std::string, std::string>> rosters = {
      {"name,email\nred,a@b\n", "line 1 has the columns \"name\", \"email\""},
      {"red\nBlue, the team\n", "line 2 has the columns"},
      {"red\n\"blue\ngreen\n", "line 2: a quotation mark is never closed"},
      {"red\nZo\xEB\n", "line 2: this is not UTF-8"},
      {"red\n\x1B[2Jblue\n", "without control codes"},
      {"PK\3\4", "save it as CSV"},
      {"name\n", "no labels"},
      {" \n,,\n", "empty"}};
  for (const auto& [roster, cause] : rosters) {
    const Exit exit = AddAccounts(roster);
    EXPECT_EQ(exit.status, 2) << roster;
    EXPECT_THAT(exit.err, AllOf(HasSubstr(cause), Not(HasSubstr("\x1B"))));
  }
  EXPECT_EQ(Admin({"accounts", "--column", "1", PathOf("roster")}).status, 2);
  EXPECT_THAT(RowsOf(Admin({"accounts"}).out), IsEmpty());
}

TEST_F(Organiser, StudentsShareAnAccountOnlyAsANamedTeam) {
  const auto add = [this](const char* name, const Words& flags = {}) {
    return AddAccounts(Slurp(DataPath("rosters") / name), flags);
  };
  EXPECT_THAT(add("namesakes.csv").err,
              AllOf(HasSubstr("lines 3 and 4 differ"),
                    HasSubstr("under \"SIS Login ID\"")));
  EXPECT_THAT(add("surname-column.csv").err,
              HasSubstr("under \"Matrikelnummer\""));
  EXPECT_EQ(add("surname-column.csv", {"--column", "name"}).status, 2);
  // Surnames that happen to differ today are no safer.
  EXPECT_EQ(AddAccounts("Name;Vorname\nAlpha;Eins\nBeta;Zwei").status, 2);
  EXPECT_THAT(add("namesakes.csv", {"--column", "id", "--dry-run"}).out,
              HasSubstr("would make 3 accounts"));
  EXPECT_THAT(RowsOf(Admin({"accounts"}).out), IsEmpty());

  const std::string out = PathOf("tokens.csv");
  EXPECT_THAT(add("composed-and-decomposed.txt", {"--out", out}).err,
              HasSubstr("Made 1 account"));
  EXPECT_EQ(Admin({"token", "éQUIPE  BLEUE"}).err, "");
  add("surname-column.csv", {"--team", "name", "--out", out});
  EXPECT_THAT(Slurp(out),
              StartsWith("\uFEFFlabel,token,Name,Vorname,Matrikelnummer\n"));
  const Words rows = RowsOf(Slurp(out));
  ASSERT_THAT(
      rows,
      ElementsAre(HasSubstr("quipe Bleue,"), EndsWith(",Alpha,Eins,0004100"),
                  EndsWith(",Alpha,Zwei,0004101"), StartsWith("Ölbaum,")));
  EXPECT_EQ(rows[1].substr(0, 20), rows[2].substr(0, 20));
  EXPECT_THAT(
      RowsOf(Admin({"grades", "--ladder", "short"}).out),
      ::testing::Contains("Alpha,Alpha,Eins / Zwei,0004100 / 0004101,,,,,"));
  EXPECT_THAT(Admin({"grades", "--out", out}).err, HasSubstr("holds tokens"));

  // Another section's roster has a namesake.
  const std::string later = "Name,Matrikelnummer\nÖLBAUM,0009999\n";
  EXPECT_THAT(AddAccounts(later, {"--column", "Name"}).err,
              HasSubstr("If this is someone else"));
  EXPECT_EQ(AddAccounts(later, {"--column", "Name", "--update"}).status, 0);
  EXPECT_THAT(Admin({"grades"}).out, HasSubstr(",Drei,0009999,"));
}

TEST_F(Organiser, RenamesAndDeletesAnAccount) {
  const std::string ann = TokenFor("ann");
  TokenFor("bob");
  Play(ann, "mine");
  EXPECT_THAT(Admin({"rename", "ann", "BOB"}).err,
              HasSubstr("another account"));
  EXPECT_EQ(Admin({"rename", "ann", "Anne"}).status, 0);
  EXPECT_THAT(Admin({"export", "short"}).out, HasSubstr(",Anne,mine,"));
  EXPECT_EQ(Admin({"delete", "bob"}).status, 0);
  EXPECT_THAT(Admin({"delete", "anne"}).err, HasSubstr("--with-bots"));
  EXPECT_EQ(Play(ann, "mine").status, 0);
  EXPECT_EQ(Admin({"delete", "anne", "--with-bots"}).status, 0);
  EXPECT_THAT(Play(ann, "mine").err, HasSubstr("not valid"));
  EXPECT_THAT(Ranking("short"), IsEmpty());
  EXPECT_THAT(RowsOf(Admin({"grades"}).out), IsEmpty());
}

TEST_F(Organiser, VoidingAFixedLevelsBestRunBringsUpTheNext) {
  Play(TokenFor("ann"), "first", {"--matches", "2"}, "fixed");
  const auto best = [this] {
    return Json({"leaderboard", "fixed"})[0]["entries"][0];
  };
  const std::string id = best()["best_match"];
  EXPECT_THAT(Admin({"rerun", id, "--reason", "x"}).err,
              HasSubstr("is no upload"));
  EXPECT_EQ(Admin({"void", id, "--reason", " "}).status, 2);
  EXPECT_EQ(Admin({"void", id, "--reason", "copied"}).status, 0);
  EXPECT_NE(best()["best_match"], id);
  EXPECT_EQ(best()["matches"], 1);
  EXPECT_THAT(Admin({"void", id, "--reason", "twice"}).err,
              HasSubstr("is void"));
}

TEST_F(Organiser, IsToldWhenALabelMakesANewAccount) {
  EXPECT_EQ(Admin({"token", "ann"}).err, "Made the new account \"ann\".\n");
  EXPECT_EQ(Admin({"token", " Ann"}).err, "");
}

TEST_F(Organiser, ARosterReadAgainKeepsEveryTokenAndEveryRevocation) {
  const Words out = {"--out", PathOf("tokens.csv")};
  AddAccounts("red\nblue\n", out);
  const std::string first = Slurp(out[1]);
  EXPECT_EQ(Admin({"token", "BLUE", "--revoke"}).status, 0);
  EXPECT_THAT(AddAccounts("Red\nblue\ngreen\n", out).err,
              HasSubstr("Made 1 account"));
  EXPECT_THAT(Slurp(out[1]), StartsWith(first));
  const Words rows = RowsOf(Slurp(out[1]));
  ASSERT_THAT(rows, ElementsAre(StartsWith("red,"), StartsWith("blue,"),
                                StartsWith("green,")));
  EXPECT_EQ(std::filesystem::status(out[1]).permissions(),
            std::filesystem::perms(0600));
  EXPECT_EQ(Play(rows[0].substr(4), "a").status, 0);
  EXPECT_THAT(Play(rows[1].substr(5), "b").err, HasSubstr("not valid"));
  const Exit further = AddAccounts("red\nblue\n", {"--further-tokens"});
  EXPECT_THAT(RowsOf(further.out), ElementsAre(StartsWith("red,")));
  EXPECT_THAT(further.err, HasSubstr("Passed over 1 revoked account;"));
  EXPECT_THAT(Admin({"token", "gray", "--revoke"}).err,
              HasSubstr("no account has the label"));
}

TEST_F(Organiser, NewTokensBeginOnALineOfTheirOwn) {
  const std::string out = folder().Write("tokens.csv", "label,token\nred,abc");
  AddAccounts("blue\n", {"--out", out});
  EXPECT_THAT(RowsOf(Slurp(out)), ElementsAre("red,abc", StartsWith("blue,")));
}

TEST_F(Organiser, RevokingSendsAConnectedBotAwayAndANewTokenKeepsItsName) {
  Spawned endless(As(TokenFor("ann"),
                     {"play", "short", "--name", "mine", "--matches", "0"}));
  Await("a match", [&] { return !endless.Out().empty(); });
  Admin({"token", "ann", "--revoke"});
  EXPECT_THAT(endless.Wait().err, HasSubstr("revoked its token"));
  EXPECT_EQ(Play(TokenFor("Ann"), "mine").status, 0);
}

TEST_F(Organiser, AWithdrawnBotIsOffItsLadderUntilItIsBroughtBack) {
  const std::string ann = TokenFor("ann");
  const std::string bob = TokenFor("bob");
  Spawned endless(
      As(ann, {"play", "fixed", "--name", "Top", "--matches", "0"}));
  Await("a match", [&] { return !endless.Out().empty(); });
  Play(bob, "next", {}, "fixed");
  EXPECT_THAT(Admin({"withdraw", "fixed", "top"}).out, HasSubstr("\"ann\""));
  EXPECT_THAT(endless.Wait().err, HasSubstr("has withdrawn it"));
  EXPECT_THAT(Ranking("fixed"), ElementsAre("1 next"));
  EXPECT_THAT(Play(ann, "TOP", {}, "fixed").err, HasSubstr("has withdrawn"));
  EXPECT_EQ(Play(ann, "Top", {"--practice"}, "fixed").status, 0);
  EXPECT_EQ(Play(ann, "Top").status, 0);
  // It no longer takes up the account's only name.
  EXPECT_EQ(Play(ann, "other", {}, "fixed").status, 0);

  Admin({"withdraw", "fixed", "top", "--undo"});
  EXPECT_THAT(Ranking("fixed"), ElementsAre("1 Top", "2 next", "3 other"));
  EXPECT_EQ(Play(ann, "Top", {"--bot-version", "2"}, "fixed").status, 0);
  EXPECT_THAT(Admin({"withdraw", "short", "next"}).err,
              HasSubstr("no bot called next"));
}

TEST_F(Organiser, AClosedLadderStaysClosedOverARestart) {
  const std::string ann = TokenFor("ann");
  const Exit closed = Admin({"close", "short", "--wait"});
  EXPECT_THAT(closed.out, HasSubstr("No closing round"));
  EXPECT_THAT(Play(ann, "late").err, HasSubstr("has closed"));
  StartServer(kContestConfig);
  EXPECT_THAT(Play(ann, "late").err, HasSubstr("has closed"));
  EXPECT_EQ(Admin({"close", "short"}).out, closed.out);
  EXPECT_EQ(Play(ann, "late", {}, "fixed").status, 0);
}

TEST_F(Organiser, AnExportHasLabelsAndNothingThatASpreadsheetWouldRun) {
  const std::string quitter =
      R"(read start; echo '{"ready":{}}'; read frame; printf '%s\n' )"
      R"('{"resign":{"reason":"@SUM(1) \u001b[2J<b>\n;=1"}}'; read end)";
  Play(TokenFor("=1+1, \"A\""), "good", {"--bot-version", "-2+3"});
  Play(TokenFor("<i>plain</i>"), "bad",
       {"--bot", "sh " + folder().Write("quitter", quitter)});
  Await("both pars", [&] { return Ranking("short").size() == 2; });

  const std::string standings = Admin({"export", "short"}).out;
  EXPECT_THAT(standings, StartsWith("rank,label,bot,version,entry,rating,"));
  EXPECT_THAT(
      RowsOf(standings),
      ElementsAre(
          StartsWith(R"(1,"'=1+1, ""A""",good,'-2+3,connected,100.00,)"),
          StartsWith("2,<i>plain</i>,bad,")));
  EXPECT_THAT(
      RowsOf(Admin({"export", "short", "--results"}).out),
      ElementsAre(AllOf(HasSubstr(",lost,0,1,"), Not(HasSubstr("\x1B")),
                        Not(ContainsRegex(",\"?@")), EndsWith(";'=1\"")),
                  HasSubstr(",good,'-2+3,finished,")));
  EXPECT_THAT(Admin({"export", "short", "--round", "2"}).err,
              HasSubstr("rounds 1 to 1"));
}

TEST_F(Organiser, AServerStartsOnABackupThatWasTakenDuringPlay) {
  const std::string ann = TokenFor("ann");
  Spawned endless(
      As(ann, {"play", "short", "--name", "busy", "--matches", "0"}));
  Await("a result", [&] { return !Ranking("short").empty(); });
  EXPECT_EQ(Admin({"backup", PathOf("copy.db")}).status, 0);
  EXPECT_THAT(Admin({"backup", PathOf("copy.db")}).err, HasSubstr("exists"));
  EXPECT_EQ(std::filesystem::status(PathOf("copy.db")).permissions(),
            std::filesystem::perms(0600));

  Installation restored;
  ASSERT_EQ(RunToEnd({{ProgramPath("arena-server"), "migrate", "--db",
                       PathOf("copy.db"), "--to", restored.database()}})
                .status,
            0);
  restored.StartServer(kContestConfig);
  const std::string id = restored.Json({"matches"}).at(0)["id"];
  EXPECT_EQ(restored.Arena({"replay", id}).status, 0);
  EXPECT_THAT(restored.Arena({"login", restored.address()}, ann).out,
              HasSubstr("as ann"));
}

TEST_F(Organiser, PruningKeepsResultsAndSaysWhyAReplayIsGone) {
  const std::string ann = TokenFor("ann");
  Play(ann, "bot", {"--matches", "3"});
  Play(ann, "bot", {"--matches", "2"}, "fixed");
  const auto matches = Json({"matches", "--ladder", "short"});
  const auto board = Json({"leaderboard", "short"});
  const std::string id = matches[0]["id"];

  EXPECT_THAT(Admin({"prune", "--older-than", "1d"}).out,
              HasSubstr("of 0 matches"));
  for (const char* age : {"30", "-1d", "1d2d", "6M", "soon", ""}) {
    EXPECT_EQ(Admin({"prune", "--older-than", age}).status, 2) << age;
  }
  EXPECT_EQ(Arena({"replay", id}).status, 0);
  EXPECT_THAT(Admin({"prune", "--older-than", "0", "--ladder", "short"}).out,
              HasSubstr("of 3 matches"));
  for (const char* command : {"replay", "watch", "logs"}) {
    EXPECT_THAT(RunToEnd(As(ann, {command, id})).err, HasSubstr("been pruned"));
  }
  EXPECT_EQ(Json({"matches", "--ladder", "short"}), matches);
  EXPECT_EQ(Json({"leaderboard", "short"}), board);

  Admin({"prune", "--older-than", "0"});
  const std::string best =
      Json({"leaderboard", "fixed"})[0]["entries"][0]["best_match"];
  EXPECT_EQ(RunToEnd(As(ann, {"replay", best})).status, 0);
}

}  // namespace
}  // namespace botarena::test
