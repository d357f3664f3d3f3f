// An author's uploads, and a contest of them, through the real programs.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <random>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/e2e/people.h"
#include "tests/support/programs.h"

namespace botarena::test {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::StartsWith;

constexpr char kUploadLadders[] = R"(
[[ladder]]
name = "pond"
game = "leapfrog"
options = { left = 1, right = 1 }

[[ladder]]
name = "cup"
game = "leapfrog"
options = { left = 1, right = 1 }
admits = ["uploads"]
closing_matches = 10

[[ladder]]
name = "live"
game = "leapfrog"
admits = ["connected"]

[[ladder]]
name = "frogger"
options = { length = 100 }
)";

// Moves the frogs on `stones`, of which "132" wins, after running `before`.
std::string BotInC(const std::string& stones, const std::string& before = "") {
  return absl::StrReplaceAll(R"(#include <stdio.h>
int main(void) {
  char line[4096];
  fgets(line, sizeof line, stdin);
  puts("{\"ready\": true}");
  for (const char* stone = "STONES"; fgets(line, sizeof line, stdin); ++stone) {
    BEFORE;
    printf("{\"leapfrog\": {\"stone\": %c}}\n", *stone);
  }
})",
                             {{"STONES", stones}, {"BEFORE", before}});
}

const std::string kWinner = BotInC("132");
const std::string kLoser = R"(#include <stdio.h>
int main(void) {
  char line[4096];
  fgets(line, sizeof line, stdin);
  puts("{\"ready\": true}");
  while (fgets(line, sizeof line, stdin)) puts("{\"resign\": {\"reason\": \"too hard\"}}");
})";
const std::string kBroken = BotInC("132", "misspelt = 1");

class Author : public ::testing::Test, public People {
 protected:
  // `workers` goes on in that table, and may be followed by others.
  void Start(const std::string& workers = "most_matches = 10") {
    StartServer(absl::StrCat("house_matches = 0\n[workers]\ncores = 1\n",
                             workers, "\n", kUploadLadders));
    ann_ = TokenFor("ann");
  }

  Exit Run(const Words& words) const { return RunToEnd(As(ann_, words)); }

  // Follows the upload until it has failed or is ranked.
  Exit Submit(const std::string& source, Words more = {},
              const std::string& file = "bot.c") const {
    more.insert(more.begin(), {"submit", "pond", "--name", "mine",
                               folder().Write(file, source)});
    return Run(more);
  }

  std::vector<nlohmann::json> Status() const {
    return ParseLines(Run({"status", "--json"}).out);
  }

  nlohmann::json Leader(const std::string& ladder = "pond") const {
    return Json({"leaderboard", ladder})[0]["entries"].at(0);
  }

  void ExpectAWinnerIn(const std::string& language, const Exit& submitted) {
    ASSERT_EQ(submitted.status, 0) << submitted.err;
    EXPECT_THAT(submitted.out, AllOf(HasSubstr("in " + language + ","),
                                     HasSubstr("#1 with 100.0% of par")));
  }

  std::string ann_;
};

TEST_F(Author, AFailedBuildShowsTheCompilersWordsAndLeavesTheLastRanked) {
  Start();
  ExpectAWinnerIn("c", Submit(kWinner));
  const nlohmann::json ranked = Leader();

  const Exit failed = Submit(kBroken);
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, AllOf(HasSubstr("bot.c:7:"), HasSubstr("misspelt")));
  EXPECT_EQ(Leader(), ranked);
  const auto status = Status();
  ASSERT_THAT(status, SizeIs(2));
  EXPECT_EQ(status[0]["state"], "failed");
  EXPECT_EQ(status[1]["state"], "active");
  EXPECT_EQ(status[1]["id"], ranked["version"]);
  EXPECT_THAT(Run({"logs", status[0]["id"]}).out, HasSubstr("misspelt"));
}

