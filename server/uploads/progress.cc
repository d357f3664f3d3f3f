#include "server/uploads/progress.h"

#include <map>
#include <string>
#include <utility>

#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "server/ranking/leaderboards.h"
#include "server/store/matches.h"

namespace botarena::server {
namespace {

using v1::Submission;

struct RoundStandings {
  int64_t round_id = 0;
  // By version id. Only those on the leaderboard have a rank.
  std::map<int64_t, v1::Standing> versions;
};

absl::StatusOr<RoundStandings> ReadStandings(Sql& sql, Ratings& ratings,
                                             const Ladder& ladder) {
  ARENA_ASSIGN_OR_RETURN(const Round round, FindRound(sql, ladder, 0));
  RoundStandings standings = {.round_id = round.id};
  ARENA_ASSIGN_OR_RETURN(auto rated, RateVersions(sql, ratings, round));
  for (auto& [id, standing] : rated) {
    standing.clear_rank();
    standing.set_provisional(standing.matches() < kMatchesToSettle);
    standings.versions[id] = std::move(standing);
  }
  ARENA_ASSIGN_OR_RETURN(auto ranked, Rank(sql, ratings, round));
  for (auto& [id, standing] : ranked) {
    standings.versions[id] = std::move(standing);
  }
  return standings;
}

// Empty unless the submission has further to go and cannot, or is left
// unranked.
std::string NoteOn(const Config& config, const Ladder& ladder,
                   const Submission& submission, bool has_workers) {
  if (submission.state() == Submission::STATE_ACTIVE) {
    if (submission.has_standing() && !submission.standing().provisional()) {
      return submission.standing().rank() > 0
                 ? ""
                 : "the leaderboard shows a newer version of this name";
    }
    const absl::Status open = ladder.CheckAdmits(v1::ENTRY_UPLOAD);
    if (!open.ok()) return std::string(open.message());
    if (submission.matches() >= config.most_upload_matches) {
      return absl::StrCat("this arena gives an upload only ",
                          Counted(config.most_upload_matches, "match"));
    }
  } else if (submission.state() != Submission::STATE_QUEUED &&
             submission.state() != Submission::STATE_BUILDING) {
    return "";
  }
  return has_workers ? "" : "no worker is running; tell the organiser";
}

}  // namespace

absl::Status AddProgress(const Config& config, Sql& sql, Ratings& ratings,
                         std::vector<StoredSubmission>& submissions) {
  ARENA_ASSIGN_OR_RETURN(const bool has_workers, HasWorkers(sql));
  std::map<const Ladder*, RoundStandings> rounds;
  for (auto& [version_id, submission] : submissions) {
    const auto ladder = FindLadder(config.ladders, submission.ladder());
    if (!ladder.ok()) {
      submission.set_note("the arena no longer has this ladder");
      continue;
    }
    if (!rounds.contains(*ladder)) {
      ARENA_ASSIGN_OR_RETURN(rounds[*ladder],
                             ReadStandings(sql, ratings, **ladder));
    }
    const RoundStandings& round = rounds[*ladder];
    ARENA_ASSIGN_OR_RETURN(const int64_t matches,
                           CountMatches(sql, round.round_id, version_id));
    submission.set_matches(static_cast<int>(matches));
    if (round.versions.contains(version_id)) {
      *submission.mutable_standing() = round.versions.at(version_id);
    }
    submission.set_note(NoteOn(config, **ladder, submission, has_workers));
  }
  return absl::OkStatus();
}

}  // namespace botarena::server
