// `arena admin reload`, `status`, `extend`, `withdraw` and `close`.
#include <chrono>
#include <thread>
#include <utility>

#include "client/admin/admin_client.h"
#include "client/admin/times.h"
#include "client/commands/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/standings.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/join_flags.h"

namespace botarena::client {
namespace {

class AdminWithdrawCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin withdraw meanmax copycat");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.RequiredText("BOT", "", bot_, "The bot's name");
    flags.Switch("--undo", undo_, "Bring it back, with its results");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    v1::WithdrawRequest request;
    request.set_ladder(Printable(ladder_));
    request.set_bot(Printable(bot_));
    request.set_undo(undo_);
    ARENA_ASSIGN_OR_RETURN(const v1::WithdrawResponse response,
                           client.Call(&AdminStub::Withdraw, request));
    Print(request.bot(), ", of ", Quoted(response.label()),
          undo_ ? ", is back on " : ", is withdrawn from ", request.ladder(),
          undo_ ? "."
                : ", and its matches no longer count. --undo brings it back.");
    return absl::OkStatus();
  }

 private:
  std::string ladder_;
  std::string bot_;
  bool undo_ = false;
  AdminFlags admin_;
};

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

class AdminCloseCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin close meanmax --wait");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.Switch("--wait", wait_,
                 "Follow the closing round until the standings are frozen");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    v1::CloseLadderRequest request;
    request.set_ladder(RepairUtf8(ladder_));
    ARENA_ASSIGN_OR_RETURN(v1::CloseLadderResponse closed,
                           client.Call(&AdminStub::CloseLadder, request));
    Print(Printable(closed.ladder().name()), " closed at ",
          DescribeTime(closed.ladder().closes()), ".");
    std::string reported_stuck;
    while (wait_ && !IsFinal(closed)) {
      const std::string& stuck = closed.ladder().stuck();
      if (stuck.empty()) {
        ShowProgress(DescribeClosing(closed));
      } else if (std::exchange(reported_stuck, stuck) != stuck) {
        Note(DescribeClosing(closed));
      }
      std::this_thread::sleep_for(kPollInterval);
      ARENA_ASSIGN_OR_RETURN(closed,
                             client.Call(&AdminStub::CloseLadder, request));
    }
    PrintLine(DescribeClosing(closed));
    return absl::OkStatus();
  }

 private:
  std::string ladder_;
  bool wait_ = false;
  AdminFlags admin_;
};

class AdminReloadCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin reload");
    flags.Switch("--confirm", confirm_, "Allow changes that start a new round");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    v1::ReloadRequest request;
    request.set_confirm(confirm_);
    return client.PrintReport(&AdminStub::Reload, request);
  }

 private:
  bool confirm_ = false;
  AdminFlags admin_;
};

class AdminStatusCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin status");
    DeclareJson(flags);
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    ARENA_ASSIGN_OR_RETURN(
        const v1::Overview overview,
        client.Call(&AdminStub::GetOverview, v1::GetOverviewRequest()));
    if (json()) {
      PrintMessageJson(overview);
      return absl::OkStatus();
    }
    Print(Counted(overview.servers(), "server"), " and ",
          Counted(overview.workers_size(), "worker"), ".");
    for (const v1::Overview::Worker& worker : overview.workers())
      Print("  ", Printable(worker.name()), ": ",
            Counted(worker.cores(), "core"));
    Table rows = {{"ladder", "work", ">left", "stuck"}};
    for (const v1::Overview::Job& job : overview.jobs())
      rows.push_back(
          {job.ladder(), job.what(), absl::StrCat(job.left()), job.stuck()});
    rows.size() > 1 ? PrintTable(rows) : Print("Nothing is waiting.");
    return absl::OkStatus();
  }

 private:
  AdminFlags admin_;
};

class AdminExtendCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin extend frogger 'Red Team' --by 2d");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.RequiredText("LABEL", "", label_, "The account's label");
    flags.Text("--until", "TIME", until_,
               "Its deadline, such as '2030-06-03 18:00'");
    flags.Text("--by", "SPAN", by_,
               "Or so long after the ladder's: 2d, 12h, 45m");
    flags.Switch("--undo", undo_, "Take the extension back");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    if (!until_.empty() + !by_.empty() + undo_ != 1)
      return Invalid("give one of --until, --by and --undo");
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    ARENA_ASSIGN_OR_RETURN(const v1::Ladder ladder,
                           FindLadder(client.arena(), ladder_));
    v1::ExtendRequest request;
    request.set_ladder(ladder.name());
    request.set_label(RepairUtf8(label_));
    if (!until_.empty()) {
      ARENA_ASSIGN_OR_RETURN(const absl::Time until,
                             ParseMoment("--until", until_));
      request.mutable_until()->set_seconds(absl::ToUnixSeconds(until));
    } else if (!by_.empty()) {
      ARENA_ASSIGN_OR_RETURN(const absl::Duration span, ParseSpan("--by", by_));
      request.mutable_until()->set_seconds(absl::ToUnixSeconds(
          absl::FromUnixSeconds(ladder.closes().seconds()) + span));
    }
    return client.PrintReport(&AdminStub::Extend, request);
  }

 private:
  std::string ladder_;
  std::string label_;
  std::string until_;
  std::string by_;
  bool undo_ = false;
  AdminFlags admin_;
};

}  // namespace

void AddAdminLadderCommands(CommandList& commands) {
  commands.Add<AdminReloadCommand>(
      "reload", "Take up the config's new ladders, games and deadlines");
  commands.Add<AdminStatusCommand>(
      "status", "List the workers, the queue and whatever is stuck");
  commands.Add<AdminExtendCommand>("extend",
                                   "Give one account a later deadline");
  commands.Add<AdminWithdrawCommand>("withdraw", "Take a bot off a ladder");
  commands.Add<AdminCloseCommand>(
      "close", "End a ladder's ranked play, and begin its closing round");
}

}  // namespace botarena::client
