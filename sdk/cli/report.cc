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
    return absl::StrCat(words, " with ", result.score());
  }
  if (result.outcome() == v1::OUTCOME_UNSPECIFIED) return words;
  absl::StrAppend(&words, " at frame ", result.frame());
  if (match.seats_size() > 1 && !IsVoid(match)) {
    absl::StrAppend(&words, " with ", result.score());
  }
  return absl::StrCat(words, " (", Printable(result.reason(), 1000), ")");
}

std::string DescribeDetails(const v1::SeatResult& seat) {
  std::map<std::string, std::string> details;
  for (const auto& [name, value] : seat.details().fields()) {
    details[Printable(name)] =
        value.has_number_value() ? absl::StrFormat("%.0f", value.number_value())
        : value.has_bool_value()
            ? (value.bool_value() ? "yes" : "no")
            : Printable(value.string_value(), kLongestDetail);
  }
  return absl::StrJoin(details, ", ", absl::PairFormatter(" "));
}

std::string DescribePar(const v1::Match& match) {
  const absl::StatusOr<const Game*> game = FindGame(match.game());
  if (!match.has_par() || match.seats().empty() || !game.ok()) return "";
  return absl::StrFormat("%.4g%% of par %d%s",
                         PercentOfPar(match.seats(0), match.par().score(),
                                      (*game)->facts().higher_is_better),
                         match.par().score(),
                         match.par().optimal() ? " (optimal)" : "");
}

std::string DescribeMatch(const v1::Match& match) {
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
