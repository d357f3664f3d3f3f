// An upload in each language beyond C, C++ and Python.
#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "server/worker/tool_finder.h"
#include "tests/server/worker/builds_fixture.h"

namespace botarena::test {
namespace {

using ::testing::HasSubstr;

TEST_F(Builds, Java) {
  ExpectToSolveLeapfrog("Bot.java", R"java(
class Player {
  public static void main(String[] arguments) {
    var input = new java.util.Scanner(System.in);
    input.nextLine();
    System.out.println("{\"ready\": true}");
    for (int stone : new int[] {1, 3, 2}) {
      input.nextLine();
      System.out.println("{\"leapfrog\": {\"stone\": " + stone + "}}");
    }
  }
})java");
}

TEST_F(Builds, JavaScript) {
  ExpectToSolveLeapfrog("bot.js", R"js(
const answers = [{ready: true}, ...[1, 3, 2].map(stone => ({leapfrog: {stone}}))];
require("readline").createInterface({input: process.stdin})
    .on("line", () => console.log(JSON.stringify(answers.shift())));)js");
}

TEST_F(Builds, RustFromAToolchain) {
  const Exit sysroot = RunToEnd({{"rustc", "--print", "sysroot"}});
  ASSERT_EQ(sysroot.status, 0) << sysroot.err;
  options_.toolchains.emplace_back(absl::StripAsciiWhitespace(sysroot.out));
  ExpectToSolveLeapfrog("bot.rs", R"rust(
fn main() {
    let mut lines = std::io::stdin().lines();
    lines.next();
    println!("{{\"ready\": true}}");
    for stone in [1, 3, 2] {
        lines.next();
        println!("{{\"leapfrog\": {{\"stone\": {stone}}}}}");
    }
})rust");
}

// A main file in Rust that plays `plan`.
File RustPlayer(const std::string& head, const std::string& plan) {
  return {head + absl::StrReplaceAll(R"rust(
fn main() {
    let mut lines = std::io::stdin().lines();
    lines.next();
    println!("{{}}");
    for stone in PLAN {
        lines.next();
        println!("{{\"leapfrog\": {{\"stone\": {}}}}}", stone);
    }
})rust",
                                     {{"PLAN", plan}})};
}

TEST_F(Builds, RustAsCargoSays) {
  ExpectToSolveLeapfrog(
      {{"Cargo.toml",
        {"[package]\nname = 'pond'\nversion = '0.1.0'\nedition = '2021'"}},
       {"Cargo.lock", {"version = 99"}},
       {"src/lib.rs", {"pub const STONES: [i32; 3] = [1, 3, 2];"}},
       {"src/bin/bundle.rs", {"fn main() {}"}},
       {"src/main.rs", RustPlayer("", "pond::STONES")}});
}

TEST_F(Builds, RustWithCodinGamesCrates) {
  ExpectToSolveLeapfrog(
      {{"bot.rs", RustPlayer("use itertools::Itertools;",
                             "[1, 1, 3, 2].iter().dedup().take(3 + "
                             "rand::random::<bool>() as usize)")}});
}

TEST_F(Builds, GoAsAModuleOrAmongOtherPrograms) {
  const std::string player = R"go(
import ("bufio"; "fmt"; "os")
func main() {
	input := bufio.NewScanner(os.Stdin)
	input.Scan()
	fmt.Println("{}")
	for _, stone := range Stones {
		input.Scan()
		fmt.Printf("{\"leapfrog\": {\"stone\": %d}}\n", stone)
	}
})go";
  const std::string stones = "\nvar Stones = []int{1, 3, 2}";
  ExpectToSolveLeapfrog(
      {{"go.mod", {"module example.org/pond\ngo 1.99.1\ntoolchain go1.99.1\n"}},
       {"plan/plan.go", {"package plan" + stones}},
       {"cmd/frog/frog.go",
        {"package main\nimport . \"example.org/pond/plan\"" + player}}});
  ExpectToSolveLeapfrog({{"main.go", {"package main" + player}},
                         {"plan.go", {"package main" + stones}},
                         {"wood.go", {"package main\nfunc main() {}"}}});
}

