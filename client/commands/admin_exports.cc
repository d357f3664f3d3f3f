// `arena admin export` and `grades`.
#include <algorithm>
#include <map>

#include "client/admin/admin_client.h"
#include "client/admin/roster_columns.h"
#include "client/admin/sheet.h"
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

// Each account's label, by bot name. House bots have no label.
using Labels = std::map<std::string, std::string>;

// Call this after fetching the results, so that it covers every bot in them.
absl::StatusOr<Labels> ReadLabels(const AdminClient& client) {
  ARENA_ASSIGN_OR_RETURN(const auto accounts, client.ListAccounts());
  Labels labels;
  for (const v1::AccountList::Item& item : accounts) {
    for (const std::string& bot : item.account().bots())
      labels[bot] = item.account().label();
  }
  return labels;
}

Cell RankCell(const v1::Standing& standing) {
  return standing.rank() > 0 ? Cell::Number(standing.rank()) : Cell();
}

bool IsBeingDecided(const v1::Ladder& ladder) {
  return ladder.has_closing_round() && !ladder.closing_round().frozen();
}

void AddSeatRows(const v1::Match& match, Labels& labels, Sheet& sheet) {
  for (int number = 0; const v1::SeatResult& seat : match.seats()) {
    sheet.AddRow(
        {Cell::Text(match.id()), Cell::Number(match.round()),
         Cell::Plain(FormatUtc(match.ended())),
         match.has_seed() ? Cell::Plain(absl::StrCat(match.seed())) : Cell(),
         Cell::Number(number++), Cell::Text(labels[seat.bot()]),
         Cell::Text(seat.bot()), Cell::Text(seat.version()),
         Cell::Plain(OutcomeName(seat.outcome())), Cell::Number(ScoreOf(seat)),
         Cell::Number(seat.rank()),
         match.has_par() ? Cell::Number(ScoreOf(match.par())) : Cell(),
         Cell::Text(seat.reason())});
  }
}

class AdminExportCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin export meanmax --out standings.xlsx");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.Switch("--results", results_,
                 "A row for each seat of each match, instead of the standings");
    flags.Count("--round", round_, 1, Flags::kNoLimit, "An earlier round");
    flags.Text("--out", "FILE", out_, kOutHelp);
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
    ARENA_RETURN_IF_ERROR(results_ ? WriteResults(client, board)
                                   : WriteStandings(client, board));
    if (!results_ && !board.unplaced().empty())
      Note(
          "Rows with no rank are connected bots, as they stood before the "
          "closing round.");
    if (board.round() == ladder.round() && IsBeingDecided(ladder))
      Note("The closing round is still being played, so this is not final.");
    return absl::OkStatus();
  }

 private:
  absl::Status WriteStandings(const AdminClient& client,
                              const v1::Leaderboard& board) const {
    ARENA_ASSIGN_OR_RETURN(Labels labels, ReadLabels(client));
    ARENA_ASSIGN_OR_RETURN(
        const auto sheet,
        Sheet::Open(out_, {"rank", "label", "bot", "version", "entry", "rating",
                           "low", "high", "matches", "provisional"}));
    for (const auto* lines : {&board.entries(), &board.unplaced()}) {
      for (const v1::Standing& entry : *lines) {
        sheet->AddRow({RankCell(entry), Cell::Text(labels[entry.bot()]),
                       Cell::Text(entry.bot()), Cell::Text(entry.version()),
                       Cell::Plain(EntryName(entry.entry())),
                       Cell::Decimal(entry.rating()),
                       Cell::Decimal(entry.low()), Cell::Decimal(entry.high()),
                       Cell::Number(entry.matches()),
                       Cell::Plain(entry.provisional() ? "true" : "false")});
      }
    }
    return sheet->Finish();
  }

  absl::Status WriteResults(const AdminClient& client,
                            const v1::Leaderboard& board) const {
    v1::ListMatchesRequest request;
    request.set_ladder(board.ladder());
    request.set_limit(kLargestPage);
    ARENA_ASSIGN_OR_RETURN(v1::MatchList page,
                           client.arena().ListMatches(request));
    ARENA_ASSIGN_OR_RETURN(Labels labels, ReadLabels(client));
    ARENA_ASSIGN_OR_RETURN(
        const auto sheet,
        Sheet::Open(out_,
                    {"match", "round", "ended", "seed", "seat", "label", "bot",
                     "version", "outcome", "score", "rank", "par", "reason"}));
    while (true) {
      for (const v1::Match& match : page.matches()) {
        if (match.round() == board.round()) AddSeatRows(match, labels, *sheet);
      }
      if (page.next_page_token().empty()) return sheet->Finish();
      request.set_page_token(page.next_page_token());
      ARENA_ASSIGN_OR_RETURN(page, client.arena().ListMatches(request));
    }
  }

  std::string ladder_;
  bool results_ = false;
  int round_ = 0;
  std::string out_;
  AdminFlags admin_;
};

class AdminGradesCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin grades --out grades.xlsx");
    flags.List("--ladder", "NAME", names_, "Only these ladders");
    flags.Text("--out", "FILE", out_, kOutHelp);
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    ARENA_ASSIGN_OR_RETURN(const std::vector<v1::Ladder> ladders,
                           ChooseLadders(client));
    // By ladder, and then by label.
    std::vector<std::map<std::string, v1::EntryList::Item>> entries;
    for (const v1::Ladder& ladder : ladders) {
      ARENA_ASSIGN_OR_RETURN(const auto items,
                             client.ListEntries(ladder.name()));
      entries.emplace_back();
      for (const v1::EntryList::Item& item : items)
        entries.back()[item.label()] = item;
      if (!ladder.closed() || ladder.has_extended_until() ||
          IsBeingDecided(ladder))
        Note(Printable(ladder.name()) +
             " is still being played, so its columns are not final.");
    }
    ARENA_ASSIGN_OR_RETURN(const auto accounts, client.ListAccounts());
    RosterColumns roster;
    for (const v1::AccountList::Item& account : accounts)
      roster.Add(account.entry());
    std::vector<std::string> headings = {"label"};
    std::ranges::copy(roster.headings(), std::back_inserter(headings));
    for (const v1::Ladder& ladder : ladders) {
      for (const char* column :
           {" rank", " rating", " uploaded", " bot", " state"})
        headings.push_back(ladder.name() + column);
    }
    ARENA_ASSIGN_OR_RETURN(const auto sheet, Sheet::Open(out_, headings));
    for (const v1::AccountList::Item& account : accounts) {
      std::vector<Cell> cells = {Cell::Text(account.account().label())};
      std::ranges::copy(roster.CellsOf(account.entry()),
                        std::back_inserter(cells));
      for (auto& by_label : entries)
        std::ranges::copy(CellsOf(by_label[account.account().label()]),
                          std::back_inserter(cells));
      sheet->AddRow(cells);
    }
    ARENA_RETURN_IF_ERROR(sheet->Finish());
    if (!out_.empty())
      Print("Wrote ", Counted(std::ssize(accounts), "account"), " and ",
            Counted(std::ssize(ladders), "ladder"), " to ", Printable(out_),
            ".");
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<std::vector<v1::Ladder>> ChooseLadders(
      const AdminClient& client) const {
    std::vector<v1::Ladder> ladders;
    for (const std::string& name : names_) {
      ARENA_ASSIGN_OR_RETURN(ladders.emplace_back(),
                             FindLadder(client.arena(), name));
    }
    if (!ladders.empty()) return ladders;
    v1::ListLaddersRequest all;
    all.set_with_retired(true);
    ARENA_ASSIGN_OR_RETURN(const v1::LadderList list,
                           client.arena().ListLadders(all));
    return std::vector(list.ladders().begin(), list.ladders().end());
  }

  static std::vector<Cell> CellsOf(const v1::EntryList::Item& item) {
    const v1::Standing& standing = item.standing();

    return {RankCell(standing),
            item.has_standing() ? Cell::Decimal(standing.rating()) : Cell(),
            item.has_submission()
                ? Cell::Plain(FormatUtc(item.submission().created()))
                : Cell(),
            Cell::Text(item.has_standing() ? standing.bot()
                                           : item.submission().bot()),
            Cell::Plain(StateOfEntry(item))};
  }

  std::vector<std::string> names_;
  std::string out_;
  AdminFlags admin_;
};

}  // namespace

void AddAdminExportCommands(CommandList& commands) {
  commands.Add<AdminExportCommand>(
      "export", "Export standings or results, with the accounts' labels");
  commands.Add<AdminGradesCommand>(
      "grades", "Export every account's rank and rating on each ladder");
}

}  // namespace botarena::client
