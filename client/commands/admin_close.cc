#include <chrono>
#include <thread>
#include <utility>

#include "client/admin/admin_client.h"
#include "client/command.h"
#include "client/support/output.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena::client {
namespace {

constexpr auto kPollInterval = std::chrono::milliseconds(250);

bool IsFinal(const v1::CloseLadderResponse& closed) {
  return !closed.expects_closing_round() ||
         closed.ladder().closing_round().frozen();
}

std::string DescribeClosing(const v1::CloseLadderResponse& closed) {
  const v1::ClosingRound& round = closed.ladder().closing_round();
  if (!closed.expects_closing_round()) {
    return "No closing round follows, so the standings are those of its last "
           "round.";
  }
  if (!closed.ladder().stuck().empty()) {
    return "Its closing round is stuck: " +
           Printable(closed.ladder().stuck(), 500);
  }
  if (!closed.ladder().has_closing_round()) {
    return "Its closing round begins once the last uploads have been tried.";
  }
  if (round.frozen()) {
    return absl::StrCat("Its closing round of ",
                        Counted(round.planned(), "match"),
                        " is over, and the standings are frozen.");
  }
  return absl::StrCat(
      "Closing round: ", ProgressBar(round.played(), round.planned()),
      round.has_expected_end() ? ", until " + DescribeTime(round.expected_end())
                               : "");
}

class AdminClose final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin close meanmax --wait");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.Switch("--wait", wait_,
                 "Follow the closing round until the standings are frozen");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const AdminClient client,
                           AdminClient::Connect(admin_));
    ARENA_ASSIGN_OR_RETURN(v1::CloseLadderResponse closed,
                           client.CloseLadder(ladder_));
    Print(Printable(closed.ladder().name()), " closed at ",
          DescribeTime(closed.ladder().closes()), ".");
    std::string told_stuck;
    while (wait_ && !IsFinal(closed)) {
      const std::string& stuck = closed.ladder().stuck();
      if (stuck.empty()) {
        ShowProgress(DescribeClosing(closed));
      } else if (std::exchange(told_stuck, stuck) != stuck) {
        Note(DescribeClosing(closed));
      }
      std::this_thread::sleep_for(kPollInterval);
      ARENA_ASSIGN_OR_RETURN(closed, client.CloseLadder(ladder_));
    }
    PrintLine(DescribeClosing(closed));
    return absl::OkStatus();
  }

 private:
  std::string ladder_;
  bool wait_ = false;
  AdminFlags admin_;
};

}  // namespace

std::unique_ptr<Command> AdminCloseCommand() {
  return std::make_unique<AdminClose>();
}

}  // namespace botarena::client