TEST_F(Author, ABotThatCannotPlayShowsItsErrorAndLeavesTheLastRanked) {
  Start();
  Submit(kWinner);
  const nlohmann::json ranked = Leader();
  const Exit failed = Submit("import numpyy", {}, "bot.py");
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, AllOf(HasSubstr("No module named 'numpyy'"),
                                HasSubstr("failed all 3 trial matches")));
  EXPECT_THAT(Submit(BotInC("12")).err, HasSubstr("illegal_move at frame 2"));
  EXPECT_EQ(Leader(), ranked);
  EXPECT_EQ(Status().at(0)["state"], "failed");
}

TEST_F(Author, GoesBackToAVersionAndPicksWhichBotEnters) {
  Start();
  Submit(kWinner);
  const std::string good = Leader()["version"];
  Submit(kLoser);
  EXPECT_THAT(Run({"restore", good}).out, HasSubstr("plays again as mine"));
  EXPECT_EQ(Leader()["version"], good);

  Run({"submit", "pond", "--name", "scratch", folder().Write("a.c", kLoser)});
  EXPECT_THAT(Run({"status"}).out,
              HasSubstr("pond: mine (" + good +
                        ") will enter the closing round when the organiser"));
  EXPECT_THAT(Run({"pick", "pond", "scratch"}).out,
              AllOf(StartsWith("pond: scratch"), HasSubstr("you have picked")));
  EXPECT_THAT(Run({"pick", "pond", "--best"}).out, StartsWith("pond: mine"));
  EXPECT_EQ(Run({"pick", "pond"}).status, 2);
}

TEST_F(Author, AnUploadThatNoWorkerCanBuildIsRefusedWithWhatIsMissing) {
  Start(R"(toolchains = ["no-such-folder"]
[[language]]
name = "c"
build = "no-such-compiler {sources}")");
  const Exit refused = Submit(kWinner);
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("no worker has no-such-compiler"));
  EXPECT_THAT(Status(), IsEmpty());
}

TEST_F(Author, EarlierVersionsKeepTheirOwnRatings) {
  Start();
  Submit(kWinner);
  EXPECT_THAT(Submit(kLoser).out, HasSubstr("at frame 1 (as above)"));
  const auto status = Status();
  ASSERT_THAT(status, SizeIs(2));
  const auto summary = [](const nlohmann::json& version) {
    return nlohmann::json{version["state"], version["rank"], version["rating"],
                          version["matches"]}
        .dump();
  };
  EXPECT_EQ(summary(status[0]), R"(["active",1,0.0,10])");
  EXPECT_EQ(summary(status[1]), R"(["replaced",null,100.0,10])");
  EXPECT_EQ(Leader()["version"], status[0]["id"]);
}

TEST_F(Author, IsToldWhenAConnectedBotTakesTheUploadsPlace) {
  Start();
  Submit(kWinner);
  EXPECT_THAT(Run({"status"}).out, Not(HasSubstr("a newer version")));
  EXPECT_EQ(Run({"play", "pond", "--name", "mine"}).status, 0);
  EXPECT_THAT(Run({"status"}).out, HasSubstr("a newer version of this name"));
}

