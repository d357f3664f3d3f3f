// `arena admin withdraw`, `close` and `export`.
#include <chrono>
#include <iostream>
#include <map>
#include <thread>
#include <tuple>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/admin/admin_client.h"
#include "client/admin/csv.h"
#include "client/commands/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/standings.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/join_flags.h"
#include "sdk/match/results.h"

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

// Each account's label as a CSV cell, by bot name. House bots have no label.
using Labels = std::map<std::string, std::string>;

// Call this after fetching the results, so that it covers every bot in them.
absl::StatusOr<Labels> ReadLabels(const AdminClient& client) {
  ARENA_ASSIGN_OR_RETURN(const auto accounts, client.ListAccounts());
  Labels labels;
  for (const v1::AccountList::Item& item : accounts) {
    for (const std::string& bot : item.account().bots()) {
      labels[bot] = TextCell(item.account().label());
    }
  }
  return labels;
}

template <typename... Cells>
void PrintRow(const Cells&... cells) {
  std::cout << absl::StrJoin(std::tuple(absl::StrCat(cells)...), ",") << '\n';
}

std::string Decimal(double number) { return absl::StrFormat("%.2f", number); }

void PrintStandings(const v1::Leaderboard& board, Labels& labels) {
  PrintRow("rank", "label", "bot", "version", "entry", "rating", "low", "high",
           "matches", "provisional");
  for (const auto* lines : {&board.entries(), &board.unplaced()}) {
    for (const v1::Standing& entry : *lines) {
      PrintRow(FormatRank(entry), labels[entry.bot()], TextCell(entry.bot()),
               TextCell(entry.version()), EntryName(entry.entry()),
               Decimal(entry.rating()), Decimal(entry.low()),
               Decimal(entry.high()), entry.matches(),
               entry.provisional() ? "true" : "false");
    }
  }
}

void PrintSeats(const v1::Match& match, Labels& labels) {
  const std::string ended = FormatUtc(match.ended());
  int number = 0;
  for (const v1::SeatResult& seat : match.seats()) {
    PrintRow(TextCell(match.id()), match.round(), ended,
             match.has_seed() ? absl::StrCat(match.seed()) : "", number++,
             labels[seat.bot()], TextCell(seat.bot()), TextCell(seat.version()),
             OutcomeName(seat.outcome()), FormatNumber(ScoreOf(seat)),
             seat.rank(),
             match.has_par() ? FormatNumber(ScoreOf(match.par())) : "",
             TextCell(seat.reason()));
  }
}

class AdminExportCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin export meanmax > standings.csv");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.Switch("--results", results_,
                 "A row for each seat of each match, instead of the standings");
    flags.Count("--round", round_, 1, Flags::kNoLimit, "An earlier round");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    ARENA_ASSIGN_OR_RETURN(const v1::Ladder ladder,
                           FindLadder(client.arena(), ladder_));
    ARENA_ASSIGN_OR_RETURN(
        const v1::Leaderboard board,
        FetchStandings(client.arena(), ladder.name(),
                       round_ == 0 ? ladder.round() : round_));
    if (results_) {
      ARENA_RETURN_IF_ERROR(PrintResults(client, board));
    } else {
      ARENA_ASSIGN_OR_RETURN(Labels labels, ReadLabels(client));
      PrintStandings(board, labels);
    }
    if (!results_ && !board.unplaced().empty()) {
      Note(
          "Rows with no rank are connected bots, as they stood before the "
          "closing round.");
    }
    if (board.round() == ladder.round() && ladder.has_closing_round() &&
        !ladder.closing_round().frozen()) {
      Note("The closing round is still being played, so this is not final.");
    }
    if (std::cout.flush()) return absl::OkStatus();
    return absl::DataLossError("the export could not be written");
  }

 private:
  static absl::Status PrintResults(const AdminClient& client,
                                   const v1::Leaderboard& board) {
    v1::ListMatchesRequest request;
    request.set_ladder(board.ladder());
    request.set_limit(kLargestPage);
    ARENA_ASSIGN_OR_RETURN(v1::MatchList page,
                           client.arena().ListMatches(request));
    ARENA_ASSIGN_OR_RETURN(Labels labels, ReadLabels(client));
    PrintRow("match", "round", "ended", "seed", "seat", "label", "bot",
             "version", "outcome", "score", "rank", "par", "reason");
    while (true) {
      for (const v1::Match& match : page.matches()) {
        if (match.round() == board.round()) PrintSeats(match, labels);
      }
      if (page.next_page_token().empty()) return absl::OkStatus();
      request.set_page_token(page.next_page_token());
      ARENA_ASSIGN_OR_RETURN(page, client.arena().ListMatches(request));
    }
  }

  std::string ladder_;
  bool results_ = false;
  int round_ = 0;
  AdminFlags admin_;
};

}  // namespace

void AddAdminLadderCommands(CommandList& commands) {
  commands.Add<AdminWithdrawCommand>("withdraw", "Take a bot off a ladder");
  commands.Add<AdminCloseCommand>(
      "close", "End a ladder's ranked play, and begin its closing round");
  commands.Add<AdminExportCommand>(
      "export", "Print standings or results as CSV, with the accounts' labels");
}

}  // namespace botarena::client
