#include <iostream>
#include <limits>
#include <map>
#include <tuple>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/admin/admin_client.h"
#include "client/admin/csv.h"
#include "client/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/standings.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/games/support/status.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

constexpr int kMatchesPerPage = 1000;

// As cells, by the bot's name. The house's bots have none.
using Labels = std::map<std::string, std::string>;

// Read after the results, it knows every name in them.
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
             OutcomeName(seat.outcome()), seat.score(), seat.rank(),
             match.has_par() ? absl::StrCat(match.par().score()) : "",
             TextCell(seat.reason()));
  }
}

class AdminExport final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin export meanmax > standings.csv");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.Switch("--results", results_,
                 "A row for each seat of each match, instead of the standings");
    flags.Count("--round", round_, 1, std::numeric_limits<int>::max(),
                "An earlier round");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const AdminClient client,
                           AdminClient::Connect(admin_));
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
    request.set_limit(kMatchesPerPage);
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

std::unique_ptr<Command> AdminExportCommand() {
  return std::make_unique<AdminExport>();
}

}  // namespace botarena::client
