#include "client/support/tournaments.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "client/support/output.h"
#include "client/support/standings.h"
#include "sdk/base/text.h"

namespace botarena::client {

std::string FormatName(v1::Tournament::Format format) {
  return absl::AsciiStrToLower(absl::StrReplaceAll(
      v1::Tournament::Format_Name(format), {{"FORMAT_", ""}, {"_", "-"}}));
}

absl::StatusOr<v1::Tournament::Format> ParseFormat(const std::string& name) {
  const auto letters = [](const std::string& text) {
    return absl::AsciiStrToLower(
        absl::StrReplaceAll(text, {{"-", ""}, {"_", ""}, {" ", ""}}));
  };
  std::vector<std::string> names;
  for (int number = 1; number <= v1::Tournament::Format_MAX; ++number) {
    const auto format = static_cast<v1::Tournament::Format>(number);
    if (letters(names.emplace_back(FormatName(format))) == letters(name))
      return format;
  }
  return UnknownName("format", name, names);
}

std::string DescribeHeat(const v1::Tournament::Heat& heat) {
  std::vector<std::string> parts;
  for (const v1::Tournament::Player& player : heat.players()) {
    parts.push_back(absl::StrCat(
        Printable(player.bot()), " (", player.seed(), ") ",
        heat.players_size() == 1 ? "has a bye" : FormatNumber(player.points()),
        player.won() && heat.players_size() > 1 ? "*" : ""));
  }
  return absl::StrJoin(parts, "  :  ");
}

std::string DescribeTournament(const v1::Tournament& tournament) {
  const std::string state = tournament.finished() ? "finished"
                            : !tournament.stuck().empty()
                                ? "stuck: " + tournament.stuck()
                            : tournament.stages().empty()
                                ? "under way"
                                : "at " + tournament.stages().rbegin()->name();
  return Printable(absl::StrCat(tournament.name(), " on ", tournament.ladder(),
                                ": ", tournament.staged() ? "staged " : "",
                                FormatName(tournament.format()), ", best of ",
                                tournament.best_of(), ", ", state),
                   1000);
}

void PrintTournament(const v1::Tournament& tournament) {
  PrintLine(DescribeTournament(tournament));
  for (const v1::Tournament::Stage& stage : tournament.stages()) {
    Print("\n", Printable(stage.name()));
    for (const v1::Tournament::Heat& heat : stage.heats())
      Print("  ", DescribeHeat(heat));
  }
  if (!tournament.finished()) return;
  Table rows = {{">#", "bot", ">points", ">matches"}};
  for (const v1::Standing& entry : tournament.entries())
    rows.push_back({FormatRank(entry), entry.bot(),
                    absl::StrFormat("%.4g", entry.rating()),
                    absl::StrCat(entry.matches())});
  Print();
  PrintTable(rows);
}

}  // namespace botarena::client
