#include "server/scheduling/backlog.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "sdk/base/status.h"
#include "server/store/matches.h"
#include "server/store/totals.h"

namespace botarena::server {
namespace {

constexpr int kFirstMatches = 12;
// An interval of at most this width is narrow.
constexpr double kNarrowInElo = 200;
constexpr double kNarrowInPercent = 15;
constexpr double kNoRival = std::numeric_limits<double>::infinity();

double Width(const v1::Standing& standing) {
  return standing.high() - standing.low();
}

double NarrowWidth(v1::Scale scale, const v1::Standing& standing) {
  if (scale == v1::SCALE_ELO) return kNarrowInElo;
  if (scale == v1::SCALE_PERCENT_OF_PAR) return kNarrowInPercent;
  return std::max(std::abs(standing.rating()), 1e-9) * kNarrowInPercent / 100;
}

double Separation(const v1::Standing& one, const v1::Standing& other) {
  const double margin = std::hypot(Width(one), Width(other)) / 2;
  return margin > 0 ? std::abs(one.rating() - other.rating()) / margin
                    : kNoRival;
}

}  // namespace

absl::StatusOr<std::vector<ActiveUpload>> ReadActiveUploads(
    Sql& sql, Ratings& ratings, const Ladder& ladder,
    const Toolboxes& toolboxes) {
  ARENA_ASSIGN_OR_RETURN(std::vector<UploadedBot> in_play,
                         ReadUploadsInPlay(sql, ladder.name));
  std::vector<ActiveUpload> uploads;
  for (UploadedBot& upload : in_play) {
    if (!toolboxes.empty() && !WhyNoWorker(toolboxes, upload.tools).empty())
      continue;
    uploads.push_back({std::move(upload)});
  }
  if (uploads.empty()) return uploads;

  ARENA_ASSIGN_OR_RETURN(const Round round, FindRound(sql, ladder.name, 0));
  if (round.scale != v1::SCALE_BEST_SCORE) {
    ARENA_ASSIGN_OR_RETURN(const auto standings, ratings.Current(round));
    MeasureUncertainty(*standings, round.scale, uploads);
    ARENA_ASSIGN_OR_RETURN(auto without_par,
                           CountMatchesWithoutPar(sql, round.id));
    for (ActiveUpload& upload : uploads) {
      upload.without_par = without_par[upload.bot.entrant.version_id];
    }
    return uploads;
  }
  // A best score has no interval, so the first matches are all that it gets.
  for (ActiveUpload& upload : uploads) {
    ARENA_ASSIGN_OR_RETURN(
        const int64_t played,
        CountMatches(sql, round.id, upload.bot.entrant.version_id));
    upload.rated = static_cast<int>(played);
    upload.separation = kNoRival;
  }
  return uploads;
}

void MeasureUncertainty(const Standings& standings, v1::Scale scale,
                        std::vector<ActiveUpload>& uploads) {
  std::map<int64_t, ActiveUpload*> by_id;
  for (ActiveUpload& upload : uploads) {
    const int64_t id = upload.bot.entrant.version_id;
    by_id[id] = &upload;
    upload.separation = kNoRival;
    const RatedVersion* version = standings.Find(id);
    if (version == nullptr) continue;
    upload.rated = version->standing.matches();
    upload.width =
        Width(version->standing) / NarrowWidth(scale, version->standing);
  }

  Standings::Lines board = standings.ranked();
  std::erase_if(board, [](const RatedVersion* line) {
    return line->standing.entry() == v1::ENTRY_HOUSE;
  });
  std::ranges::sort(board, {}, [](const RatedVersion* line) {
    return line->standing.rating();
  });
  for (size_t i = 1; i < board.size(); ++i) {
    const double separation =
        Separation(board[i - 1]->standing, board[i]->standing);
    for (const int64_t id : {board[i - 1]->id, board[i]->id}) {
      const auto found = by_id.find(id);
      if (found == by_id.end()) continue;
      found->second->separation =
          std::min(found->second->separation, separation);
    }
  }
}

Need NeedOf(const ActiveUpload& upload, int begun, int most) {
  if (begun >= most) return Need::kNone;
  const int counting = begun - upload.without_par;
  if (counting < kFirstMatches) return Need::kFirstMatches;
  // Whether it needs more is not known until the rating has caught up.
  if (counting - upload.rated > upload.rated / 4) return Need::kNone;
  if (upload.width > 1) return Need::kNarrowInterval;
  return upload.separation < 1 ? Need::kClearOrder : Need::kNone;
}

int CountWantedMatches(const ActiveUpload& upload, int most) {
  const int ended = upload.rated + upload.without_par;
  if (NeedOf(upload, ended, most) == Need::kNone) return 0;
  return std::clamp(kFirstMatches - upload.rated, 1, most - ended);
}

int64_t Backlog::CountJobs() const {
  int64_t jobs = std::ssize(builds);
  for (const LadderWork& ladder : ladders) jobs += ladder.matches_wanted;
  for (const RoundWork& round : rounds) jobs += round.left;
  return jobs;
}

}  // namespace botarena::server
