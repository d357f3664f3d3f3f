#include "sdk/cli/report.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "sdk/base/text.h"
#include "sdk/games/catalog.h"
#include "sdk/match/results.h"

namespace botarena {
namespace {

constexpr size_t kLongestDetail = 5000;

}  // namespace

std::string DescribeSeat(const v1::Match& match, int seat) {
  const v1::SeatResult& result = match.seats(seat);
  std::string words = OutcomeName(result.outcome());
  if (result.outcome() == v1::OUTCOME_FINISHED) {
    return absl::StrCat(words, " with ", FormatNumber(ScoreOf(result)));
  }
  if (result.outcome() == v1::OUTCOME_UNSPECIFIED) return words;
  absl::StrAppend(&words, " at frame ", result.frame());
  if (match.seats_size() > 1 ? !IsVoid(match) : HasScore(result)) {
    absl::StrAppend(&words, " with ", FormatNumber(ScoreOf(result)));
  }
  return absl::StrCat(words, " (", Printable(result.reason(), 1000), ")");
}

std::string DescribeDetails(const v1::SeatResult& seat) {
  std::map<std::string, std::string> details;
  for (const auto& [name, value] : seat.details().fields()) {
    details[Printable(name)] =
        value.has_number_value() ? FormatNumber(value.number_value())
        : value.has_bool_value()
            ? (value.bool_value() ? "yes" : "no")
            : Printable(value.string_value(), kLongestDetail);
  }
  return absl::StrJoin(details, ", ", absl::PairFormatter(" "));
}

std::string DescribePar(const v1::Match& match) {
  if (!match.has_par() || match.seats().empty()) return "";
  const v1::Par& par = match.par();
  bool higher_is_better = par.higher_is_better();
  if (!par.has_higher_is_better()) {
    const absl::StatusOr<const Game*> game = FindGame(match.game());
    if (!game.ok()) return "";
    higher_is_better = (*game)->facts().higher_is_better;
  }
  return absl::StrFormat(
      "%.4g%% of par %s%s",
      PercentOfPar(match.seats(0), ScoreOf(par), higher_is_better),
      FormatNumber(ScoreOf(par)), par.optimal() ? " (optimal)" : "");
}

std::string DescribeMatch(const v1::Match& match) {
  if (match.seats_size() > 1 && IsVoid(match)) return DescribeSeat(match, 0);
  std::vector<int> seats(match.seats_size());
  std::iota(seats.begin(), seats.end(), 0);
  std::ranges::stable_sort(seats, {},
                           [&](int seat) { return match.seats(seat).rank(); });
  std::vector<std::string> parts;
  for (const int seat : seats) {
    const v1::SeatResult& result = match.seats(seat);
    const bool is_ranked = seats.size() > 1 && result.rank() > 0;
    parts.push_back(
        absl::StrCat(is_ranked ? absl::StrCat("#", result.rank(), " ") : "",
                     Printable(result.bot()), " ", DescribeSeat(match, seat)));
  }
  if (std::string par = DescribePar(match); !par.empty()) parts.push_back(par);
  return absl::StrJoin(parts, ", ");
}

}  // namespace botarena
