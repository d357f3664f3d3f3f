#include "server/uploads/progress.h"

#include <map>
#include <string>
#include <utility>

#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "server/queue/closing_round.h"
#include "server/ranking/entries.h"
#include "server/store/leases.h"
#include "server/store/matches.h"
#include "server/store/totals.h"

namespace botarena::server {
namespace {

using v1::Submission;

// An account's place in a ladder's current round.
struct Prospects {
  int64_t round_id = 0;
  std::shared_ptr<const Standings> standings;
  // By version.
  std::map<int64_t, int> without_par;
  std::string picked_bot;
  // The version that enters the closing round, or 0.
  int64_t entry_id = 0;
};

absl::StatusOr<Prospects> ReadProspects(Sql& sql, Ratings& ratings,
                                        const Ladder& ladder,
                                        int64_t account_id) {
  ARENA_ASSIGN_OR_RETURN(const Round round, FindRound(sql, ladder.name, 0));
  Prospects prospects = {.round_id = round.id};
  ARENA_ASSIGN_OR_RETURN(prospects.standings, ratings.Current(round));
  ARENA_ASSIGN_OR_RETURN(prospects.without_par,
                         CountMatchesWithoutPar(sql, round.id));
  ARENA_ASSIGN_OR_RETURN(Picks picks, ReadPicks(sql, ladder.name));
  prospects.picked_bot = picks[account_id];
  if (round.is_closing_round) {
    ARENA_ASSIGN_OR_RETURN(const auto finalists, ReadFinalists(sql, round.id));
    for (const Player& finalist : finalists) {
      if (finalist.entrant.account_id != account_id || finalist.withdrawn)
        continue;
      prospects.entry_id = finalist.entrant.version_id;
    }
  } else if (round.scale != v1::SCALE_BEST_SCORE && !ladder.retired) {
    ARENA_ASSIGN_OR_RETURN(const auto uploads,
                           ReadUploadsInPlay(sql, ladder.name, account_id));
    prospects.entry_id =
        ChooseEntries(uploads, picks, *prospects.standings)[account_id];
  }
  return prospects;
}

std::string ForTheOrganiser(const std::string& cause) {
  return cause.empty() ? "" : cause + "; tell the organiser";
}

std::string NoteOnActive(const Config& config, const Ladder& ladder,
                         const StoredSubmission& stored, int without_par,
                         const Toolboxes& toolboxes) {
  const Submission& submission = stored.summary;
  if (submission.has_standing() && !submission.standing().provisional()) {
    return submission.standing().rank() > 0
               ? ""
               : "the leaderboard shows a newer version of this name";
  }
  const absl::Status open = ladder.CheckAdmits(v1::ENTRY_UPLOAD);
  if (!open.ok()) return std::string(open.message());
  if (without_par > submission.matches()) {
    return ForTheOrganiser(absl::StrCat("no par was found for ",
                                        Counted(without_par, "match"),
                                        ", and such matches do not count"));
  }
  if (submission.matches() + without_par >= config.most_upload_matches) {
    return absl::StrCat("this arena gives an upload only ",
                        Counted(config.most_upload_matches, "match"));
  }
  return ForTheOrganiser(WhyNoWorker(toolboxes, stored.tools));
}

// Empty unless the submission has further to go and cannot, is left unranked,
// or has failed its trial.
std::string NoteOn(const Config& config, const Ladder& ladder,
                   const StoredSubmission& stored, int without_par,
                   const Toolboxes& toolboxes) {
  if (ladder.retired) return "the arena no longer runs this ladder";
  switch (stored.summary.state()) {
    case Submission::STATE_ACTIVE:
      return NoteOnActive(config, ladder, stored, without_par, toolboxes);
    case Submission::STATE_QUEUED:
    case Submission::STATE_BUILDING:
      return ForTheOrganiser(WhyBuildIsStuck(toolboxes, stored.tools,
                                             stored.mishaps, stored.trouble));
    case Submission::STATE_FAILED:
      return stored.trouble;
    default:
      return "";
  }
}

}  // namespace

absl::Status AddProgress(const Config& config, Sql& sql, Ratings& ratings,
                         int64_t account_id,
                         std::vector<StoredSubmission>& submissions) {
  ARENA_ASSIGN_OR_RETURN(const Toolboxes toolboxes, ReadToolboxes(sql));
  std::map<const Ladder*, Prospects> by_ladder;
  for (StoredSubmission& stored : submissions) {
    Submission& submission = stored.summary;
    const auto ladder = config.FindReadable(submission.ladder());
    if (!ladder.ok()) {
      submission.set_note("the arena no longer has this ladder");
      continue;
    }
    if (!by_ladder.contains(*ladder)) {
      ARENA_ASSIGN_OR_RETURN(by_ladder[*ladder],
                             ReadProspects(sql, ratings, **ladder, account_id));
    }
    Prospects& prospects = by_ladder[*ladder];
    const int64_t id = stored.version_id;
    ARENA_ASSIGN_OR_RETURN(const int64_t played,
                           CountMatches(sql, prospects.round_id, id));
    submission.set_matches(static_cast<int>(played));
    if (const RatedVersion* rated = prospects.standings->Find(id)) {
      *submission.mutable_standing() = rated->standing;
      // The totals still hold the matches against the withdrawn.
      if (!prospects.standings->struck().empty()) {
        submission.set_matches(rated->standing.matches());
      }
    }
    submission.set_enters(id == prospects.entry_id);
    submission.set_picked(submission.bot() == prospects.picked_bot);
    submission.set_note(
        NoteOn(config, **ladder, stored, prospects.without_par[id], toolboxes));
  }
  return absl::OkStatus();
}

}  // namespace botarena::server
