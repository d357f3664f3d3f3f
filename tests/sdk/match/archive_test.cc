#include "sdk/process/archive/archive.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <filesystem>
#include <string>

#include "tests/support/fixtures.h"
#include "tests/support/spawn.h"

namespace botarena::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Files Sample() {
  return {{"bot.c", {"int main() {}\r\n"}},
          {"empty", {}},
          {"data/größe 1.bin", {std::string("\0\xff", 2)}},
          {"tools/" + std::string(120, 'x'), {"#!/bin/sh\n", true}}};
}

// What `script` prints, in a folder that holds the sample.
std::string Output(const std::string& script) {
  const TemporaryFolder folder;
  Must(WriteFolder(Sample(), folder.path()));
  const Exit exit = RunToEnd(
      {.words = {"/bin/sh", "-c", "cd \"$0\" && " + script, folder.path()}});
  EXPECT_EQ(exit.status, 0) << exit.err;
  return exit.out;
}

// A zip archive of one file, whose name nothing has checked.
std::string ZipNamed(const std::string& name) {
  const std::string stand_in(name.size(), 'Q');
  std::string bytes = Must(ZipFiles({{stand_in, {"text"}}}));
  for (size_t at = 0; (at = bytes.find(stand_in)) != std::string::npos;) {
    bytes.replace(at, name.size(), name);
  }
  return bytes;
}

TEST(Archive, GivesBackWhatWasPacked) {
  EXPECT_EQ(Must(UnpackFiles(Must(PackFiles(Sample())))), Sample());
  EXPECT_EQ(Must(UnpackFiles(Must(ZipFiles(Sample())))), Sample());
  EXPECT_EQ(Must(UnpackFiles(Must(PackFiles({})))), Files());
  const Files latin = {
      {"gr\xf6\xdf"
       "e",
       {"a name that is not UTF-8"}}};
  EXPECT_EQ(Must(UnpackFiles(Must(PackFiles(latin)))), latin);
}

TEST(Archive, ReadsWhatTarWrites) {
  for (const char* script :
       {"tar c .", "tar cz *", "tar c --format=posix .", "tar cJ ."}) {
    EXPECT_EQ(Must(UnpackFiles(Output(script))), Sample()) << script;
  }
}

TEST(Archive, ReadsBackslashesInAZipAsSlashes) {
  EXPECT_EQ(Must(UnpackFiles(ZipNamed("src\\bot.c"))),
            (Files{{"src/bot.c", {"text"}}}));
}

TEST(Archive, RefusesPathsThatLeaveTheFolder) {
  for (const char* name : {"../bot.c", "a/../../bot.c", "..\\bot.c"}) {
    EXPECT_THAT(ErrorOf(UnpackFiles(ZipNamed(name))), HasSubstr("by \"..\""));
  }
  for (const char* name : {"/tmp/bot.c", "C:\\bot.c", "\\bot.c"}) {
    EXPECT_THAT(ErrorOf(UnpackFiles(ZipNamed(name))), HasSubstr("is absolute"));
  }
  EXPECT_THAT(ErrorOf(UnpackFiles(Output("tar cP \"$PWD/bot.c\""))),
              HasSubstr("is absolute"));
}

TEST(Archive, RefusesAllButPlainFiles) {
  EXPECT_THAT(ErrorOf(UnpackFiles(Output("ln -s bot.c x && tar c x"))),
              HasSubstr("x is a link"));
  EXPECT_THAT(ErrorOf(UnpackFiles(Output("ln bot.c x && tar c bot.c x"))),
              HasSubstr("x is a link"));
  EXPECT_THAT(ErrorOf(UnpackFiles(Output("mkfifo x && tar c x"))),
              HasSubstr("x is a device or pipe"));
}

TEST(Archive, RefusesANameThatMeansTwoThings) {
  EXPECT_EQ(ErrorOf(UnpackFiles(Must(PackFiles({{"a", {}}, {"./a", {}}})))),
            "a is in the archive twice");
  EXPECT_EQ(ErrorOf(UnpackFiles(
                Must(PackFiles({{"a", {}}, {"a.c", {}}, {"a/b", {}}})))),
            "a is both a file and a folder");
}

