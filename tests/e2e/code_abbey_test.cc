// CodeAbbey's interface, played with curl alone.
#include <functional>
#include <map>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "tests/e2e/site.h"

namespace botarena::test {
namespace {

using ::testing::MatchesRegex;
using Fields = std::map<std::string, std::string>;

// Maps a maze of 7x7 cells, depth first.
class Explorer {
 public:
  using Send = std::function<Fields(Fields)>;

  explicit Explorer(Send send) : send_(std::move(send)), robot_(send_({})) {
    Explore();
  }

  std::string map() const { return absl::StrJoin(rows_, "-"); }
  int steps() const { return Read("steps"); }

 private:
  static constexpr int kEastward[] = {0, 1, 0, -1};
  static constexpr int kSouthward[] = {-1, 0, 1, 0};

  int Read(const std::string& name) const { return std::stoi(robot_.at(name)); }

  void Drive(int heading) {
    const int turns = (heading - Read("dir") + 4) % 4;
    if (turns % 2 == 1)
      robot_ = send_({{"cmd", turns == 1 ? "right" : "left"}});
    robot_ = send_({{"cmd", turns == 2 ? "backward" : "forward"}});
  }

  void Explore() {
    const int x = Read("x");
    const int y = Read("y");
    int passages = 0;
    int side = Read("dir");
    for (const char* sensor : {"front", "right", "back", "left"}) {
      passages |= Read(sensor) << (side++ % 4);
    }
    rows_.at(y).at(x) = "0123456789abcdef"[passages];
    for (int heading = 0; heading < 4; ++heading) {
      if ((passages >> heading & 1) == 0 ||
          rows_.at(y + kSouthward[heading]).at(x + kEastward[heading]) != '?') {
        continue;
      }
      Drive(heading);
      Explore();
      if (map().find('?') == std::string::npos) return;
      Drive((heading + 2) % 4);
    }
  }

  const Send send_;
  Fields robot_;
  std::vector<std::string> rows_{7, "???????"};
};

class CodeAbbey : public Site {
 protected:
  CodeAbbey() {
    Open();
    token_ = NewToken();
  }

  std::string Curl(const std::string& body, const std::string& type = "") {
    Invocation curl = {
        {"curl", "-s", "--noproxy", "*", "-d", body, url() + "maze"}};
    if (!type.empty()) {
      curl.words.insert(curl.words.end(), {"-H", "Content-Type: " + type});
    }
    return RunToEnd(curl).out;
  }

  Fields Send(const std::string& encoding, Fields fields) {
    fields["token"] = token_;
    if (encoding == "json") {
      const std::string reply = Curl(nlohmann::json(fields).dump());
      const auto object = nlohmann::json::parse(reply);
      fields.clear();
      for (const auto& [name, value] : object.items()) {
        fields[name] =
            value.is_number() ? value.dump() : value.get<std::string>();
      }
      return fields;
    }
    const std::string reply =
        encoding == "form"
            ? Curl(absl::StrJoin(fields, "&", absl::PairFormatter("=")))
            : Curl(absl::StrJoin(fields, "\n", absl::PairFormatter(": ")),
                   "text/plain");
    fields.clear();
    for (const auto line : absl::StrSplit(reply, '\n', absl::SkipEmpty())) {
      fields.insert(absl::StrSplit(line, absl::MaxSplits(": ", 1)));
    }
    return fields;
  }

  std::string token_;
};

class CodeAbbeyIn : public CodeAbbey,
                    public ::testing::WithParamInterface<std::string> {
 protected:
  std::string Guess(const std::string& map) {
    return Send(GetParam(), {{"cmd", "guess"}, {"matrix", map}}).at("end");
  }
};

TEST_P(CodeAbbeyIn, AWholeMazeIsMappedAndTheVictoryTokenNamesItsMatch) {
  const Explorer explorer(
      [this](Fields fields) { return Send(GetParam(), fields); });
  const auto match = AskJson("GET /api/v1/matches/" + Guess(explorer.map()));
  EXPECT_EQ(match["seats"][0]["outcome"], "OUTCOME_FINISHED");
  EXPECT_EQ(match["seats"][0]["score"], explorer.steps());
  EXPECT_EQ(match["round"], 0);
}

TEST_P(CodeAbbeyIn, AWrongGuessReturnsAMap) {
  Send(GetParam(), {});
  EXPECT_THAT(Guess("6c-11"), MatchesRegex("([0-9a-f]{7}-){6}[0-9a-f]{7}"));
}

INSTANTIATE_TEST_SUITE_P(, CodeAbbeyIn,
                         ::testing::Values("form", "text", "json"),
                         [](const auto& info) { return info.param; });

TEST_F(CodeAbbey, TheMapThatAWrongGuessReturnsIsTheTrueOne) {
  const Explorer explorer(
      [this](Fields fields) { return Send("form", fields); });
  const std::string wrong = "f" + explorer.map().substr(1);
  EXPECT_EQ(Send("form", {{"cmd", "guess"}, {"matrix", wrong}})["end"],
            explorer.map());
}

TEST_F(CodeAbbey, RepliesKeepTheOriginalsOrder) {
  EXPECT_EQ(Curl("token=" + token_),
            "x: 0\ny: 6\ndir: 0\nfront: 1\nright: 0\nback: 0\nleft: 0\n"
            "steps: 0\n");
  EXPECT_EQ(Curl(R"({"cmd": "Backward", "token": ")" + token_ + "\"}",
                 "application/json"),
            R"({"x":0,"y":6,"dir":0,"front":1,"right":0,"back":0,"left":0,)"
            "\"steps\":1}\n");
}

TEST_F(CodeAbbey, AMistakeIsExplainedAndLeavesTheMazeAsItWas) {
  const auto post = [this](const std::string& more) {
    return Ask("POST /maze", {}, "token=" + token_ + more);
  };
  EXPECT_THAT(post("&cmd=left"), IsRefusal(409, "error: no maze is being"));
  EXPECT_THAT(Ask("POST /maze", {}, R"({"token": "wrong"})"),
              IsRefusal(401, R"({"error":")"));
  post("");
  post("&cmd=left");
  EXPECT_THAT(post("&cmd=restart"), IsRefusal(400, "forward"));
  EXPECT_THAT(post("&cmd=a%0Asteps:+0").body, MatchesRegex("error: [^\n]*\n"));
  EXPECT_THAT(post("&command=left"), IsRefusal(400, "needs \"cmd\""));
  EXPECT_THAT(post("&cmd=guess"), IsRefusal(400, "needs the map"));
  EXPECT_EQ(Send("form", {{"cmd", "left"}})["steps"], "2");

  // Another token has a maze of its own, and this one can start afresh.
  Curl("token=" + NewToken());
  EXPECT_EQ(Send("form", {{"cmd", "left"}})["steps"], "3");
  EXPECT_EQ(Send("form", {})["steps"], "0");
  EXPECT_THAT(post("&cmd=guess&matrix=nonsense").body,
              MatchesRegex("end: ([0-9a-f]{7}-){6}[0-9a-f]{7}\n"));
  EXPECT_THAT(post("&cmd=left"), IsRefusal(409, "no maze is being"));
}

TEST_F(CodeAbbey, ABadTokenIsChallenged) {
  HttpReply reply = Ask("POST /maze", {}, "token=wrong");
  EXPECT_EQ(reply.status, 401);
  EXPECT_EQ(reply.headers["www-authenticate"], "Bearer");
}

}  // namespace
}  // namespace botarena::test