TEST_F(Author, LogsAreTextAndForTheirOwnerAlone) {
  Start();
  const Exit submitted =
      Submit("#warning \x1B[2Jsecret\n" +
             BotInC("132", R"(fprintf(stderr, "=<b>\033[2J%c\n", *stone))"));
  const std::string upload = Status().at(0)["id"];
  const std::string match = Json({"matches"}).at(0)["id"];
  EXPECT_THAT(submitted.out, HasSubstr("see `arena logs " + upload));
  EXPECT_THAT(Run({"logs", upload}).out,
              AllOf(HasSubstr("[2Jsecret"), Not(HasSubstr("\x1B"))));
  EXPECT_EQ(Run({"logs", match}).out,
            "frame 1 | =<b>\uFFFD[2J1\n"
            "frame 2 | =<b>\uFFFD[2J3\n"
            "frame 3 | =<b>\uFFFD[2J2\n");

  const std::string bob = TokenFor("bob");
  for (const Words& words :
       std::vector<Words>{{"logs", upload}, {"logs", match}, {"status"}}) {
    EXPECT_EQ(RunToEnd(As(bob, words)).out, "") << words.back();
    EXPECT_EQ(Arena(words).out, "") << words.back();
  }
}

TEST_F(Author, ANameThatIsNotPlainIsRefusedAndNotEchoedAsCodes) {
  Start();
  for (const char* name : {"=1+1", "<b>x</b>", "\x1B[2Jx", "builtin:solver"}) {
    const Exit exit =
        Run({"submit", "pond", "--name", name, folder().Write("a.c", kWinner)});
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.err,
                AllOf(HasSubstr("a bot's name is"), Not(HasSubstr("\x1B"))));
  }
  EXPECT_THAT(Status(), IsEmpty());
}

TEST_F(Author, TheReadmesBotPlaysAlikeConnectedAsAChildAndUploaded) {
  Start("most_matches = 10\nbuild_seconds = 250");
  ASSERT_EQ(RunToEnd(Invoke("bots/hopper", {})).status, 0);
  const Exit submitted =
      Run({"submit", "frogger", "--name", "sent", BotProgram("hopper.cc")});
  ASSERT_EQ(submitted.status, 0) << submitted.err;
  for (const char* bot : {"hopper", "sent"}) {
    const auto ranked = Json({"matches", "--bot", bot}).at(0);
    const auto child =
        Json({"match", "frogger", "--set", "length=100", "--seed",
              ranked["seed"], "--bot", BotProgram("hopper")})[0];
    EXPECT_EQ(ranked["seats"][0]["outcome"], "finished");
    EXPECT_GT(ranked["seats"][0]["score"], 0);
    EXPECT_EQ(ranked["seats"][0]["score"], child["seats"][0]["score"]);
  }
}

TEST_F(Author, AFolderIsSentWithoutItsHiddenFilesAndBuildOutput) {
  Start();
  for (const char* name : {"mine/src", "mine/build", "mine/.venv"}) {
    std::filesystem::create_directories(PathOf(name));
  }
  folder().Write("mine/src/bot.c", "#include \"moves.h\"\n" + kWinner);
  folder().Write("mine/src/moves.h", "");
  folder().Write("mine/build/probe.c", kBroken);
  std::filesystem::create_symlink("../src", PathOf("mine/.venv/link"));
  ExpectAWinnerIn("c",
                  Run({"submit", "pond", "--name", "mine", PathOf("mine")}));
}

TEST_F(Author, AnUnsafeArchiveIsRefusedAndNotStored) {
  Start();
  folder().Write("bot.c", kWinner);
  const std::map<std::string, std::string> scripts = {
      {"tar cP --transform 's,^,../,' bot.c", "leaves its folder"},
      {"ln -s bot.c link && tar c bot.c link", "link is a link"},
      {"truncate -s 1T big && tar cS bot.c big", "limit of 64 MiB"},
      {"head -c 33M /dev/zero", "limit of"}};
  for (const auto& [script, cause] : scripts) {
    const Exit packed =
        RunToEnd({{"/bin/sh", "-c", "cd \"$0\" && " + script, PathOf("")}});
    const Exit exit = Submit(packed.out, {}, "bot.tar");
    EXPECT_EQ(exit.status, 2) << script;
    EXPECT_THAT(exit.err, HasSubstr(cause));
  }
  EXPECT_THAT(Status(), IsEmpty());
}

