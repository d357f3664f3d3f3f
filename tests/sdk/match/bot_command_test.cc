#include <gmock/gmock.h>

#include <filesystem>

#include "sdk/match/child_bot.h"
#include "tests/support/wordy_frogger.h"

namespace botarena {
namespace {

using test::ErrorOf;
using test::Must;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

absl::StatusOr<BotCommand> Parse(const std::string& spec) {
  return ParseBotCommand(test::WordyFrogger(), spec);
}

TEST(BotCommand, SplitsWordsAsAShellDoesWithoutExpanding) {
  EXPECT_THAT(
      Must(Parse(R"(  sh a\ b 'c "d\' "e \"f\" \g \\"h '' $HOME *.c a:b )"))
          .words,
      ElementsAre("sh", "a b", R"(c "d\)", R"(e "f" \g \h)", "", "$HOME", "*.c",
                  "a:b"));
  EXPECT_THAT(Must(Parse("sh\t\\\n a\\\nb\r\n")).words,
              ElementsAre("sh", "ab"));
}

TEST(BotCommand, TakesAProtocolOfTheGame) {
  EXPECT_EQ(Must(Parse("sh")).protocol, "json");
  EXPECT_EQ(Must(Parse("json:sh")).protocol, "json");
  const BotCommand command = Must(Parse(" Words: /bin/sh -c x"));
  EXPECT_EQ(command.protocol, "words");
  EXPECT_THAT(command.words, ElementsAre("/bin/sh", "-c", "x"));
  EXPECT_EQ(ErrorOf(Parse("wrods:sh")),
            "unknown protocol \"wrods\"; choose from json, words");
}

TEST(BotCommand, NamesTheGameThatAProtocolBelongsTo) {
  for (const Game* game : AllGames()) {
    for (const TextProtocol& protocol : game->facts().protocols) {
      EXPECT_THAT(ErrorOf(Parse(protocol.name + ":sh")),
                  HasSubstr(protocol.name + " is a protocol of "));
    }
  }
  EXPECT_EQ(ErrorOf(ParseBotCommand(*Must(FindGame("frogger")), "words:sh")),
            "unknown protocol \"words\"; choose from json");
}

TEST(BotCommand, RefusesAMalformedCommand) {
  EXPECT_EQ(ErrorOf(Parse("")), "the bot's command is empty");
  EXPECT_EQ(ErrorOf(Parse("words:  ")), "the bot's command is empty");
  EXPECT_EQ(ErrorOf(Parse("sh 'a b")), "a quote is never closed: 'a b");
  EXPECT_EQ(ErrorOf(Parse("sh \"a\\\"")), "a quote is never closed: \"a\\\"");
  EXPECT_EQ(ErrorOf(Parse("sh a\\")), "the command ends in a backslash");
}

TEST(BotCommand, SaysWhyAProgramCannotRun) {
  const test::TemporaryFolder folder;
  const auto script = [&](const std::string& content) {
    const std::string path = folder.Write("script", content);
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    return ErrorOf(Parse(path));
  };
  EXPECT_EQ(ErrorOf(Parse("no-such-bot x")),
            "cannot run \"no-such-bot\": it is not in PATH");
  EXPECT_THAT(ErrorOf(Parse("''")), HasSubstr("not in PATH"));
  EXPECT_THAT(ErrorOf(Parse("./no-such-bot")), HasSubstr("no such file"));
  EXPECT_THAT(ErrorOf(Parse("DEPTH=3 sh")), HasSubstr("with env"));
  EXPECT_THAT(ErrorOf(Parse(folder.path())), HasSubstr("a folder"));
  EXPECT_THAT(ErrorOf(Parse(folder.Write("bot.py", "pass\n"))),
              HasSubstr("chmod +x"));
  EXPECT_THAT(script("echo\n"), HasSubstr("does not begin with #!"));
  EXPECT_THAT(script("#!/bin/sh\r\n"), HasSubstr("CRLF"));
  EXPECT_THAT(script("#!/no/python -u\n"),
              HasSubstr("\"/no/python\" is missing"));
  EXPECT_EQ(script("#! /bin/sh -e\n"), "OK");
}

}  // namespace
}  // namespace botarena
