#include <limits>

#include "absl/strings/str_format.h"
#include "client/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/standings.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

void PrintBestScores(const v1::Leaderboard& board) {
  std::vector<std::vector<std::string>> rows = {
      {">#", "bot", ">best score", ">runs", "best match"}};
  for (const v1::Standing& entry : board.entries()) {
    rows.push_back({absl::StrCat(entry.rank()), entry.bot(),
                    absl::StrFormat("%.0f", entry.rating()),
                    absl::StrCat(entry.matches()), entry.best_match()});
  }
  PrintTable(rows);
}

void PrintRatings(
    const google::protobuf::RepeatedPtrField<v1::Standing>& entries,
    v1::Scale scale) {
  std::vector<std::vector<std::string>> rows = {
      {">#", "bot", scale == v1::SCALE_ELO ? ">rating" : ">% of par",
       ">95% interval", ">matches", "version", ""}};
  for (const v1::Standing& entry : entries) {
    rows.push_back(
        {FormatRank(entry), entry.bot(), FormatRating(entry.rating(), scale),
         FormatInterval(entry, scale), absl::StrCat(entry.matches()),
         entry.version(),
         absl::StrCat(entry.entry() == v1::ENTRY_HOUSE ? "baseline " : "",
                      entry.provisional() ? "provisional" : "")});
  }
  PrintTable(rows);
}

void PrintWorstMatches(const v1::BotReport& report) {
  std::vector<std::vector<std::string>> rows = {
      {"worst matches", "outcome", ">score", ">par"}};
  for (const v1::Match& match : report.worst()) {
    rows.push_back({match.id(), OutcomeName(match.seats(0).outcome()),
                    absl::StrCat(match.seats(0).score()),
                    match.has_par() ? absl::StrCat(match.par().score()) : ""});
  }
  PrintTable(rows);
}

void PrintReport(const v1::BotReport& report) {
  if (report.seats().empty()) return PrintWorstMatches(report);
  std::vector<std::vector<std::string>> rows = {
      {"against", "version", ">won", ">tied", ">lost"}};
  for (const v1::BotReport::Rival& rival : report.rivals()) {
    rows.push_back({rival.bot(), rival.version(), absl::StrCat(rival.wins()),
                    absl::StrCat(rival.ties()), absl::StrCat(rival.losses())});
  }
  PrintTable(rows);
  Print();
  rows = {{">seat", ">matches", ">first"}};
  for (const v1::BotReport::Seat& seat : report.seats()) {
    rows.push_back({absl::StrCat(rows.size() - 1), absl::StrCat(seat.matches()),
                    absl::StrCat(seat.firsts())});
  }
  PrintTable(rows);
}

class Leaderboard final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena leaderboard frogger");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.Count("--round", round_, 1, std::numeric_limits<int>::max(),
                "An earlier round");
    flags.Text("--bot", "NAME", bot_,
               "This bot's record against each rival, or with one seat its "
               "worst matches");
    DeclareServer(flags, server_);
    DeclareJson(flags, json_);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Client client, Client::Connect(server_));
    if (!bot_.empty()) return ReportOnBot(client);
    // Read first, so that standings shown as frozen are the final ones.
    ARENA_ASSIGN_OR_RETURN(const v1::Ladder ladder,
                           FindLadder(client, ladder_));
    ARENA_ASSIGN_OR_RETURN(const v1::Leaderboard board,
                           FetchStandings(client, ladder_, round_));
    const v1::ClosingRound* closing =
        ladder.has_closing_round() && ladder.round() == board.round()
            ? &ladder.closing_round()
            : nullptr;
    if (json_) {
      PrintLeaderboardJson(board, closing);
      return absl::OkStatus();
    }
    std::string remark =
        ladder.round() == board.round() ? DescribeClosingRound(ladder) : "";
    if (remark.empty() && board.entries().empty()) remark = "no results yet";
    Print(Printable(board.ladder()), ", round ", board.round(),
          remark.empty() ? "" : ": ", remark);
    if (!board.entries().empty()) {
      board.scale() == v1::SCALE_BEST_SCORE
          ? PrintBestScores(board)
          : PrintRatings(board.entries(), board.scale());
    }
    if (!board.unplaced().empty()) {
      Print("\nConnected bots of accounts with no upload, as of round ",
            board.round() - 1, ":");
      PrintRatings(board.unplaced(), board.scale());
    }
    return absl::OkStatus();
  }

 private:
  absl::Status ReportOnBot(const Client& client) const {
    v1::GetBotReportRequest request;
    request.set_ladder(ladder_);
    request.set_bot(bot_);
    request.set_round(round_);
    ARENA_ASSIGN_OR_RETURN(const v1::BotReport report,
                           client.GetBotReport(request));
    json_ ? PrintMessageJson(report) : PrintReport(report);
    return absl::OkStatus();
  }

  std::string ladder_;
  int round_ = 0;
  std::string bot_;
  std::string server_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> LeaderboardCommand() {
  return std::make_unique<Leaderboard>();
}

}  // namespace botarena::client
