#include "server/web/fields.h"

#include <gmock/gmock.h>

#include "botarena/v1/queries.pb.h"
#include "server/web/maze_body.h"
#include "server/web/messages.h"
#include "tests/support/fixtures.h"

namespace botarena::server {
namespace {

using test::ErrorOf;
using test::Must;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

absl::StatusOr<Fields> Read(const std::string& body) {
  return ReadFields(body,
                    EncodingOf(body, "application/x-www-form-urlencoded"));
}

TEST(Fields, EveryEncodingReadsAlikeHoweverItWasSaved) {
  for (const char* body : {
           "token=T1&cmd=left",
           "\uFEFFToken=T%31&&CMD=+left+&cmd=left&\r\n",
           "token: T1\ncmd: left",
           "\uFEFF\r\n Token :T1 \r\n\r\nCMD:\tleft\r\n",
           "token: T1\rcmd: left\r",
           R"({"token": "T1", "cmd": "left"})",
           "\uFEFF {\r\n\"Token\": \" T1\", \"cmd\": \"left\", \"x\": null}\n",
       }) {
    EXPECT_EQ(Must(Read(body)), (Fields{{"cmd", "left"}, {"token", "T1"}}))
        << body;
  }
}

TEST(Fields, AValueMayHoldTheOtherEncodingsSigns) {
  EXPECT_EQ(Must(Read("a=b:c=d")), (Fields{{"a", "b:c=d"}}));
  EXPECT_EQ(Must(Read("a: b=c:d+%")), (Fields{{"a", "b=c:d+%"}}));
  const std::string brackets(100, '[');
  EXPECT_EQ(Must(Read(R"({"a": "')" + brackets + "\"}")),
            (Fields{{"a", "'" + brackets}}));
  EXPECT_EQ(Must(Read(R"({"matrix": 1234567})")),
            (Fields{{"matrix", "1234567"}}));
}

TEST(Fields, ABadBodyIsRefusedWithItsCause) {
  const std::string lists = std::string(30'000, '[') + std::string(30'000, ']');
  const std::pair<std::string, const char*> cases[] = {
      {"a=%4", "two hex digits"},
      {"a=%zz", "two hex digits"},
      {"a=%ff", "UTF-8"},
      {"a=%00", "UTF-8"},
      {"a=1&A=2", "given twice"},
      {"a: 1\nb", "is not \"name: value\""},
      {std::string("a: b\0c", 6), "UTF-8"},
      {"a: \xff", "UTF-8"},
      {"--x\r\nContent-Disposition: form-data", "-d, not -F"},
      {R"({"a": )", "as JSON"},
      {R"({"a": [1]})", "must be text"},
      {R"({"a": 1e300})", "must be text"},
      {R"({"a": "\u0000"})", "must be text"},
      {R"({"a": )" + lists + "}", "more than 32 deep"},
      {R"({'"': )" + lists + "}", "more than 32 deep"},
      {R"({"\"]\\": )" + lists + "}", "more than 32 deep"},
  };
  for (const auto& [body, cause] : cases) {
    EXPECT_THAT(ErrorOf(Read(body)), HasSubstr(cause)) << body.substr(0, 40);
  }
}

TEST(Fields, APathIsSplitBeforeItIsDecoded) {
  const auto segments = Must(SegmentsOf("/site//a%2Fb/c+d/"));
  EXPECT_THAT(segments, ElementsAre("site", "a/b", "c+d"));
  EXPECT_EQ(NamesIn("/site/{x}/{y}", segments),
            (Fields{{"x", "a/b"}, {"y", "c+d"}}));
  EXPECT_EQ(NamesIn("/site/{x...}", segments), (Fields{{"x", "a/b/c+d"}}));
  for (const char* other : {"/site/{x}", "/api/{x...}", "/{a}/{b}/{c}/{d}"}) {
    EXPECT_EQ(NamesIn(other, segments), std::nullopt) << other;
  }
}

TEST(Fields, AQueryFillsARequest) {
  v1::ListMatchesRequest request;
  const auto fill = [&](const char* query) {
    return ErrorOf(SetFields(Must(ReadForm(query)), request));
  };
  EXPECT_EQ(fill("bot=a&outcome=Timeout&limit=5&live=true&ladder="), "OK");
  EXPECT_EQ(request.ShortDebugString(),
            "bot: \"a\" outcome: OUTCOME_TIMEOUT limit: 5 live: true");
  EXPECT_THAT(fill("limit=4294967296"), HasSubstr("whole number"));
  EXPECT_THAT(fill("live=maybe"), HasSubstr("true or false"));
  EXPECT_THAT(fill("outcome=won"), HasSubstr("illegal_move"));
  EXPECT_THAT(fill("bots=a"), HasSubstr("page_token"));
}

}  // namespace
}  // namespace botarena::server