TEST_F(Author, ALadderAdmitsOnlyWhomItNamesAndLimitsEachAccount) {
  Start("[limits]\nnames_per_account = 1\nversions_per_day = 2");
  const std::string file = folder().Write("a.c", kWinner);
  const auto refusal = [&](const std::string& token, const char* ladder,
                           const char* name) {
    const Exit exit = RunToEnd(
        As(token, {"submit", ladder, "--name", name, file, "--no-wait"}));
    return exit.status == 1 ? exit.err : absl::StrCat(exit.status);
  };
  EXPECT_THAT(refusal(ann_, "live", "a"), HasSubstr("not admit uploads"));
  EXPECT_THAT(Run({"play", "cup", "--name", "a"}).err,
              HasSubstr("not admit connected bots"));
  EXPECT_EQ(Run({"play", "cup", "--name", "a", "--practice"}).status, 0);

  EXPECT_EQ(refusal(ann_, "cup", "a"), "0");
  EXPECT_THAT(refusal(ann_, "cup", "b"), HasSubstr("may have 1 name"));
  EXPECT_EQ(refusal(ann_, "cup", "A"), "0");
  EXPECT_THAT(refusal(ann_, "cup", "a"), HasSubstr("2 new versions a day"));
  EXPECT_EQ(refusal(ann_, "pond", "b"), "0");
  EXPECT_THAT(refusal(TokenFor("bob"), "cup", "a"),
              HasSubstr("belongs to another account"));
  EXPECT_THAT(refusal("guessed", "cup", "c"), HasSubstr("not valid"));
  EXPECT_THAT(Status(), SizeIs(3));
}

TEST_F(Author, ANameWhoseUploadsHaveAllFailedIsNotUsedUp) {
  Start("[limits]\nnames_per_account = 1");
  const auto submit = [&](const char* name, const std::string& source) {
    return RunToEnd(As(ann_, {"submit", "cup", "--name", name,
                              folder().Write("a.c", source)}));
  };
  const Exit failed = submit("first", "#error unfinished\n");
  EXPECT_THAT(failed.out + failed.err, HasSubstr("unfinished"));
  EXPECT_EQ(submit("second", kWinner).status, 0);
  EXPECT_THAT(submit("first", kWinner).err, HasSubstr("may have 1 name"));
}

TEST_F(Author, AnAccountsUploadsTogetherHaveALimit) {
  Start("[limits]\nuploads_mb_per_account = 1");
  std::string noise(600'000, 0);
  std::ranges::generate(noise, std::mt19937(1));
  std::filesystem::create_directory(PathOf("heavy"));
  folder().Write("heavy/bot.c", kWinner);
  folder().Write("heavy/weights", noise);
  const auto submit = [&](const std::string& token, const char* ladder,
                          const char* name) {
    return RunToEnd(As(token, {"submit", ladder, "--name", name,
                               PathOf("heavy"), "--no-wait"}));
  };
  EXPECT_EQ(submit(ann_, "cup", "a").status, 0);
  EXPECT_THAT(submit(ann_, "pond", "a").err,
              HasSubstr("may take 1 MiB together"));
  EXPECT_EQ(submit(TokenFor("bob"), "pond", "b").status, 0);
}

TEST_F(Author, StorageOverItsCapLosesRecordsAndLogsButNoResult) {
  const std::string config = "most_matches = 10\n[limits]\nrecords_mb = 1";
  Start(config);
  std::filesystem::create_directory(PathOf("noisy"));
  folder().Write("noisy/bot.c", Slurp(SourcePath("tests/bots/sitter.c")));
  folder().Write("noisy/bot.toml", "run = '{program} 4000'");
  Run({"submit", "frogger", "--name", "noisy", PathOf("noisy")});
  const auto matches = Json({"matches"});
  ASSERT_THAT(matches, SizeIs(10));
  const nlohmann::json ranked = Leader("frogger");

  // The cap is checked at the start, and then each minute.
  Start(config);
  Await("pruning", [&] { return Run({"logs", matches[9]["id"]}).status != 0; });
  EXPECT_THAT(Run({"replay", matches[9]["id"]}).err, HasSubstr("been pruned"));
  EXPECT_THAT(Run({"logs", matches[0]["id"]}).out, HasSubstr("answer 100"));
  EXPECT_EQ(Json({"matches"}), matches);
  EXPECT_EQ(Leader("frogger"), ranked);
}

using Languages = Author;

TEST_F(Languages, Python) {
  Start();
  EXPECT_THAT(Submit("print 'old'", {}, "bot.py").err,
              HasSubstr("SyntaxError"));
  ExpectAWinnerIn("python", Submit(R"(input()
print('{"ready": true}')
for stone in 1, 3, 2:
    input()
    print('{"leapfrog": {"stone": %d}}' % stone)
input())",
                                   {}, "bot.py"));
}

