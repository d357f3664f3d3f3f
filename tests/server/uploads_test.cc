// From the file that an author sends to the commands that build and run it.
#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "sdk/process/archive/archive.h"
#include "server/api/uploads/contents.h"
#include "server/api/uploads/recipe.h"
#include "server/config/config.h"
#include "tests/support/spawn.h"

namespace botarena::server {
namespace {

using test::ErrorOf;
using test::Must;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

using Names = std::vector<std::string>;

Files Named(const Names& names) {
  Files files;
  for (const std::string& name : names) files[name] = {"text"};
  return files;
}

absl::StatusOr<Files> ReadZipped(const Files& files) {
  return ReadContents("bot.zip", Must(ZipFiles(files)));
}

absl::StatusOr<work::Recipe> RecipeFor(Files files,
                                       const std::string& protocol = "") {
  return MakeRecipe(BuiltinLanguages(768), *Must(FindGame("meanmax")), protocol,
                    files);
}

absl::StatusOr<work::Recipe> RecipeWith(const std::string& manifest,
                                        const Names& names) {
  Files files = Named(names);
  files["bot.toml"] = {manifest};
  return RecipeFor(files);
}

absl::StatusOr<std::vector<Language>> LanguagesOf(const std::string& config) {
  const test::TemporaryFolder folder;
  const auto loaded = LoadConfig({.config = folder.Write("a.toml", config)});
  if (!loaded.ok()) return loaded.status();
  return loaded->languages;
}

TEST(Contents, OneFileKeepsOnlyItsOwnName) {
  for (const char* name : {"bot.py", "../bot.py", "C:\\Users\\me\\bot.py"}) {
    EXPECT_EQ(Must(ReadContents(name, "text")), Named({"bot.py"})) << name;
  }
}

TEST(Contents, WrappingFoldersAndLitterChangeNothing) {
  for (const Names& names : std::vector<Names>{
           {"main.c", "lib/a.c"},
           {"My Bot/main.c", "My Bot/lib/a.c"},
           {"v2/v2/main.c", "v2/v2/lib/a.c"},
           {"bot/main.c", "bot/lib/a.c", "bot/._main.c", ".DS_Store",
            "__MACOSX/bot/._main.c", "__MACOSX/bot/lib/._a.c", "bot/Icon\r"},
           {"bot/main.c", "bot/lib/a.c", "Desktop.ini", "bot/lib/Thumbs.db",
            "bot/main.c:Zone.Identifier", "bot/.git/HEAD"}}) {
    EXPECT_EQ(Must(ReadZipped(Named(names))), Named({"main.c", "lib/a.c"}))
        << names[0];
  }
  EXPECT_EQ(Must(ReadZipped(Named({"a/b/main.c"}))), Named({"main.c"}));
  const Files alike = Named({"src/a.c", "src2/b.c"});
  EXPECT_EQ(Must(ReadContents("BOT.TGZ", Must(PackFiles(alike)))), alike);
}

TEST(Contents, NamesInACodePageAreMendedAndKeptApart) {
  const std::string zip = absl::StrReplaceAll(
      Must(ZipFiles(Named({"bot.py", "caf#1.py", "caf#2.py"}))),
      {{"caf#1", "cafe\xe9"}, {"caf#2", "cafe\xe8"}});
  EXPECT_EQ(Must(ReadContents("bot.zip", zip)),
            Named({"bot.py", "cafe\uFFFD.py", "_cafe\uFFFD.py"}));
}

TEST(Contents, AScriptFromWindowsCanRun) {
  const Files files = Must(ReadZipped(
      {{"run", {"\uFEFF#!/bin/sh\r\necho\r\n"}}, {"data", {"1\r\n"}}}));
  EXPECT_EQ(files.at("run"), (File{"#!/bin/sh\necho\n", true}));
  EXPECT_EQ(files.at("data"), (File{"1\r\n", false}));
}

TEST(Contents, WhatHoldsNoBotIsRefusedByName) {
  EXPECT_EQ(ErrorOf(ReadContents("bot.c", "")), "bot.c: the file is empty");
  EXPECT_THAT(ErrorOf(ReadContents("", "text")), HasSubstr("a file name"));
  EXPECT_THAT(ErrorOf(ReadContents("..", "text")), HasSubstr("its folder"));
  EXPECT_THAT(ErrorOf(ReadContents("bot.zip", "text")),
              HasSubstr("bot.zip: this is no zip or tar archive"));
  EXPECT_EQ(ErrorOf(ReadZipped(Named({"a/.DS_Store"}))),
            "bot.zip holds no files");
}

TEST(Recipe, TheLanguageIsToldFromTheFileNames) {
  const std::vector<std::pair<Names, std::string>> cases = {
      {{"x.c", "x.h", "README.md"}, "c"},
      {{"x.cpp"}, "c++"},
      {{"main.c", "search.cc"}, "c++"},
      {{"X.PY"}, "python"},
      {{"Player.java"}, "java"},
      {{"x.mjs", "node_modules/a/main.py"}, "javascript"},
      {{"Cargo.toml", "src/main.rs"}, "rust"},
      {{"bot.cc", "tune.py"}, "c++"},
      {{"x.py", "tools/y.c", ".vscode/main.js"}, "python"}};
  for (const auto& [names, language] : cases) {
    EXPECT_EQ(Must(RecipeFor(Named(names))).language(), language) << names[0];
  }
}

TEST(Recipe, TheMainFileIsToldByItsTextNameAndDepth) {
  const std::vector<std::pair<Names, std::string>> cases = {
      {{"x.py", "lib/y.py"}, "x.py"},
      {{"a.py", "MyBot.py", "z.py"}, "MyBot.py"},
      {{"bot.py", "main.py"}, "main.py"},
      {{"bot.py", "old/main.py"}, "bot.py"},
      {{"setup.py", "src/main.py"}, "src/main.py"},
      {{"Bot.PY"}, "Bot.py"}};
  for (const auto& [names, main] : cases) {
    EXPECT_EQ(Must(RecipeFor(Named(names))).run(),
              "/usr/bin/python3 './" + main + "'");
  }
  EXPECT_THAT(
      Must(RecipeFor({{"bot.rs", {"fn play()"}}, {"x.rs", {"fn main()"}}}))
          .build(),
      HasSubstr("'./x.rs'"));
}

TEST(Recipe, WhatIsDoubtfulIsRefusedWithTheWayOut) {
  EXPECT_THAT(ErrorOf(RecipeFor(Named({"a.py", "b.c"}))),
              HasSubstr("in c or in python; say so in bot.toml"));
  EXPECT_THAT(ErrorOf(RecipeFor(Named({"a.py", "b.py"}))),
              HasSubstr("starts in a.py or in b.py; call that file main.py"));
  EXPECT_THAT(ErrorOf(RecipeFor(Named({"bot.zig"}))),
              HasSubstr("no file ends in .c .cc"));
  EXPECT_EQ(ErrorOf(RecipeFor({{"bot.c", {"\xff\xfei"}}})),
            "bot.c is UTF-16; save it as UTF-8");
}

TEST(Recipe, SourcesLoseWhatStopsACompiler) {
  Files files = {{"Main.JAVA", {"\uFEFFclass"}}, {"A.TXT", {"\uFEFF"}}};
  Must(MakeRecipe(BuiltinLanguages(768), *Must(FindGame("maze")), "", files));
  EXPECT_EQ(files, (Files{{"Main.java", {"class"}}, {"A.TXT", {"\uFEFF"}}}));
}

TEST(Recipe, AFilesNameIsOneWordToTheShell) {
  const std::string build =
      Must(RecipeWith("build = \"printf '<%s>' {sources}\"",
                      {"$(echo x) *.c", "-o.c", "it's {main}.c"}))
          .build();
  EXPECT_EQ(test::RunToEnd({{"/bin/sh", "-c", build}}).out,
            "<./$(echo x) *.c><./-o.c><./it's {main}.c>");
}

TEST(Recipe, TheProgramIsNotNamedAfterAFolder) {
  EXPECT_EQ(Must(RecipeFor(Named({"main.c"}))).run(), "./bot");
  EXPECT_EQ(Must(RecipeFor(Named({"main.c", "bot/a.c"}))).run(), "./bot.bin");
}

TEST(Manifest, ChangesOnlyWhatItGives) {
  const work::Recipe made = Must(RecipeWith("build = 'make'", {"a.c"}));
  EXPECT_THAT((Names{made.language(), made.build(), made.run()}),
              ElementsAre("c", "make", "./bot"));
  EXPECT_THAT(
      Must(RecipeWith("main = './b.py'", {"a.py", "b.py", "c.c"})).run(),
      HasSubstr("'./b.py'"));
  EXPECT_EQ(Must(RecipeWith("language = 'C++'", {"a.c"})).language(), "c++");
  const work::Recipe other = Must(RecipeWith("run = 'perl a.pl'", {"a.pl"}));
  EXPECT_THAT((Names{other.language(), other.build(), other.run()}),
              ElementsAre("other", "", "perl a.pl"));
}

TEST(Manifest, ReadsAsEditorsSaveItAndTheFlagOverridesIt) {
  Files files = Named({"a.c"});
  EXPECT_EQ(Must(RecipeFor(files)).protocol(), "json");
  files["Bot.TOML"] = {"\uFEFF# mine\r\n\r\n Protocol = \" CodinGame \" \r\n"};
  EXPECT_EQ(Must(RecipeFor(files)).protocol(), "codingame");
  EXPECT_EQ(Must(RecipeFor(files, "JSON")).protocol(), "json");
}

TEST(Manifest, AMistakeIsRefusedWithItsCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"\nrun = ./bot", "line 2"},
      {"bulid = 'make'", "bulid"},
      {"run = ['./bot']", "text in quotes"},
      {"run = ' '", "run is empty"},
      {"run = 'a \"b'", "a quote is never closed"},
      {"main = 'b.c'", "there is no file \"b.c\""},
      {"main = '../a.c'", "leaves its folder"},
      {"language = 'cobol'", "python"},
      {"protocol = 'mms'", "codingame"},
      {"version = 2", "only version 1"},
      {"#" + std::string(9000, '.'), "larger than the limit"}};
  for (const auto& [manifest, cause] : cases) {
    EXPECT_THAT(ErrorOf(RecipeWith(manifest, {"a.c"})),
                AllOf(HasSubstr("bot.toml: "), HasSubstr(cause)));
  }
}

