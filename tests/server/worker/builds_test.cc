// Uploads as projects, and builds that fail.
#include <filesystem>

#include "tests/server/worker/builds_fixture.h"

namespace botarena::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;

TEST_F(Builds, CThatNeverFlushes) {
  ExpectToSolveLeapfrog("bot.c", R"c(
#include <stdio.h>
int main(void) {
  char line[999];
  fgets(line, sizeof line, stdin);
  puts("{\"ready\": true}");
  for (const char* stone = "132"; fgets(line, sizeof line, stdin); ++stone)
    printf("{\"leapfrog\": {\"stone\": %c}}\n", *stone);
})c");
}

// A main file in C or C++ that plays whatever Plan() gives.
File PlayerAfter(const std::string& head) {
  return {head + R"c(
#include <stdio.h>
int
main (void) {
  char line[999];
  fgets(line, sizeof line, stdin);
  puts("{}");
  for (const char* stone = Plan(); fgets(line, sizeof line, stdin); ++stone)
    printf("{\"leapfrog\": {\"stone\": %c}}\n", *stone);
})c"};
}

// The same in Python, for PLAN.
File ScriptAfter(const std::string& head) {
  return {head + R"py(
input()
print("{}")
for stone in PLAN:
    input()
    print('{"leapfrog": {"stone": %s}}' % stone)
input())py"};
}

