// `arena challenge` and `tournament`.
#include <set>
#include <thread>

#include "absl/strings/str_format.h"
#include "client/commands/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/tournaments.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/interrupt.h"
#include "sdk/cli/join_flags.h"
#include "sdk/cli/report.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

class ChallengeCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena challenge meanmax racer tanker --matches 6");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.List("RIVAL", "", rivals_, "The names of up to 7 uploads");
    flags.Text("--name", "NAME", name_,
               "Your upload (the one that would enter a closing round)");
    flags.Count("--matches", matches_, 1, 100,
                "For your bot (one from each seat)");
    DeclareServer(flags);
    DeclareJson(flags);
  }

  absl::Status Run() override {
    if (rivals_.empty())
      return Invalid("name a RIVAL; `arena leaderboard` lists them");
    ARENA_ASSIGN_OR_RETURN(const Client client, Connect());
    ARENA_ASSIGN_OR_RETURN(const v1::Ladder ladder,
                           FindLadder(client, ladder_));
    v1::StartChallengeRequest request;
    request.set_ladder(ladder.name());
    request.set_bot(Printable(name_));
    for (const std::string& rival : rivals_)
      request.add_rivals(Printable(rival));
    request.set_matches(matches_);
    ARENA_ASSIGN_OR_RETURN(v1::Challenge challenge,
                           client.StartChallenge(request));
    ARENA_RETURN_IF_ERROR(Follow(client, challenge));
    if (!json() && challenge.played() > 0) PrintTotals(challenge);
    return absl::OkStatus();
  }

 private:
  absl::Status Follow(const Client& client, v1::Challenge& challenge) const {
    constexpr auto kPause = std::chrono::milliseconds(250);
    v1::GetChallengeRequest request;
    request.set_challenge_id(challenge.id());
    for (std::set<std::string> printed;; std::this_thread::sleep_for(kPause)) {
      ARENA_ASSIGN_OR_RETURN(challenge, client.GetChallenge(request));
      for (const v1::Match& match : challenge.matches()) {
        if (!printed.insert(match.id()).second) continue;
        json() ? PrintMatchJson(match)
               : Print(Printable(match.id()), "  ", DescribeMatch(match));
      }
      if (!challenge.stuck().empty())
        return absl::UnavailableError("the challenge stays in the queue, as " +
                                      Printable(challenge.stuck(), 500));
      if (challenge.played() == challenge.planned() ||
          Interruption().stop_requested())
        return absl::OkStatus();
      ShowProgress(ProgressBar(challenge.played(), challenge.planned()));
    }
  }

  static void PrintTotals(const v1::Challenge& challenge) {
    Table rows = {{"bot", ">seats taken", ">first", ">mean score"}};
    for (const std::string& bot : challenge.bots()) {
      int seats = 0;
      int firsts = 0;
      double sum = 0;
      for (const v1::Match& match : challenge.matches()) {
        for (const v1::SeatResult& seat : match.seats()) {
          if (seat.bot() != bot) continue;
          ++seats;
          firsts += seat.rank() == 1;
          sum += ScoreOf(seat);
        }
      }
      rows.push_back(
          {bot, absl::StrCat(seats),
           challenge.matches(0).seats_size() > 1 ? absl::StrCat(firsts) : "",
           seats > 0 ? absl::StrFormat("%.1f", sum / seats) : ""});
    }
    Print();
    PrintTable(rows);
  }

  std::string ladder_;
  std::vector<std::string> rivals_;
  std::string name_;
  int matches_ = 0;
};

class TournamentCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena tournament meanmax final");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.Text("NAME", "", name_, "Without it, lists the ladder's tournaments");
    DeclareServer(flags);
    DeclareJson(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Client client, Connect());
    if (name_.empty()) return List(client);
    v1::GetTournamentRequest request;
    request.set_ladder(Printable(ladder_));
    request.set_name(Printable(name_));
    ARENA_ASSIGN_OR_RETURN(const v1::Tournament tournament,
                           client.GetTournament(request));
    json() ? PrintTournamentJson(tournament) : PrintTournament(tournament);
    return absl::OkStatus();
  }

 private:
  absl::Status List(const Client& client) const {
    v1::ListTournamentsRequest request;
    request.set_ladder(Printable(ladder_));
    ARENA_ASSIGN_OR_RETURN(const v1::TournamentList list,
                           client.ListTournaments(request));
    for (const v1::Tournament& tournament : list.tournaments())
      json() ? PrintTournamentJson(tournament)
             : PrintLine(DescribeTournament(tournament));
    if (!json() && list.tournaments().empty()) Print("No tournaments.");
    return absl::OkStatus();
  }

  std::string ladder_;
  std::string name_;
};

}  // namespace

void AddEventCommands(CommandList& commands) {
  commands.Add<ChallengeCommand>("challenge",
                                 "Play your upload against others, unranked");
  commands.Add<TournamentCommand>("tournament",
                                  "Print a tournament's bracket and places");
}

}  // namespace botarena::client
