#include "sdk/match/json_protocol.h"

#include <gmock/gmock.h>

#include "sdk/base/proto_json.h"
#include "sdk/process/descriptor.h"
#include "tests/support/fixtures.h"

namespace botarena {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::optional<v1::Move> AnswerToFrameSeven(const std::string& line) {
  const auto dialogue = OpenJsonProtocol("frogger");
  v1::Frame frame;
  frame.set_number(7);
  dialogue->OnFrame(frame);
  return dialogue->OnLine(line).move;
}

v1::Move Handshake(const std::string& line) {
  return OpenJsonProtocol("frogger")->OnLine(line).move.value();
}

TEST(JsonProtocol, PrintsZerosAndEmptyListsUnderTheProtosNames) {
  v1::Frame frame;
  frame.mutable_frogger();
  EXPECT_THAT(ToJsonText(frame) + "\n",
              AllOf(HasSubstr(R"("seat_id":0)"), HasSubstr(R"("lanes":[])"),
                    ::testing::Not(HasSubstr("time_left_ms")),
                    ::testing::EndsWith("}\n")));
}

TEST(JsonProtocol, ReadsAMoveAsPeopleWriteIt) {
  for (const std::string line :
       {R"({"frogger": {"hop": "UP"}})", R"(  {"frogger":{"hop":"up"}} )",
        "\uFEFF{\"frogger\": {\"hop\": 2}}",
        R"({"frame": 7, "seat_id": 3, "x": [], "frogger": {"hop": "UP"}})"}) {
    const v1::Move move = AnswerToFrameSeven(line).value();
    EXPECT_FALSE(move.has_resign()) << line;
    EXPECT_EQ(move.frogger().hop(), v1::frogger::UP) << line;
  }
  EXPECT_FALSE(AnswerToFrameSeven(" ").has_value());
}

TEST(JsonProtocol, RefusesAnyOtherLine) {
  for (const std::string& line : std::vector<std::string>{
           "UP", "7", "[]", "{", "{}", R"({"hop": "UP"})", R"({"frogger": 1})",
           R"({"frogger": {"hop": "UP"}} {})", "{\"\xFF\": 1}",
           R"({"frame": 6, "frogger": {"hop": "UP"}})",
           "{\"a\":" + std::string(100'000, '[')}) {
    const v1::Resignation end = AnswerToFrameSeven(line).value().resign();
    EXPECT_EQ(end.outcome(), v1::OUTCOME_ILLEGAL_MOVE) << line;
    EXPECT_THAT(end.reason(), StartsWith("the line \"")) << line;
  }
}

TEST(JsonProtocol, AnyObjectIsReadyUnlessItResigns) {
  EXPECT_FALSE(Handshake("{}").has_resign());
  EXPECT_FALSE(Handshake(R"({"log": 5, "resign": null})").has_resign());
  EXPECT_EQ(Handshake(R"({"resign": {"reason": "no"}})").resign().reason(),
            "no");
  EXPECT_EQ(Handshake("ready").resign().outcome(), v1::OUTCOME_ILLEGAL_MOVE);
}

TEST(JsonProtocol, RefusesNestingThatWouldTakeMinutesToRead) {
  const std::string lists = std::string(99'000, '[') + std::string(99'000, ']');
  EXPECT_THAT(Handshake("{\"ready\": " + lists + "}").log(),
              HasSubstr("nested more than 32 deep"));
}

v1::frogger::Move HopUp(const v1::frogger::Start&, const v1::frogger::Frame&) {
  v1::frogger::Move move;
  move.set_hop(v1::frogger::UP);
  return move;
}

// What the bot prints, or else its error.
std::string Serve(const std::string& input) {
  child::Channel in = test::Must(child::OpenPipe());
  const child::Channel out = test::Must(child::OpenPipe());
  child::WriteQuietly(in.writer.get(), input);
  in.writer.Close();
  const absl::Status status =
      ServeJson(BotsOf(HopUp), in.reader.get(), out.writer.get());
  if (!status.ok()) return test::ErrorOf(status);
  std::string output;
  child::ReadSome(out.reader.get(), output);
  return output;
}

TEST(ServeJson, AnswersUntilItsInputEnds) {
  EXPECT_THAT(Serve("{\"frogger\":{}}\r\n\n{\"number\":4,\"frogger\":{}}"),
              AllOf(StartsWith("{\"ready\": true}\n"), HasSubstr("\"frame\":4"),
                    HasSubstr(R"("frogger":{"hop":"UP"})")));
  EXPECT_THAT(Serve("{}\n"), HasSubstr("this bot plays only frogger"));
}

TEST(ServeJson, NamesTheLineThatItCannotRead) {
  EXPECT_EQ(Serve(""), "the input ended before the match's Start");
  EXPECT_EQ(Serve("{\"frogger\":{}}\nUP\n"),
            "line 2 is not a Frame: it is not a JSON object");
}

}  // namespace
}  // namespace botarena
