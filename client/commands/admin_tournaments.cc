// `arena admin tournament` and `show`.
#include <algorithm>
#include <thread>

#include "client/admin/admin_client.h"
#include "client/commands/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/tournaments.h"
#include "sdk/base/clock.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::client {
namespace {

class AdminTournamentCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example(
        "arena admin tournament meanmax --name final --format knockout --top 8 "
        "--wait");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.RequiredText("--name", "NAME", name_, "The tournament's name");
    flags.Text("--format", "F", format_,
               "knockout, double-knockout, round-robin or swiss; without it, "
               "prints one that exists");
    flags.Count("--top", top_, 2, Flags::kNoLimit,
                "Only the best so many (all)");
    flags.Count("--best-of", best_of_, 1, 99,
                "Levels in a heat, each played from every seat (3)");
    flags.Switch("--staged", staged_,
                 "Keep each result secret until `arena admin show`");
    flags.Switch("--wait", wait_,
                 "Follow it to its end, and print all results");
    DeclareJson(flags);
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    if (format_.empty() && (top_ > 0 || best_of_ > 0 || staged_))
      return Invalid("a new tournament needs a --format");
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    ARENA_ASSIGN_OR_RETURN(v1::Tournament tournament,
                           format_.empty() ? Fetch(client) : Start(client));
    if (wait_) ARENA_RETURN_IF_ERROR(Await(client, tournament));
    if (json()) {
      PrintTournamentJson(tournament);
    } else if (wait_ || format_.empty()) {
      PrintTournament(tournament);
    } else {
      Print(DescribeTournament(tournament), ", with ",
            Counted(tournament.entries_size(), "entrant"), ".");
    }
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<v1::Tournament> Start(const AdminClient& client) const {
    v1::StartTournamentRequest request;
    ARENA_ASSIGN_OR_RETURN(const v1::Tournament::Format format,
                           ParseFormat(format_));
    request.set_ladder(Printable(ladder_));
    request.set_name(Printable(name_));
    request.set_format(format);
    request.set_top(top_);
    request.set_best_of(best_of_);
    request.set_staged(staged_);
    return client.Call(&AdminStub::StartTournament, request);
  }

  absl::StatusOr<v1::Tournament> Fetch(const AdminClient& client) const {
    v1::GetTournamentRequest request;
    request.set_ladder(Printable(ladder_));
    request.set_name(Printable(name_));
    return client.Call(&AdminStub::GetTournament, request);
  }

  // It bears with a server that restarts.
  absl::Status Await(const AdminClient& client,
                     v1::Tournament& tournament) const {
    constexpr Duration kPatience = std::chrono::minutes(1);
    constexpr Duration kShortestPause = std::chrono::milliseconds(250);
    std::string reported_stuck;
    Duration pause = kShortestPause;
    for (Instant last_heard = SteadyNow(); !tournament.finished();) {
      if (std::exchange(reported_stuck, tournament.stuck()) !=
              tournament.stuck() &&
          !reported_stuck.empty())
        Note(DescribeTournament(tournament));
      ShowProgress(DescribeTournament(tournament));
      std::this_thread::sleep_for(pause);
      const Instant asked = SteadyNow();
      absl::StatusOr<v1::Tournament> now = Fetch(client);
      if (absl::IsUnavailable(now.status()) && asked - last_heard < kPatience)
        continue;
      ARENA_ASSIGN_OR_RETURN(tournament, std::move(now));
      last_heard = SteadyNow();
      // A large bracket is costly to work out.
      pause = std::max(kShortestPause, 5 * (last_heard - asked));
    }
    ClearProgress();
    return absl::OkStatus();
  }

  std::string ladder_;
  std::string name_;
  std::string format_;
  int top_ = 0;
  int best_of_ = 0;
  bool staged_ = false;
  bool wait_ = false;
  AdminFlags admin_;
};

class AdminShowCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin show meanmax --name final");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.RequiredText("--name", "NAME", name_, "A staged tournament");
    flags.Switch("--heat", heat_, "The rest of the heat, and not one match");
    flags.Switch("--stage", stage_, "The rest of the stage");
    flags.Switch("--all", all_, "All that has been played");
    DeclareJson(flags);
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    if (heat_ + stage_ + all_ > 1)
      return Invalid("give only one of --heat, --stage and --all");
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    v1::ShowRequest request;
    request.set_ladder(Printable(ladder_));
    request.set_name(Printable(name_));
    request.set_extent(heat_    ? v1::ShowRequest::EXTENT_HEAT
                       : stage_ ? v1::ShowRequest::EXTENT_STAGE
                       : all_   ? v1::ShowRequest::EXTENT_ALL
                                : v1::ShowRequest::EXTENT_MATCH);
    ARENA_ASSIGN_OR_RETURN(const v1::Tournament shown,
                           client.Call(&AdminStub::Show, request));
    json() ? PrintTournamentJson(shown) : PrintShown(shown);
    return absl::OkStatus();
  }

 private:
  static void PrintShown(const v1::Tournament& shown) {
    for (const v1::Tournament::Stage& stage : shown.stages()) {
      for (const v1::Tournament::Heat& heat : stage.heats()) {
        if (std::ranges::find_first_of(heat.match_ids(), shown.showing()) !=
            heat.match_ids().end())
          Print(Printable(stage.name()), ": ", DescribeHeat(heat));
      }
    }
    if (shown.finished())
      Print("That was the last. ", Printable(shown.entries(0).bot()),
            " has won.");
  }

  std::string ladder_;
  std::string name_;
  bool heat_ = false;
  bool stage_ = false;
  bool all_ = false;
  AdminFlags admin_;
};

}  // namespace

void AddAdminTournamentCommands(CommandList& commands) {
  commands.Add<AdminTournamentCommand>(
      "tournament", "Hold a tournament among a ladder's entrants");
  commands.Add<AdminShowCommand>(
      "show", "Make a staged tournament's next match public");
}

}  // namespace botarena::client
