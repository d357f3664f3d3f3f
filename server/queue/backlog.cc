#include "server/queue/backlog.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "sdk/games/support/status.h"
#include "server/store/matches.h"
#include "server/store/totals.h"

namespace botarena::server {
namespace {

constexpr int kFirstMatches = 12;
// From the lower end of an interval to the upper.
constexpr double kNarrowInElo = 200;
constexpr double kNarrowInPercent = 15;
constexpr double kNoRival = std::numeric_limits<double>::infinity();

double Width(const v1::Standing& standing) {
  return standing.high() - standing.low();
}

double Clearance(const v1::Standing& one, const v1::Standing& other) {
  const double margin = std::hypot(Width(one), Width(other)) / 2;
  return margin > 0 ? std::abs(one.rating() - other.rating()) / margin
                    : kNoRival;
}

}  // namespace

absl::StatusOr<std::vector<Contender>> ReadContenders(
    Sql& sql, Ratings& ratings, const Ladder& ladder,
    const Toolboxes& toolboxes) {
  ARENA_ASSIGN_OR_RETURN(std::vector<Player> uploads,
                         ReadUploadsInPlay(sql, ladder.name));
  std::vector<Contender> contenders;
  for (Player& upload : uploads) {
    if (!toolboxes.empty() && !WhyNoWorker(toolboxes, upload.tools).empty())
      continue;
    contenders.push_back({std::move(upload)});
  }
  if (contenders.empty()) return contenders;

  ARENA_ASSIGN_OR_RETURN(const Round round, FindRound(sql, ladder.name, 0));
  if (round.scale != v1::SCALE_BEST_SCORE) {
    ARENA_ASSIGN_OR_RETURN(const auto standings, ratings.Current(round));
    Appraise(*standings, round.scale, contenders);
    ARENA_ASSIGN_OR_RETURN(auto without_par,
                           CountMatchesWithoutPar(sql, round.id));
    for (Contender& contender : contenders) {
      contender.without_par = without_par[contender.player.entrant.version_id];
    }
    return contenders;
  }
  // A best score has no interval, so the first matches are all that it gets.
  for (Contender& contender : contenders) {
    ARENA_ASSIGN_OR_RETURN(
        const int64_t played,
        CountMatches(sql, round.id, contender.player.entrant.version_id));
    contender.rated = static_cast<int>(played);
    contender.clearance = kNoRival;
  }
  return contenders;
}

void Appraise(const Standings& standings, v1::Scale scale,
              std::vector<Contender>& contenders) {
  std::map<int64_t, Contender*> by_id;
  for (Contender& contender : contenders) {
    const int64_t id = contender.player.entrant.version_id;
    by_id[id] = &contender;
    contender.clearance = kNoRival;
    const RatedVersion* version = standings.Find(id);
    if (version == nullptr) continue;
    contender.rated = version->standing.matches();
    contender.width =
        Width(version->standing) /
        (scale == v1::SCALE_ELO ? kNarrowInElo : kNarrowInPercent);
  }

  Standings::Lines board = standings.ranked();
  std::erase_if(board, [](const RatedVersion* line) {
    return line->standing.entry() == v1::ENTRY_HOUSE;
  });
  std::ranges::sort(board, {}, [](const RatedVersion* line) {
    return line->standing.rating();
  });
  for (size_t i = 1; i < board.size(); ++i) {
    const double clearance =
        Clearance(board[i - 1]->standing, board[i]->standing);
    for (const int64_t id : {board[i - 1]->id, board[i]->id}) {
      const auto found = by_id.find(id);
      if (found == by_id.end()) continue;
      found->second->clearance = std::min(found->second->clearance, clearance);
    }
  }
}

Need NeedOf(const Contender& contender, int begun, int most) {
  if (begun >= most) return Need::kNone;
  const int counting = begun - contender.without_par;
  if (counting < kFirstMatches) return Need::kFirstMatches;
  // Whether it needs more is not known until the rating has caught up.
  if (counting - contender.rated > contender.rated / 4) return Need::kNone;
  if (contender.width > 1) return Need::kNarrowInterval;
  return contender.clearance < 1 ? Need::kClearOrder : Need::kNone;
}

}  // namespace botarena::server