TEST_F(Languages, OneIsAddedInTheConfigAlone) {
  const std::string bot = R"(<STDIN>; print qq({"ready": true}\n);
for (1, 3, 2) { my $frame = <STDIN>; print qq({"leapfrog": {"stone": $_}}\n) }
<STDIN>;)";
  Start();
  EXPECT_THAT(Submit(bot, {}, "bot.pl").err,
              HasSubstr("cannot tell the language"));
  Start(R"(most_matches = 10
[[language]]
name = "perl"
extensions = [".pl"]
build = "perl -c {main}"
run = "perl {main}")");
  ExpectAWinnerIn("perl", Submit(bot, {}, "bot.pl"));
}

TEST_F(Languages, Java) {
  Start();
  ExpectAWinnerIn("java", Submit(R"(package pond;
class Player {
  public static void main(String[] arguments) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    in.nextLine();
    System.out.println("{\"ready\": true}");
    for (int stone : new int[] {1, 3, 2}) {
      in.nextLine();
      System.out.println("{\"leapfrog\": {\"stone\": " + stone + "}}");
    }
    in.nextLine();
  }
})",
                                 {}, "Answer.java"));
}

TEST_F(Languages, JavaScript) {
  Start();
  ExpectAWinnerIn("javascript", Submit(R"(
const answers = [{ready: true}, ...[1, 3, 2].map(stone => ({leapfrog: {stone}}))];
require("readline").createInterface({input: process.stdin})
    .on("line", () => console.log(JSON.stringify(answers.shift())));)",
                                       {}, "bot.js"));
}

// Wherever it is installed, as rustup leaves it in a home folder.
TEST_F(Languages, Rust) {
  const Exit home = RunToEnd({{"/bin/sh", "-c", "rustc --print sysroot"}});
  ASSERT_EQ(home.status, 0) << home.err;
  Start(absl::StrCat("most_matches = 10\ntoolchains = ['",
                     absl::StripAsciiWhitespace(home.out), "']"));
  ExpectAWinnerIn("rust", Submit(R"(fn main() {
  let mut lines = std::io::stdin().lines();
  lines.next();
  println!("{{\"ready\": true}}");
  for stone in [1, 3, 2] {
    lines.next();
    println!("{{\"leapfrog\": {{\"stone\": {stone}}}}}");
  }
  lines.next();
})",
                                 {}, "bot.rs"));
}

class Contest : public Author {
 protected:
  Contest() {
    Start();
    const std::string roster = folder().Write(
        "roster.csv", "Team;Room\r\n=Red;1\r\nBlue;2\r\nGrey;3\r\nIdle;4\r\n");
    for (const std::string& row : RowsOf(Admin({"accounts", roster}).out)) {
      const Words cells = absl::StrSplit(row, ',');
      tokens_[cells[0]] = cells[1];
    }
  }

  // Returns the submission's id, without waiting for its build.
  std::string Enter(const std::string& label, const std::string& bot,
                    const std::string& source) const {
    const Exit exit =
        RunToEnd(As(tokens_.at(label),
                    {"submit", "cup", "--name", bot,
                     folder().Write("bot.c", source), "--no-wait", "--json"}));
    return exit.status == 0 ? ParseLines(exit.out)[0]["id"].get<std::string>()
                            : exit.err;
  }

  std::map<std::string, std::string> tokens_;
};

