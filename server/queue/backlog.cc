#include "server/queue/backlog.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "sdk/games/support/status.h"
#include "server/ranking/leaderboards.h"
#include "server/store/matches.h"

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

absl::StatusOr<std::vector<Contender>> ReadContenders(Sql& sql,
                                                      Ratings& ratings,
                                                      const Ladder& ladder) {
  ARENA_ASSIGN_OR_RETURN(std::vector<Player> uploads,
                         ReadUploadsInPlay(sql, ladder.name));
  std::vector<Contender> contenders;
  for (Player& upload : uploads) contenders.push_back({std::move(upload)});
  if (contenders.empty()) return contenders;

  ARENA_ASSIGN_OR_RETURN(const Round round, FindRound(sql, ladder, 0));
  if (round.scale != v1::SCALE_BEST_SCORE) {
    ARENA_ASSIGN_OR_RETURN(auto versions, RateVersions(sql, ratings, round));
    Appraise(std::move(versions), round.scale, contenders);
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

void Appraise(std::vector<RatedVersion> versions, v1::Scale scale,
              std::vector<Contender>& contenders) {
  std::map<int64_t, Contender*> by_id;
  for (Contender& contender : contenders) {
    contender.clearance = kNoRival;
    by_id[contender.player.entrant.version_id] = &contender;
  }
  for (const RatedVersion& version : versions) {
    const auto found = by_id.find(version.id);
    if (found == by_id.end()) continue;
    found->second->rated = version.standing.matches();
    found->second->width =
        Width(version.standing) /
        (scale == v1::SCALE_ELO ? kNarrowInElo : kNarrowInPercent);
  }

  std::vector<RatedVersion> board = RankNewest(std::move(versions));
  std::erase_if(board, [](const RatedVersion& version) {
    return version.standing.entry() == v1::ENTRY_HOUSE;
  });
  std::ranges::sort(board, {}, [](const RatedVersion& version) {
    return version.standing.rating();
  });
  for (size_t i = 1; i < board.size(); ++i) {
    const double clearance =
        Clearance(board[i - 1].standing, board[i].standing);
    for (const int64_t id : {board[i - 1].id, board[i].id}) {
      const auto found = by_id.find(id);
      if (found == by_id.end()) continue;
      found->second->clearance = std::min(found->second->clearance, clearance);
    }
  }
}

Need NeedOf(const Contender& contender, int begun, int most) {
  if (begun >= most) return Need::kNone;
  if (begun < kFirstMatches) return Need::kFirstMatches;
  // Whether it needs more is not known until the rating has caught up.
  const int unrated = begun - contender.rated;
  if (unrated > contender.rated / 4) return Need::kNone;
  if (contender.width > 1) return Need::kNarrowInterval;
  return contender.clearance < 1 ? Need::kClearOrder : Need::kNone;
}

}  // namespace botarena::server
