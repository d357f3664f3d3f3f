#include "server/api/uploads/progress.h"

#include <map>
#include <set>
#include <string>

#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/ranking/entries.h"
#include "server/scheduling/closing_round.h"
#include "server/store/leases.h"
#include "server/store/matches.h"
#include "server/store/referee_voids.h"
#include "server/store/totals.h"

namespace botarena::server {
namespace {

using v1::Submission;

// An account's place in a ladder's current round.
struct AccountInRound {
  int64_t round_id = 0;
  std::shared_ptr<const Standings> standings;
  // By version.
  std::map<int64_t, int> without_par;
  std::string picked_bot;
  // The version that enters the closing round, or 0.
  int64_t entry_id = 0;
  // How many more entrants a table needs, where the house has no bot.
  int missing_rivals = 0;
};

absl::StatusOr<int> CountMissingRivals(const Config& config, Sql& sql,
                                       const Ladder& ladder) {
  if (ladder.HasFiller() || ladder.seats() == 1) return 0;
  ARENA_ASSIGN_OR_RETURN(const auto uploads,
                         ReadUploadsInPlay(sql, ladder.name));
  std::set<std::pair<int64_t, int64_t>> may_meet;
  for (const UploadedBot& upload : uploads) {
    const Entrant& entrant = upload.entrant;
    may_meet.emplace(
        entrant.account_id,
        config.LimitsFor(entrant.by_owner).self_play ? entrant.version_id : 0);
  }
  return std::max(ladder.seats() - static_cast<int>(may_meet.size()), 0);
}

absl::StatusOr<AccountInRound> ReadAccountInRound(Sql& sql, Ratings& ratings,
                                                  const Ladder& ladder,
                                                  int64_t account_id) {
  ARENA_ASSIGN_OR_RETURN(const Round round, FindRound(sql, ladder.name, 0));
  AccountInRound in_round = {.round_id = round.id};
  ARENA_ASSIGN_OR_RETURN(in_round.standings, ratings.Current(round));
  ARENA_ASSIGN_OR_RETURN(in_round.without_par,
                         CountMatchesWithoutPar(sql, round.id));
  ARENA_ASSIGN_OR_RETURN(Picks picks, ReadPicks(sql, ladder.name));
  in_round.picked_bot = picks[account_id];
  if (round.is_closing_round) {
    ARENA_ASSIGN_OR_RETURN(const auto finalists, ReadFinalists(sql, round.id));
    for (const UploadedBot& finalist : finalists) {
      if (finalist.entrant.account_id != account_id || finalist.withdrawn)
        continue;
      in_round.entry_id = finalist.entrant.version_id;
    }
  } else if (round.scale != v1::SCALE_BEST_SCORE && !ladder.retired) {
    ARENA_ASSIGN_OR_RETURN(const auto uploads,
                           ReadUploadsInPlay(sql, ladder.name, account_id));
    in_round.entry_id =
        ChooseEntries(uploads, picks, *in_round.standings)[account_id];
  }
  return in_round;
}

std::string WithOrganiserHint(const std::string& cause) {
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
  const absl::Status open =
      ladder.CheckAdmits(v1::ENTRY_UPLOAD, /*account_id=*/{});
  if (!open.ok()) return std::string(open.message());
  if (without_par > submission.matches()) {
    return WithOrganiserHint(absl::StrCat("no par was found for ",
                                          Counted(without_par, "match"),
                                          ", and such matches do not count"));
  }
  if (submission.matches() + without_par >= config.most_upload_matches) {
    return absl::StrCat("this arena gives an upload only ",
                        Counted(config.most_upload_matches, "match"));
  }
  return WithOrganiserHint(WhyNoWorker(toolboxes, stored.tools));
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
      return WithOrganiserHint(WhyBuildIsStuck(
          toolboxes, stored.tools, stored.failures, stored.trouble));
    case Submission::STATE_FAILED:
      return stored.trouble;
    default:
      return "";
  }
}

}  // namespace

absl::Status AddProgress(const Config& config, Sql& sql, Ratings& ratings,
                         std::vector<StoredSubmission>& submissions) {
  ARENA_ASSIGN_OR_RETURN(const Toolboxes toolboxes, ReadToolboxes(sql));
  std::map<std::pair<const Ladder*, int64_t>, AccountInRound> known;
  for (StoredSubmission& stored : submissions) {
    Submission& submission = stored.summary;
    const auto ladder = config.ladders->FindReadable(submission.ladder());
    if (!ladder.ok()) {
      submission.set_note("the arena no longer has this ladder");
      continue;
    }
    AccountInRound& in_round = known[{*ladder, stored.account_id}];
    if (in_round.round_id == 0) {
      ARENA_ASSIGN_OR_RETURN(
          in_round,
          ReadAccountInRound(sql, ratings, **ladder, stored.account_id));
      ARENA_ASSIGN_OR_RETURN(in_round.missing_rivals,
                             CountMissingRivals(config, sql, **ladder));
    }
    const int64_t id = stored.version_id;
    ARENA_ASSIGN_OR_RETURN(const int64_t played,
                           CountMatches(sql, in_round.round_id, id));
    submission.set_matches(static_cast<int>(played));
    if (const RatedVersion* rated = in_round.standings->Find(id)) {
      *submission.mutable_standing() = rated->standing;
      // The totals still hold the matches against the withdrawn.
      if (!in_round.standings->excluded().empty()) {
        submission.set_matches(rated->standing.matches());
      }
    }
    submission.set_enters(id == in_round.entry_id);
    submission.set_picked(submission.bot() == in_round.picked_bot);
    submission.set_note(
        NoteOn(config, **ladder, stored, in_round.without_par[id], toolboxes));
    if (!(*ladder)->kept_game || submission.state() != Submission::STATE_ACTIVE)
      continue;
    ARENA_ASSIGN_OR_RETURN(const bool is_set_aside, IsSetAside(sql, id));
    if (is_set_aside) {
      submission.set_state(Submission::STATE_WITHDRAWN);
      submission.set_note(kWhySetAside);
    } else if (submission.note().empty() && in_round.missing_rivals > 0 &&
               !(*ladder)->IsClosed()) {
      submission.set_note("it waits for " +
                          Counted(in_round.missing_rivals, "more entrant"));
    }
  }
  return absl::OkStatus();
}

}  // namespace botarena::server