TEST(Archive, RefusesWhatIsPastALimit) {
  EXPECT_THAT(ErrorOf(UnpackFiles(Output("truncate -s 1T x && tar cS x"))),
              HasSubstr("larger than the limit of 64 MiB"));
  const std::string two = Must(ZipFiles({{"a", {"123"}}, {"b", {"456"}}}));
  EXPECT_EQ(ErrorOf(UnpackFiles(two, {.bytes = 6, .files = 2})), "OK");
  EXPECT_THAT(ErrorOf(UnpackFiles(two, {.bytes = 5})),
              HasSubstr("limit of 5 bytes"));
  EXPECT_THAT(ErrorOf(UnpackFiles(two, {.files = 1})),
              HasSubstr("more files and folders than the limit of 1"));
  std::string deep = "x";
  for (int i = 0; i < 32; ++i) deep += "/x";
  EXPECT_THAT(ErrorOf(UnpackFiles(ZipNamed(deep))), HasSubstr("too deeply"));
  EXPECT_THAT(ErrorOf(UnpackFiles(
                  Output("tar cz --format=posix --pax-option=comment:=$(printf "
                         "%099999d 0) ."))),
              HasSubstr("headers are too large"));
}

TEST(Archive, RefusesWhatIsDamagedOrWrappedTwice) {
  const std::string zip = Must(ZipFiles(Sample()));
  const std::string tar = Must(PackFiles(Sample()));
  for (const std::string& bytes :
       {std::string(), std::string("int main() {}"), std::string("BZh"),
        zip.substr(0, zip.size() / 2), tar.substr(0, tar.size() / 2),
        Output("tar cz . | gzip")}) {
    EXPECT_THAT(ErrorOf(UnpackFiles(bytes)), HasSubstr("or a damaged one"));
  }
}

TEST(Folder, GivesBackWhatWasWritten) {
  const TemporaryFolder folder;
  Must(WriteFolder(Sample(), folder.path() / "new"));
  EXPECT_EQ(Must(ReadFolder(folder.path() / "new/")), Sample());
  const Files kept =
      Must(ReadFolder(folder.path(), {.files = 4}, [](const fs::path& path) {
        return path.filename() == "data" || path.filename() == "tools";
      }));
  EXPECT_THAT(kept, testing::ElementsAre(testing::Key("new/bot.c"),
                                         testing::Key("new/empty")));
  EXPECT_THAT(ErrorOf(ReadFolder(folder.path(), {.bytes = 20})),
              HasSubstr("limit of 20 bytes"));
  EXPECT_THAT(ErrorOf(ReadFolder(folder.path() / "absent")),
              HasSubstr("absent: No such file"));
}

TEST(Folder, NeitherFollowsLinksNorReplacesFiles) {
  const TemporaryFolder folder;
  const TemporaryFolder outside;
  fs::create_directory_symlink(outside.path(), folder.path() / "out");
  EXPECT_THAT(ErrorOf(ReadFolder(folder.path())), HasSubstr("out is a link"));
  EXPECT_THAT(ErrorOf(WriteFolder({{"out/x", {}}}, folder.path())),
              HasSubstr("out is a link"));
  EXPECT_THAT(ErrorOf(WriteFolder({{"../x", {}}}, outside.path() / "in")),
              HasSubstr("by \"..\""));
  EXPECT_FALSE(fs::exists(outside.path() / "x"));

  folder.Write("mine", "old");
  EXPECT_THAT(ErrorOf(WriteFolder({{"mine", {"new"}}}, folder.path())),
              HasSubstr("is there already"));
  ASSERT_EQ(mkfifo((outside.path() / "pipe").c_str(), 0600), 0);
  EXPECT_THAT(ErrorOf(ReadFolder(outside.path())), HasSubstr("device or pipe"));
}

}  // namespace
}  // namespace botarena::test
