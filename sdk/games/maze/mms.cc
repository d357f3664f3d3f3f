#include "sdk/games/maze/mms.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/games/maze/mms_drawings.h"
#include "sdk/games/maze/rules.h"

namespace botarena::maze {
namespace {

using Reaction = LineProtocol::Reaction;

// Clockwise from the robot's front.
constexpr std::array kWallQueries = {"wallFront", "wallRight", "wallBack",
                                     "wallLeft"};
constexpr std::array kOffGridCommands = {
    "moveForwardHalf", "turnLeft45",   "turnRight45",  "wallFrontLeft",
    "wallFrontRight",  "wallBackLeft", "wallBackRight"};

Reaction Say(const absl::AlphaNum& answer) {
  return {.say = absl::StrCat(answer, "\n")};
}

Reaction Refuse(absl::string_view line, absl::string_view why) {
  return {.move = Resign(absl::StrCat("the mms command ", Quoted(line),
                                      " is not supported: ", why),
                         v1::OUTCOME_ILLEGAL_MOVE)};
}

// Cells driven and quarter turns made, for getStat.
struct Tally {
  int distance = 0;
  int turns = 0;
};

// Keeps nothing of the lines that it reads, so queries cost no memory.
class MmsProtocol final : public LineProtocol {
 public:
  explicit MmsProtocol(const Start& start)
      : outline_(start.outline()),
        drawings_(outline_.width(), outline_.height()) {}

  Reaction OnFrame(const v1::Frame& frame) override {
    UpdateTallies(frame.maze());
    frame_ = frame.maze();
    reset_polls_ = 0;
    if (cells_to_drive_ > 0) return DriveOn();
    const char* answer = std::exchange(answer_, nullptr);
    return answer != nullptr ? Say(answer) : Reaction();
  }

  Reaction OnLine(absl::string_view line) override {
    line = absl::StripAsciiWhitespace(line);
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(line, absl::MaxSplits(absl::ByAnyChar(" \t"), 1));
    const absl::string_view command = parts.first;
    const absl::string_view argument = absl::StripAsciiWhitespace(parts.second);
    if (command == "mazeWidth") return Say(outline_.width());
    if (command == "mazeHeight") return Say(outline_.height());
    if (command == "moveForward") return MoveForward(argument);
    if (command == "turnLeft" || command == "turnLeft90") return Act(LEFT);
    if (command == "turnRight" || command == "turnRight90") return Act(RIGHT);
    if (command == "wasReset") return AnswerResetPoll();
    if (command == "ackReset") return Reset();
    if (command == "getStat") return Say(Stat(argument));
    if (const auto query = std::ranges::find(kWallQueries, command);
        query != kWallQueries.end()) {
      if (!argument.empty() && argument != "1") {
        return Refuse(line, "the robot senses only the walls of its own cell");
      }
      return Say(HasWall(query - kWallQueries.begin()) ? "true" : "false");
    }
    if (std::ranges::count(kOffGridCommands, command) > 0) {
      return Refuse(line, "the robot moves by whole cells and quarter turns");
    }
    drawings_.Obey(command, argument);
    return {};
  }

  std::string TakeDrawings() override { return drawings_.TakeChanges(); }

  std::optional<v1::Move> OnExit() override { return WrapMove(MoveOf(STOP)); }

  // In the simulator, a solver that has finished stays open.
  std::optional<v1::Move> OnSilence() override {
    return frame_.best_steps() > 0 ? OnExit() : std::nullopt;
  }

  bool IsSurplus(absl::string_view /*output*/) const override { return false; }

 private:
  // A solver that keeps asking is waiting for a person, who will not come.
  Reaction AnswerResetPoll() {
    constexpr int kMostPolls = 1000;
    return ++reset_polls_ > kMostPolls ? Act(STOP) : Say("false");
  }

  bool HasWall(size_t side) const {
    return !std::array{frame_.front(), frame_.right(), frame_.back(),
                       frame_.left()}[side];
  }

  // Plays `action`, and answers when the next frame shows that it is done.
  Reaction Act(Action action, const char* answer = "ack") {
    last_action_ = action;
    answer_ = answer;
    return {.move = WrapMove(MoveOf(action))};
  }

  Reaction MoveForward(absl::string_view argument) {
    int cells = 1;
    if (!argument.empty() && !absl::SimpleAtoi(argument, &cells)) cells = 0;
    if (cells < 1) return Say("crash");
    cells_to_drive_ = cells;
    return DriveOn();
  }

  Reaction DriveOn() {
    cells_to_drive_ = frame_.front() ? cells_to_drive_ - 1 : 0;
    return Act(FORWARD, frame_.front() ? "ack" : "crash");
  }

  // With no restart left the match ends, so that the best attempt stands.
  Reaction Reset() {
    if (frame_.x() == 0 && frame_.y() + 1 == outline_.height() &&
        frame_.dir() == kNorth) {
      return Say("ack");
    }
    return Act(frame_.restarts_left() > 0 ? RESTART : STOP);
  }

  // Adds the move that led from `frame_` to `next` to the tallies.
  void UpdateTallies(const Frame& next) {
    for (Tally* tally : {&total_, &current_run_}) {
      tally->distance += last_action_ == FORWARD && frame_.front();
      tally->turns += last_action_ == LEFT || last_action_ == RIGHT;
    }
    if (next.best_steps() != frame_.best_steps()) best_run_ = current_run_;
    if (next.has_attempt_steps() && next.attempt_steps() == 0) {
      current_run_ = {};
    }
  }

  int Stat(absl::string_view name) const {
    if (name == "score") return best_run_ ? frame_.best_steps() : -1;
    std::optional<Tally> tally;
    if (absl::ConsumePrefix(&name, "total-")) {
      tally = total_;
    } else if (absl::ConsumePrefix(&name, "current-run-")) {
      tally = current_run_;
    } else if (absl::ConsumePrefix(&name, "best-run-")) {
      tally = best_run_;
    }
    if (!tally) return -1;
    return name == "distance" ? tally->distance
           : name == "turns"  ? tally->turns
                              : -1;
  }

  const v1::maze::Outline outline_;
  MmsDrawings drawings_;
  Frame frame_;
  Action last_action_ = ACTION_UNSPECIFIED;
  // The answer owed to the program's last command, or null.
  const char* answer_ = nullptr;
  int cells_to_drive_ = 0;
  int reset_polls_ = 0;
  Tally total_;
  Tally current_run_;
  std::optional<Tally> best_run_;
};

absl::StatusOr<std::unique_ptr<LineProtocol>> Open(const v1::Start& start) {
  if (start.maze().task() != RACE) {
    return Invalid(
        "an mms solver can only race; use --set task=race, or the ladder "
        "maze-race");
  }
  return std::make_unique<MmsProtocol>(start.maze());
}

}  // namespace

TextProtocol MmsProtocol() {
  return {.name = "mms", .open = Open, .ladder = "maze-race"};
}

}  // namespace botarena::maze
