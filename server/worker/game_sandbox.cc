#include "server/worker/game_sandbox.h"

#include <utility>

#include "sdk/process/archive/archive.h"
#include "server/support/log.h"
#include "server/worker/build.h"
#include "server/worker/running_sandbox.h"

namespace botarena::server {
namespace {

// What the sandboxes of one game share.
struct GamePlace {
  std::shared_ptr<WorkerHost> host;
  SharedFolder folder;
  work::Allowance allowance;
};

// Unlike an upload's, its program is never paused, and keeps to no core.
class GameProgramHost final : public child::ProcessHost {
 public:
  GameProgramHost(GamePlace place, Task task, std::stop_token stop)
      : place_(std::move(place)),
        task_(std::move(task)),
        stop_(std::move(stop)) {}

  absl::StatusOr<child::Process*> Start() override {
    auto opened = RunningSandbox::Open(place_.host->sandbox, task_, stop_);
    ARENA_RETURN_IF_ERROR(fault_ = opened.status());
    sandbox_ = *std::move(opened);
    return &sandbox_->process();
  }

  void End() override { sandbox_.reset(); }

  std::optional<v1::Move> Verdict() override {
    fault_.Update(sandbox_->CheckStart());
    const std::optional<v1::Resignation> verdict = sandbox_->Verdict();
    if (!verdict) return std::nullopt;
    return Resign("the program " + verdict->reason(), verdict->outcome());
  }

  child::Process::Exit Exit() override {
    const absl::StatusOr<child::Process::Exit> exit = sandbox_->Exit();
    fault_.Update(exit.status());
    return exit.value_or(child::Process::Exit());
  }

  absl::Status fault() const override { return fault_; }

  std::string HowToChoose(const std::string& protocol) const override {
    return absl::StrCat("write ", protocol, ":COMMAND in game.toml");
  }

 private:
  const GamePlace place_;
  const Task task_;
  const std::stop_token stop_;
  std::unique_ptr<RunningSandbox> sandbox_;
  absl::Status fault_;
};

}  // namespace

absl::StatusOr<std::string> BuildGame(const KeptGame& kept,
                                      const work::Allowance& allowance,
                                      WorkerHost& host) {
  work::Order::Build order;
  // The copy has lost its files' times, so make could take a stale file for a
  // new one.
  order.mutable_recipe()->set_build("export MAKEFLAGS=-B\n" +
                                    kept.game.file().build);
  order.mutable_recipe()->set_run("true");
  *order.mutable_allowance() = allowance;
  ARENA_ASSIGN_OR_RETURN(*order.mutable_source(), PackFiles(kept.source.files));
  work::Report::Built built = BuildUpload(order, host, /*stop=*/{});
  if (built.succeeded()) return std::move(*built.mutable_artifact());
  LogLines(Severity::kError, kept.game.facts().name + ": build", built.log());
  return Invalid("the build failed", built.fault().empty() ? "" : ": ",
                 built.fault());
}

absl::Status RunInSandbox(OwnGame& game, const Files& files,
                          const work::Allowance& allowance,
                          std::shared_ptr<WorkerHost> host) {
  ARENA_ASSIGN_OR_RETURN(SharedFolder folder, host->folder->Write(files));
  for (const std::vector<std::string>& words : game.Commands()) {
    ARENA_RETURN_IF_ERROR(host->sandbox.CheckProgram(words[0], *folder));
  }
  ARENA_ASSIGN_OR_RETURN(LevelSet levels,
                         LevelSet::In(files, game.file().levels));
  game.RunWith(
      [place = GamePlace{std::move(host), std::move(folder), allowance}](
          const std::vector<std::string>& words, const std::string& protocol,
          std::stop_token stop) {
        return std::make_shared<GameProgramHost>(
            place,
            Task{.kind = Task::Kind::kGame,
                 .folder = *place.folder,
                 .words = words,
                 .protocol = protocol,
                 .allowance = place.allowance},
            std::move(stop));
      },
      std::move(levels));
  return absl::OkStatus();
}

}  // namespace botarena::server