TEST_F(Contest, GoesFromTheRosterToTheFrozenStandings) {
  Enter("'=Red", "red", kLoser);
  Enter("Blue", "blue", kWinner);
  Enter("Grey", "copycat", kWinner);
  Await("the open round", [&] { return Ranking("cup").size() == 3; });
  Admin({"withdraw", "cup", "copycat"});
  // At the last moment, and so still unbuilt as the ladder closes.
  const std::string red = Enter("'=Red", "red", kWinner);
  const std::string blue = Enter("Blue", "blue", kLoser);
  Enter("Blue", "blue", kBroken);

  EXPECT_THAT(Admin({"close", "cup", "--wait"}).out,
              HasSubstr("of 20 matches is over"));
  EXPECT_THAT(Enter("Idle", "late", kWinner), HasSubstr("has closed"));
  const std::string standings = Admin({"export", "cup"}).out;
  EXPECT_THAT(RowsOf(standings),
              ElementsAre(StartsWith("1,'=Red,red," + red + ",upload,100.00,"),
                          StartsWith("2,Blue,blue," + blue + ",upload,0.00,")));

  std::map<std::string, std::multiset<std::string>> bots_by_seed;
  for (const std::string& row :
       RowsOf(Admin({"export", "cup", "--results"}).out)) {
    const Words cells = absl::StrSplit(row, ',');
    bots_by_seed[cells[3]].insert(cells[6]);
  }
  EXPECT_THAT(bots_by_seed,
              AllOf(SizeIs(10), Each(::testing::Pair(
                                    Not(""), ElementsAre("blue", "red")))));
  EXPECT_THAT(Admin({"export", "cup", "--round", "1"}).out, HasSubstr(",red,"));

  Start();
  EXPECT_THAT(Arena({"leaderboard", "cup"}).out, HasSubstr("final standings"));
  EXPECT_EQ(Admin({"export", "cup"}).out, standings);

  StartServer("house_matches = 0\n[[ladder]]\nname = 'frogger'");
  EXPECT_EQ(Admin({"export", "cup"}).out, standings);
  EXPECT_THAT(Arena({"ladders"}).out, Not(HasSubstr("cup")));
  EXPECT_THAT(Arena({"ladders", "--all"}).out,
              HasSubstr("cup: final standings"));
}

TEST_F(Contest, AConnectedBotsAccountStaysInTheExport) {
  RunToEnd(As(tokens_.at("Grey"), {"play", "pond", "--name", "remote"}));
  Submit(kWinner);
  Admin({"close", "pond", "--wait"});
  EXPECT_THAT(
      RowsOf(Admin({"export", "pond"}).out),
      ElementsAre(StartsWith("1,ann,mine,"), StartsWith(",Grey,remote,")));
}

TEST_F(Contest, SaysWhyItIsStuckWhereverAnOrganiserLooks) {
  const std::string idle =
      absl::StrCat("house_matches = 0\nworkers.cores = 0\n", kUploadLadders);
  StartServer(idle);
  Enter("Blue", "blue", kWinner);
  Admin({"close", "cup"});
  const std::string cause =
      "it waits for an upload of blue, but no worker is running";
  Await("the word",
        [&] { return absl::StrContains(Arena({"ladders"}).out, cause); });
  EXPECT_THAT(Arena({"leaderboard", "cup"}).out, HasSubstr(cause));
  EXPECT_THAT(Admin({"close", "cup"}).out, HasSubstr(cause));
  const std::string site = server().AwaitErr("serving ");
  const std::string token(
      absl::StripAsciiWhitespace(Slurp(PathOf("arena.db.admin-token"))));
  EXPECT_THAT(RunToEnd({{"curl", "-s", "-H", "Authorization: Bearer " + token,
                         site + "metrics"}})
                  .out,
              HasSubstr("arena_ladder_stuck{cause=\"" + cause +
                        "\",ladder=\"cup\"} 1"));
}

}  // namespace
}  // namespace botarena::test
