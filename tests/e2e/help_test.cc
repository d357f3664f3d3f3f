// Walks every command of both programs, as their --help lists them.
#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "sdk/base/version.h"
#include "tests/e2e/installation.h"

namespace botarena::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

// The lines under `heading`, but those that continue another.
Words Section(const std::string& help, const std::string& heading) {
  Words lines;
  bool inside = false;
  for (const absl::string_view line : absl::StrSplit(help, '\n')) {
    if (!absl::StartsWith(line, "  ")) {
      inside = line == heading;
    } else if (inside && line[2] != ' ') {
      lines.emplace_back(line.substr(2));
    }
  }
  return lines;
}

Words NamesUnder(const std::string& help, const std::string& heading) {
  Words names = Section(help, heading);
  for (std::string& name : names) {
    name = absl::StrReplaceAll(name.substr(0, name.find(' ')), {{"-h,", ""}});
  }
  return names;
}

class EveryCommand : public ::testing::Test {
 protected:
  struct Command {
    // Such as "arena admin token".
    std::string name;
    std::string help;
    std::string example;
  };

  void SetUp() override {
    arena_.StartServer();
    // The files that examples name.
    arena_.folder().Write("bot.py", "print()");
    arena_.folder().Write("moves.txt", "");
    Shell("arena new game python tron");
    Walk("arena");
    Walk("arena-server");
    ASSERT_GE(commands_.size(), 28);
  }

  // In the server's folder.
  Exit Shell(const std::string& line) const {
    Invocation invocation = arena_.Invoke("arena", {});
    invocation.words = {"sh", "-c", R"(cd "$0" && PATH=${1%/*}:$PATH; )" + line,
                        arena_.folder().path(), ProgramPath("arena")};
    invocation.environment.push_back(
        "ARENA_ADMIN_TOKEN=" + Slurp(arena_.PathOf("arena.db.admin-token")));
    return RunToEnd(invocation);
  }

  void ExpectChoices(const std::string& line, const Words& choices) const {
    const Exit exit = Shell(line);
    EXPECT_NE(exit.status, 0) << line;
    for (const std::string& choice : choices) {
      EXPECT_THAT(exit.err, AllOf(HasSubstr("choose from"), HasSubstr(choice)))
          << line;
    }
  }

  std::vector<Command> commands_;

 private:
  void Walk(const std::string& name) {
    const Exit exit = Shell(name + " --help");
    ASSERT_EQ(exit.status, 0) << name;
    commands_.push_back(
        {name, exit.out, absl::StrJoin(Section(exit.out, "Example:"), "\n")});
    for (const std::string& inner : NamesUnder(exit.out, "Subcommands:")) {
      Walk(name + " " + inner);
    }
  }

  Installation arena_;
};

TEST_F(EveryCommand, HasAnExampleThatUsesItsOwnFlags) {
  for (const auto& [name, help, example] : commands_) {
    EXPECT_THAT(example, HasSubstr(name));
    if (absl::StrContains(help, "Subcommands:")) continue;
    for (const absl::string_view word : absl::StrSplit(example, ' ')) {
      if (!absl::StartsWith(word, "--")) continue;
      EXPECT_THAT(NamesUnder(help, "Options:"), ::testing::Contains(word))
          << name;
    }
  }
  for (const std::string program : {"arena", "arena-server"}) {
    EXPECT_EQ(Shell(program + " --version").out, absl::StrCat(Version(), "\n"));
  }
}

TEST_F(EveryCommand, AnswersAMistypedFlagOrCommandWithTheValidOnes) {
  for (const auto& [name, help, example] : commands_) {
    ExpectChoices(name + " --hlep", NamesUnder(help, "Options:"));
    if (const Words inner = NamesUnder(help, "Subcommands:"); !inner.empty()) {
      ExpectChoices(name + " wrok", inner);
    }
  }
}

TEST_F(EveryCommand, AnswersAMistypedGameLadderOrOptionWithTheValidOnes) {
  const Words games = {"frogger", "meanmax", "cluclu"};
  for (const auto& [name, help, example] : commands_) {
    const Words positionals = NamesUnder(help, "Positionals:");
    if (std::ranges::count(positionals, "GAME") > 0 ||
        std::ranges::count(positionals, "LADDER") > 0) {
      ExpectChoices(absl::StrReplaceAll(example, {{" frogger", " froger"},
                                                  {" meanmax", " menmax"}}),
                    games);
    }
    if (absl::StrContains(help, "\n  --ladder ")) {
      const bool needs_more = absl::StrContains(help, " REQUIRED");
      ExpectChoices((needs_more ? example : name) + " --ladder froger", games);
    }
    if (absl::StrContains(help, "\n  --set ")) {
      const bool plays = absl::StrContains(help, "\n  --practice");
      ExpectChoices(example + (plays ? " --practice" : "") + " --set lenght=99",
                    absl::StrContains(example, "./tron") ? Words{"size"}
                    : absl::StrContains(example, " meanmax")
                        ? Words{"league"}
                        : Words{"length", "sight"});
    }
  }
}

}  // namespace
}  // namespace botarena::test
