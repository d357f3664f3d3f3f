// `arena matches`, `ladders`, `leaderboard` and `logs`.
#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/commands/command.h"
#include "client/support/json_output.h"
#include "client/support/logs.h"
#include "client/support/output.h"
#include "client/support/standings.h"
#include "client/support/submissions.h"
#include "sdk/base/clock.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/join_flags.h"
#include "sdk/cli/report.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

class MatchesCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena matches --bot me --outcome lost");
    flags.Text("--ladder", "NAME", *request_.mutable_ladder(),
               "Only on this ladder");
    flags.Text("--bot", "NAME", *request_.mutable_bot(), "Only with this bot");
    flags.Text("--outcome", "O", outcome_,
               "Only where a seat, or that bot's, ended so");
    flags.Count("--limit", limit_, 1, Flags::kNoLimit,
                "The newest so many (20)");
    flags.Switch("--live", live_, "Those that are running instead");
    DeclareServer(flags);
    DeclareJson(flags);
  }

  absl::Status Run() override {
    if (!outcome_.empty()) {
      ARENA_ASSIGN_OR_RETURN(const v1::Outcome outcome, ParseOutcome(outcome_));
      request_.set_outcome(outcome);
    }
    request_.set_live(live_);
    ARENA_ASSIGN_OR_RETURN(const Client client, Connect());
    Table rows = {{"match", "ended", "ladder", "result"}};
    do {
      request_.set_limit(std::min(limit_, kLargestPage));
      ARENA_ASSIGN_OR_RETURN(const v1::MatchList page,
                             client.ListMatches(request_));
      for (const v1::Match& match : page.matches()) {
        if (json()) {
          PrintMatchJson(match);
        } else {
          rows.push_back({match.id(),
                          match.has_ended() ? DescribeTime(match.ended()) : "-",
                          match.ladder(), DescribeMatch(match)});
        }
      }
      limit_ -= page.matches_size();
      request_.set_page_token(page.next_page_token());
    } while (limit_ > 0 && !request_.page_token().empty());
    if (!json()) rows.size() > 1 ? PrintTable(rows) : Print("No matches.");
    return absl::OkStatus();
  }

 private:
  v1::ListMatchesRequest request_;
  std::string outcome_;
  int limit_ = 20;
  bool live_ = false;
};

std::string DescribeTerms(const v1::Ladder& ladder) {
  if (ladder.retired()) return "nobody; retired";
  std::vector<std::string> terms;
  for (const int entry : ladder.admits()) {
    // The config says "uploads" where JSON says "upload".
    terms.push_back(entry == v1::ENTRY_UPLOAD ? "uploads" : EntryName(entry));
  }
  return absl::StrCat(
      absl::StrJoin(terms, ", "), ladder.fixed_level() ? "; fixed level" : "",
      ladder.has_closes() ? (ladder.closed() ? "; closed " : "; closes ") +
                                DescribeTime(ladder.closes())
                          : "",
      ladder.has_extended_until()
          ? "; extensions until " + DescribeTime(ladder.extended_until())
          : "",
      ladder.by_invitation() ? "; named accounts only" : "");
}

// "c, python (numpy, scipy)".
std::string DescribeLanguages(const v1::Ladder& ladder) {
  std::vector<std::string> names;
  for (const v1::Language& language : ladder.languages()) {
    names.push_back(language.name());
    if (language.libraries().empty()) continue;
    absl::StrAppend(&names.back(), " (",
                    absl::StrJoin(language.libraries(), ", "), ")");
  }
  return Printable(absl::StrJoin(names, ", "), 1000);
}

class LaddersCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena ladders --server tls://arena.example.org:7420");
    flags.Switch("--all", all_,
                 "Also those that have left the server's config");
    DeclareServer(flags);
    DeclareJson(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Client client, Connect());
    v1::ListLaddersRequest request;
    request.set_with_retired(all_);
    ARENA_ASSIGN_OR_RETURN(const v1::LadderList list,
                           client.ListLadders(request));
    Table rows = {{"ladder", "game", ">round", "clock", "admits", "options"}};
    for (const v1::Ladder& ladder : list.ladders()) {
      if (json()) PrintLadderJson(ladder);
      rows.push_back({ladder.name(), ladder.game(),
                      absl::StrCat(ladder.round()), FormatClock(ladder.clock()),
                      DescribeTerms(ladder),
                      DescribeOptions(
                          {ladder.options().begin(), ladder.options().end()})});
    }
    if (json()) return absl::OkStatus();
    PrintTable(rows);
    // All ladders share the workers.
    const auto open = std::ranges::find_if(
        list.ladders(), [](const auto& it) { return it.languages_size() > 0; });
    if (open != list.ladders().end())
      Print("Uploads may be in ", DescribeLanguages(*open), ".");
    for (const v1::Ladder& ladder : list.ladders()) {
      const std::string closing = DescribeClosingRound(ladder);
      if (!closing.empty()) Print(Printable(ladder.name()), ": ", closing);
    }
    return absl::OkStatus();
  }

 private:
  bool all_ = false;
};

void PrintBestScores(const v1::Leaderboard& board) {
  Table rows = {{">#", "bot", ">best score", ">runs", "best match"}};
  for (const v1::Standing& entry : board.entries()) {
    rows.push_back({absl::StrCat(entry.rank()), entry.bot(),
                    FormatNumber(entry.rating()), absl::StrCat(entry.matches()),
                    entry.best_match()});
  }
  PrintTable(rows);
}

void PrintWorstMatches(const v1::BotReport& report) {
  Table rows = {{"worst matches", "outcome", ">score", ">par"}};
  for (const v1::Match& match : report.worst()) {
    rows.push_back({match.id(), OutcomeName(match.seats(0).outcome()),
                    FormatNumber(ScoreOf(match.seats(0))),
                    match.has_par() ? FormatNumber(ScoreOf(match.par())) : ""});
  }
  PrintTable(rows);
}

void PrintReport(const v1::BotReport& report) {
  if (report.seats().empty()) return PrintWorstMatches(report);
  Table rows = {{"against", "version", ">won", ">tied", ">lost"}};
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

class LeaderboardCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena leaderboard frogger");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.Count("--round", round_, 1, Flags::kNoLimit, "An earlier round");
    flags.Text("--bot", "NAME", bot_,
               "This bot's record against each rival, or with one seat its "
               "worst matches");
    DeclareServer(flags);
    DeclareJson(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Client client, Connect());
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
    if (json()) {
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
    if (!board.corrections().empty()) Print("\nThe organiser's decisions:");
    for (const v1::Correction& entry : board.corrections()) {
      Print(DescribeTime(entry.time()), "  ", Printable(entry.action(), 1000),
            entry.match_id().empty()
                ? ""
                : " Match " + Printable(entry.match_id()) + ".",
            " Reason: ", Printable(entry.reason(), 1000));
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
    json() ? PrintMessageJson(report) : PrintReport(report);
    return absl::OkStatus();
  }

  std::string ladder_;
  int round_ = 0;
  std::string bot_;
};

class LogsCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena logs 7f3k2m9q1xwz");
    flags.RequiredText("ID", "", id_,
                       "A finished match, for standard error by frame; or a "
                       "submission, for its build log");
    DeclareServer(flags);
    DeclareJson(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Client client, Connect());
    const absl::StatusOr<v1::Submission> submission = client.GetSubmission(id_);
    if (!absl::IsNotFound(submission.status())) {
      if (submission.ok()) PrintBuildLog(*submission, json());
      return submission.status();
    }
    if (absl::IsNotFound(client.GetMatch(id_).status())) {
      return absl::NotFoundError(
          absl::StrCat("there is no finished match ", Quoted(id_),
                       ", and no such submission of yours"));
    }
    ARENA_ASSIGN_OR_RETURN(const v1::Logs logs, client.GetLogs(id_));
    PrintMatchLogs(logs, json());
    return absl::OkStatus();
  }

 private:
  std::string id_;
};

}  // namespace

void AddQueryCommands(CommandList& commands) {
  commands.Add<MatchesCommand>("matches", "List ranked matches");
  commands.Add<LaddersCommand>("ladders", "List a server's ladders");
  commands.Add<LeaderboardCommand>("leaderboard", "Print a ladder's standings");
  commands.Add<LogsCommand>(
      "logs",
      "Print what your bot logged in a match, or an upload's build log");
}

}  // namespace botarena::client