TEST_F(Builds, AProjectAsItsBuildFileSays) {
  const Files sources = {{"src/frog.c", PlayerAfter("#define Plan() PLAN")},
                         {"check.c", {"int main(void) {}"}}};
  for (Files project :
       std::vector<Files>{{{"CMakeLists.txt", {R"(project(p C)
                add_compile_definitions(PLAN="132")
                add_executable(frog src/frog.c)
                add_executable(unit_tests check.c))"}}},
                          {{"Makefile",
                            {"all:\n\tmkdir -p out; cc -DPLAN='\"132\"' -o "
                             "out/frog src/frog.c; cc -o test check.c\n"}},
                           {"out/stale", {"#!/bin/sh", true}}}}) {
    project.insert(sources.begin(), sources.end());
    ExpectToSolveLeapfrog(project);
  }
}

TEST_F(Builds, AProjectWhoseBuildFileFailsFromItsSources) {
  ExpectToSolveLeapfrog({{"Makefile", {"all:\n\tcl.exe a.c\n"}},
                         {"a.c", PlayerAfter("#define Plan() \"132\"")}});
}

TEST_F(Builds, OnlyWhatTheMainFileNeeds) {
  const std::string plan = "const char* Plan(void) { return \"132\"; }";
  Files files = {
      {"main.c", PlayerAfter("#include \"plan.h\"\n#include \"taken in.c\"")},
      {"taken in.c", {"int taken_in = 1;"}},
      {"lib/plan.h", {"const char* Plan(void);"}},
      {"lib/plan.c", {plan}},
      {"a_old_plan.c", {"const char* Plan(void) { return \"2\"; }"}},
      {"notes.c", {"try this next"}},
      {"tests/plan_test.c", {"int main(void) {}"}}};
  ExpectToSolveLeapfrog(files);
  EXPECT_THAT(
      Build(Upload(files)).log(),
      AllOf(HasSubstr("notes.c is left out"), HasSubstr("arena:   plan.c\n")));
}

TEST_F(Builds, AFailureFirstSaysHowItWasBuilt) {
  EXPECT_THAT(
      FailureOf(Upload(
          {{"a.c", {"int main(void) {}"}}, {"b.c", {"int main(void) {}"}}})),
      AllOf(::testing::StartsWith("arena: this was built as c, with: gcc"),
            HasSubstr("bot.toml"), HasSubstr("multiple definition")));
}

TEST_F(Builds, PythonAsItsAuthorLaidItOut) {
  const File plan = {"PLAN = '132'"};
  for (const Files& files : std::vector<Files>{
           {{"v2/frog/__init__.py", {}},
            {"v2/frog/__main__.py", ScriptAfter("from frog.plan import PLAN")},
            {"v2/frog/plan.py", plan}},
           {{"setup.py", {}},
            {"src/frog/__init__.py", {}},
            {"src/frog/plan.py", plan},
            {"src/frog/ai/__init__.py", {}},
            {"src/frog/ai/bot.py", ScriptAfter("from ..plan import PLAN")}},
           {{"API.py", plan},
            {"walker.py", ScriptAfter("from API import PLAN")},
            {"test_walker.py", {"import walker"}}},
           {{"bot.py", ScriptAfter("PLAN = '132'")},
            {"notes.py", {"no program"}}}}) {
    ExpectToSolveLeapfrog(files);
  }
}

TEST_F(Builds, JavaInMavensLayout) {
  ExpectToSolveLeapfrog(
      {{"pom.xml", {}},
       {"src/main/resources/plan.txt", {"132"}},
       {"src/test/java/pond/FrogTest.java", {"import org.junit.Test;"}},
       {"src/main/java/pond/Plan.java", {"package pond; class Plan {}"}},
       {"src/main/java/pond/Frog.java", {R"java(package pond;
class Frog {
  public static void main(String[] arguments) throws Exception {
    var input = new java.util.Scanner(System.in);
    input.nextLine();
    System.out.println("{}");
    for (byte stone : Plan.class.getResourceAsStream("/plan.txt").readAllBytes()) {
      input.nextLine();
      System.out.println("{\"leapfrog\": {\"stone\": " + (char) stone + "}}");
    }
  }
})java"}}});
}

TEST_F(Builds, JavaScriptWithCodinGamesFunctions) {
  ExpectToSolveLeapfrog("bot.js", R"js(
readline();
print("{}");
for (const stone of [1, 3, 2]) {
  printErr(JSON.parse(readline()).number);
  print(JSON.stringify({ leapfrog: { stone } }));
}
readline();)js");
}

TEST_F(Builds, ProjectsAsPeopleHaveSentThem) {
  const auto folder = OutsideCases("uploads");
  if (!folder) GTEST_SKIP() << kNoOutsideCases;
  for (const fs::directory_entry& project : fs::directory_iterator(*folder)) {
    SCOPED_TRACE(project.path());
    if (project.is_directory())
      ExpectToSolveLeapfrog(Must(ReadFolder(project)), ">>>_<<<");
  }
}

TEST_F(Builds, PythonWithTheSdk) {
  ExpectToSolveLeapfrog("bot.py", R"py(
from botarena import run_bot
from botarena.leapfrog import Move
stones = [2, 3, 1]
run_bot("leapfrog", lambda start, frame: Move(stone=stones.pop())))py");
}

TEST_F(Builds, ABotWritesBesideItselfAsANamedUserAndLeavesNothing) {
  const Level level = Must(LevelFromText("leapfrog", ">_<"));
  Program program = Upload({{"data/notes.txt", {"old"}},
                            {"weights", {std::string(size_t{3} << 20, 'w')}},
                            {"bot.py", ScriptAfter(R"py(
import getpass, os, pwd
assert getpass.getuser() == pwd.getpwuid(os.getuid()).pw_name == "bot"
with open("data/notes.txt", "r+") as notes:
    assert notes.read() == "old"
    notes.write("new")
open(os.path.dirname(__file__) + "/bot.log", "x").write("x" * 500_000)
PLAN = '132')py")}});
  program.files = Must(UnpackFiles(Build(program).artifact()));
  // What it was sent with does not count.
  config_.match_allowance.set_disk_mb(1);
  for (int match = 0; match < 2; ++match) ExpectSolved(Play(program, level));
}

TEST_F(Builds, TheReadmesBotPlaysAsItDoesWithTheWholeSdk) {
  const Level level = SeededLevel("frogger", 1);
  const std::string hopper = BotProgram("hopper");
  const PlayedMatch local = PlayLocally(
      {.level = level,
       .seats = {{"local", ChildBots(*level.game, {.words = {hopper}})}}});
  const PlayedMatch upload =
      BuildAndPlay({{"hopper.cc", {Slurp(hopper + ".cc")}}}, level);
  const v1::SeatResult& seat = upload.record.seats(0).result();
  EXPECT_EQ(seat.outcome(), v1::OUTCOME_FINISHED) << seat.reason();
  EXPECT_GT(seat.score(), 0);
  EXPECT_EQ(seat.score(), local.record.seats(0).result().score());
}

TEST_F(Builds, TheKitHasTheRulesButNoSolverAndNoGrpc) {
  Program upload = BuildThat("");
  // `Players::solver` is a mere lookup, which -Og does not inline.
  upload.recipe.set_build(R"sh(
    { find /kit/include /kit/lib; nm -C --defined-only /kit/lib/*; } |
      grep -v Players::solver >/tmp/all
    for word in meanmax/rules.h frogger::Run:: /players solver ThePlayers grpc; do
      if grep -q "$word" /tmp/all; then echo "$word"; fi
    done)sh");
  EXPECT_EQ(Build(upload).log(), "meanmax/rules.h\nfrogger::Run::\n");
}

TEST_F(Builds, AFailureShowsTheCompilersWords) {
  EXPECT_THAT(FailureOf(Upload({{"bot.c", {"int main() { return x; }"}}})),
              AllOf(HasSubstr("bot.c:1:21: error"),
                    HasSubstr("arena: the build exited with status 1")));
}

TEST_F(Builds, ALinkOrAnEnormousFileIsNotKept) {
  const TemporaryFolder host;
  EXPECT_THAT(FailureOf(BuildThat("os.symlink('" + host.Write("planted", "") +
                                  "', 'loot')")),
              HasSubstr("loot is a link"));
  EXPECT_THAT(FailureOf(BuildThat("open('holes', 'w').truncate(1 << 40)")),
              HasSubstr("larger than the limit of 128 MiB"));
}

TEST_F(Builds, WhatCouldNeverRunFailsAtOnceAndTellsNothingOfTheHost) {
  const TemporaryFolder host;
  const std::string planted = host.Write("tool", "#!/bin/sh\n");
  fs::permissions(planted, fs::perms::all);
  const auto failure_of = [&](const std::string& run) {
    Program upload = {.files = {{"script", {"#!" + planted + "\n", true}}}};
    upload.recipe.set_run(run);
    return FailureOf(upload);
  };
  EXPECT_THAT(failure_of("cobol9 main.cob"), HasSubstr("is not installed"));
  EXPECT_THAT(failure_of("./bot"), HasSubstr("there is no such file"));
  EXPECT_THAT(failure_of(planted), HasSubstr("there is no such file"));
  EXPECT_THAT(failure_of("/usr/.." + planted), HasSubstr("no such file"));
  EXPECT_THAT(failure_of("./script"), HasSubstr("is missing"));
}

}  // namespace
}  // namespace botarena::test