TEST(Manifest, IsNeverPassedOverInSilence) {
  for (const char* stray : {"bot.toml.txt", "src/bot.toml"}) {
    EXPECT_THAT(ErrorOf(RecipeFor(Named({"README", "src/a.c", stray}))),
                AllOf(HasSubstr(stray), HasSubstr("at the top")));
  }
  EXPECT_EQ(ErrorOf(RecipeWith("", {"a.c", "old/bot.toml"})), "OK");
  EXPECT_THAT(ErrorOf(RecipeWith("", {"a.c", "BOT.toml"})), HasSubstr("twice"));
}

TEST(Languages, AConfigAddsOneAndChangesPartOfAnother) {
  const std::vector<Language> languages = Must(LanguagesOf(R"(
[[language]]
name = "Perl"
extensions = ["PL"]
run = "perl {main}"
[[language]]
name = "python"
run = "pypy3 {main}")"));
  const auto recipe_for = [&](Files files) {
    return Must(MakeRecipe(languages, *Must(FindGame("maze")), "", files));
  };
  EXPECT_EQ(recipe_for(Named({"a.pl"})).language(), "perl");
  EXPECT_EQ(recipe_for(Named({"a.pl"})).run(), "perl './a.pl'");
  EXPECT_EQ(recipe_for(Named({"a.py"})).run(), "pypy3 './a.py'");
  EXPECT_THAT(recipe_for(Named({"a.py"})).build(), HasSubstr("compileall"));
}

TEST(Languages, AMistakeIsRefusedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"name = 'zig'\nrun = './bot'", "line 1: a language needs"},
      {"name = 'c'\nextensions = ['*.c']", "line 3: an extension is written"},
      {"name = 'c'\n[[language]]\nname = 'C'", "line 4: a second language"}};
  for (const auto& [section, cause] : cases) {
    EXPECT_THAT(ErrorOf(LanguagesOf("[[language]]\n" + section)),
                HasSubstr(cause));
  }
}

}  // namespace
}  // namespace botarena::server