Files CSharpProject() {
  return {{"Frog/Plan.cs",
           {"static class Plan { public const string Stones = \"132\"; }"}},
          {"Frog/Program.cs", {R"cs(using System;
class Player {
  static void Main() {
    Console.ReadLine();
    Console.WriteLine("{}");
    foreach (char stone in Plan.Stones) {
      Console.ReadLine();
      Console.WriteLine("{\"leapfrog\": {\"stone\": " + stone + "}}");
    }
  }
})cs"}},
          {"Frog.Tests/PlanTests.cs", {"using Xunit;"}},
          {"Merger/Merger.cs", {"class Merger { static void Main() {} }"}}};
}

TEST_F(Builds, CSharpWithMonoWhereThereIsNoDotnet) {
  config_.languages = server::FitToWorkers(
      config_.languages, {std::make_shared<server::Toolbox>(
                             std::vector<std::string>{"mcs", "mono"})});
  ExpectToSolveLeapfrog(CSharpProject());
}

TEST_F(Builds, CSharpWithDotnet) {
  const Exit installed = RunToEnd(
      {{SourcePath("scripts/from-conda.sh"), "dotnet", "dotnet-sdk=8"}});
  if (installed.status == 77) GTEST_SKIP() << installed.err;
  ASSERT_EQ(installed.status, 0) << installed.err;
  options_.toolchains.push_back(
      absl::StrCat(absl::StripAsciiWhitespace(installed.out), "/lib/dotnet"));
  ExpectToSolveLeapfrog(CSharpProject());
}

TEST_F(Builds, Kotlin) {
  ExpectToSolveLeapfrog("Frog.kt", R"kt(
fun main(arguments: Array<String>) {
    readLine()
    println("{}")
    for (stone in listOf(1, 3, 2)) {
        readLine()
        println("{\"leapfrog\": {\"stone\": $stone}}")
    }
})kt");
}

TEST_F(Builds, TypeScriptFailsOnlyForItsSyntax) {
  ExpectToSolveLeapfrog(
      {{"package.json", {R"({"type": "module"})"}},
       {"webpack.config.js", {}},
       {"src/plan.ts", {"export const STONES: number[] = [1, 3, 2];"}},
       {"src/frog.ts", {R"ts(import { STONES } from "./plan";
readline();
console.log("{}");
for (const stone of STONES) {
  readline();
  console.log(JSON.stringify({ leapfrog: { stone } }));
})ts"}}});
  EXPECT_THAT(FailureOf(Upload({{"bot.ts", {"let x: = ;"}}})),
              HasSubstr("bot.ts(1,8): error"));
}

TEST_F(Builds, JavaScriptThatWasWrittenForABundler) {
  ExpectToSolveLeapfrog({{"dist/index.js", {}},
                         {"src/plan.js",
                          {"export default [{}, ...[1, 3, 2].map((stone) => ({ "
                           "leapfrog: { stone } }))];"}},
                         {"src/index.js", {R"js(import answers from './plan';
for (const answer of answers) readline(), print(JSON.stringify(answer));)js"}}});
}

TEST_F(Builds, PythonWithNumPyAndPyPy) {
  const std::string moves = R"py(
input()
print("{}")
for stone in PLAN:
    input()
    print('{"leapfrog": {"stone": %d}}' % stone))py";
  ExpectToSolveLeapfrog(
      "bot.py",
      "import numpy\nPLAN = numpy.ones(3) @ numpy.diag([1, 3, 2])" + moves);
  ExpectToSolveLeapfrog(
      {{"bot.toml", {"language = 'PyPy'"}},
       {"bot.py", {"import __pypy__\nPLAN = 1, 3, 2" + moves}}});
}

TEST_F(Builds, ABotHasCodinGamesMemory) {
  ExpectToSolveLeapfrog("bot.py", R"py(
import time
table = b"x" * (700 << 20)
time.sleep(0.1)
for answer in "{}", *('{"leapfrog": {"stone": %d}}' % stone for stone in (1, 3, 2)):
    input()
    print(answer))py");
}

TEST(Languages, AreListedWithTheLibrariesOfAllTheirWorkers) {
  const auto listed = [](const server::Toolboxes& toolboxes) {
    std::string text;
    for (const v1::Language& language :
         server::InstalledLanguages(server::BuiltinLanguages(768), toolboxes)) {
      absl::StrAppend(&text, " ", language.name());
      for (const std::string& name : language.libraries())
        absl::StrAppend(&text, "+", name);
    }
    return text;
  };
  const auto host = server::ToolFinder({}).Current();
  const auto bare = std::make_shared<server::Toolbox>(std::vector<std::string>{
      "/usr/bin/python3", "/usr/bin/mono", "/usr/bin/mcs"});
  EXPECT_THAT(listed({host}),
              ::testing::ContainsRegex(
                  "python\\+numpy.* rust.*itertools.*rand\\+regex"));
  EXPECT_EQ(listed({bare}), " python c#");
  EXPECT_THAT(listed({host, bare}), HasSubstr(" python pypy"));
}

}  // namespace
}  // namespace botarena::test
