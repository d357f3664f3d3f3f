// `arena admin void`, `rerun`, `enter` and `replay`.
#include "client/admin/admin_client.h"
#include "client/commands/command.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::client {
namespace {

// Sends one correction, with its reason.
class DisputeCommand : public Command {
 public:
  void Declare(Flags& flags) final {
    DeclareSubject(flags);
    flags.RequiredText("--reason", "TEXT", reason_,
                       "Everyone can read it, beside the standings");
    admin_.Declare(flags);
  }

  absl::Status Run() final {
    v1::CorrectRequest request;
    request.set_reason(RepairUtf8(reason_));
    ARENA_RETURN_IF_ERROR(SetAction(request));
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    return client.PrintReport(&AdminStub::Correct, request);
  }

 private:
  virtual void DeclareSubject(Flags& flags) = 0;
  virtual absl::Status SetAction(v1::CorrectRequest& request) const = 0;

  std::string reason_;
  AdminFlags admin_;
};

class AdminVoidCommand final : public DisputeCommand {
  void DeclareSubject(Flags& flags) override {
    flags.Example(
        "arena admin void 7f3k2m9q1xwz --reason 'the two bots colluded'");
    flags.RequiredText("MATCH", "", id_, "A ranked match");
  }

  absl::Status SetAction(v1::CorrectRequest& request) const override {
    request.set_void_match(Printable(id_));
    return absl::OkStatus();
  }

  std::string id_;
};

class AdminRerunCommand final : public DisputeCommand {
  void DeclareSubject(Flags& flags) override {
    flags.Example(
        "arena admin rerun 7f3k2m9q1xwz --reason 'the host was overloaded'");
    flags.RequiredText("MATCH", "", id_,
                       "A match among uploads, in the current round");
  }

  absl::Status SetAction(v1::CorrectRequest& request) const override {
    request.set_rerun_match(Printable(id_));
    return absl::OkStatus();
  }

  std::string id_;
};

class AdminEnterCommand final : public DisputeCommand {
  void DeclareSubject(Flags& flags) override {
    flags.Example(
        "arena admin enter 7f3k2m9q1xwz --reason 'the wrong version was "
        "picked'");
    flags.RequiredText("SUBMISSION", "", id_, "See `arena admin uploads`");
  }

  absl::Status SetAction(v1::CorrectRequest& request) const override {
    request.set_enter_submission(Printable(id_));
    return absl::OkStatus();
  }

  std::string id_;
};

class AdminReplayCommand final : public DisputeCommand {
  void DeclareSubject(Flags& flags) override {
    flags.Example(
        "arena admin replay meanmax --worker lab3 --reason 'its disk was "
        "failing'");
    flags.RequiredText("LADDER", "", ladder_,
                       "A ladder that has had its closing round");
    flags.Text("--bot", "NAME", bot_, "The matches of this bot");
    flags.Text("--worker", "NAME", worker_,
               "Those that this worker ran; see `arena admin status`");
  }

  absl::Status SetAction(v1::CorrectRequest& request) const override {
    if (bot_.empty() == worker_.empty())
      return Invalid("give either --bot or --worker");
    v1::CorrectRequest::Part& part = *request.mutable_replay();
    part.set_ladder(Printable(ladder_));
    bot_.empty() ? part.set_worker(Printable(worker_))
                 : part.set_bot(Printable(bot_));
    return absl::OkStatus();
  }

  std::string ladder_;
  std::string bot_;
  std::string worker_;
};

}  // namespace

void AddAdminDisputeCommands(CommandList& commands) {
  commands.Add<AdminVoidCommand>("void", "Have a match count no longer");
  commands.Add<AdminRerunCommand>(
      "rerun", "Play a match again, with the same versions and seed");
  commands.Add<AdminEnterCommand>("enter",
                                  "Change which upload enters for an account");
  commands.Add<AdminReplayCommand>("replay",
                                   "Play a part of a closing round again");
}

}  // namespace botarena::client
