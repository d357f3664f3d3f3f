#include "server/api/admin/disputes.h"

#include <algorithm>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/api/admin/report.h"
#include "server/scheduling/closing_round.h"
#include "server/store/builds.h"
#include "server/store/leases.h"
#include "server/store/submissions.h"

namespace botarena::server {
namespace {

constexpr size_t kLongestReason = 500;
constexpr auto kBuildPollInterval = std::chrono::milliseconds(200);

absl::Status StillBeingPlayed() {
  return absl::FailedPreconditionError(
      "the closing round is being played; wait for its end with `arena admin "
      "close --wait`");
}

std::string NamesInMatch(const v1::Match& match) {
  return absl::StrJoin(
      match.seats(), ", ",
      [](std::string* out, const v1::SeatResult& seat) { *out += seat.bot(); });
}

// Each action reads and checks what it can, and then makes one change.
class Dispute {
 public:
  Dispute(Services& services, std::string reason,
          const std::function<bool()>& is_gone)
      : services_(services),
        store_(*services.store),
        reason_(std::move(reason)),
        is_gone_(is_gone) {}

  absl::Status Void(const std::string& match_id) {
    return store_.WriteAndWait([&](Sql& sql) {
      ARENA_ASSIGN_OR_RETURN(const CountedMatch match,
                             ReadCountedMatch(sql, match_id));
      ARENA_ASSIGN_OR_RETURN(round_, ReadRound(sql, match.round_id));
      if (round_.is_closing_round && round_.seats == 1)
        return VoidLevel(sql, match);
      ARENA_RETURN_IF_ERROR(VoidMatches(sql, round_, {match}, reason_));
      return LogAction(sql,
                       absl::StrCat("A match of ", NamesInMatch(match.summary),
                                    " was made void."),
                       match_id);
    });
  }

  absl::Status Rerun(const std::string& match_id) {
    ARENA_ASSIGN_OR_RETURN(const CountedMatch first_read,
                           ReadCountedMatch(store_, match_id));
    ARENA_RETURN_IF_ERROR(Open(first_read.summary.ladder()));
    if (first_read.round_id != round_.id)
      return absl::FailedPreconditionError(
          "that match is of an earlier round, so it can only be made void");
    for (const int64_t id : first_read.version_ids) {
      ARENA_ASSIGN_OR_RETURN(const UploadedBot bot,
                             ReadUploadedBot(store_, id));
      if (bot.entrant.entry == v1::ENTRY_HOUSE &&
          first_read.version_ids.size() > 1)
        continue;
      if (!bot.recipe || bot.withdrawn)
        return absl::FailedPreconditionError(
            bot.entrant.bot +
            " is no upload, or is withdrawn, so the match can only be made "
            "void");
      ARENA_RETURN_IF_ERROR(AwaitBuild(id));
    }
    return Change([&](Sql& sql) {
      ARENA_ASSIGN_OR_RETURN(const CountedMatch match,
                             ReadCountedMatch(sql, match_id));
      ARENA_RETURN_IF_ERROR(PlayAgain(sql, {match}));
      return LogAction(sql,
                       absl::StrCat("A match of ", NamesInMatch(match.summary),
                                    " was made void, and is run again with the "
                                    "same versions and seed."),
                       match_id);
    });
  }

  absl::Status Replay(const v1::CorrectRequest::Part& part) {
    ARENA_RETURN_IF_ERROR(Open(part.ladder()));
    if (!round_.is_closing_round)
      return absl::FailedPreconditionError(ladder_->name +
                                           " has had no closing round");
    return Change([&](Sql& sql) {
      ARENA_ASSIGN_OR_RETURN(
          auto matches, part.has_bot()
                            ? ReadMatchesOfBot(sql, round_, part.bot())
                            : ReadMatchesOfWorker(sql, round_, part.worker()));
      ARENA_ASSIGN_OR_RETURN(const int kept, KeepPlayable(sql, matches));
      if (matches.empty())
        return absl::NotFoundError(
            absl::StrCat("the closing round has no match of ",
                         Quoted(part.has_bot() ? part.bot() : part.worker()),
                         " that can be played again"));
      ARENA_RETURN_IF_ERROR(PlayAgain(sql, matches));
      return LogAction(
          sql,
          absl::StrCat(
              "The closing round plays ", Counted(std::ssize(matches), "match"),
              " of ", part.has_bot() ? part.bot() : "one worker", " again.",
              kept > 0 ? " Those of withdrawn or deleted bots stay as they are."
                       : ""));
    });
  }

  absl::Status Enter(const std::string& submission_id) {
    ARENA_ASSIGN_OR_RETURN(const auto found,
                           ListSubmissions(store_, {.id = submission_id}));
    if (found.empty() || submission_id.empty())
      return absl::NotFoundError("there is no submission " +
                                 Quoted(submission_id));
    const StoredSubmission& upload = found[0];
    ARENA_RETURN_IF_ERROR(Open(upload.summary.ladder()));
    ARENA_RETURN_IF_ERROR(CheckMayChangeEntry(upload));
    ARENA_RETURN_IF_ERROR(AwaitBuild(upload.version_id));
    ARENA_RETURN_IF_ERROR(Open(ladder_->name));
    std::shared_ptr<const Standings> standings;
    if (round_.is_closing_round) {
      ARENA_ASSIGN_OR_RETURN(standings, services_.ratings.Exact(round_));
    }
    return Change([&](Sql& sql) {
      ARENA_RETURN_IF_ERROR(CheckMayChangeEntry(upload));
      ARENA_RETURN_IF_ERROR(Restore(sql, submission_id));
      ARENA_RETURN_IF_ERROR(
          SetPick(sql, ladder_->name, upload.account_id, upload.summary.bot()));
      std::string action =
          absl::StrCat("Version ", submission_id, " of ", upload.summary.bot(),
                       " enters for its account");
      if (standings != nullptr)
        ARENA_RETURN_IF_ERROR(ReplaceFinalist(sql, upload, *standings, action));
      return LogAction(sql, action + ".");
    });
  }

  const std::string& action() const { return action_; }

 private:
  absl::Status Open(const std::string& ladder) {
    ARENA_ASSIGN_OR_RETURN(ladder_, services_.config.ladders->Find(ladder));
    ARENA_ASSIGN_OR_RETURN(round_, FindRound(store_, ladder_->name, 0));
    return absl::OkStatus();
  }

  // For a change that needs the round which Open found.
  absl::Status Change(const Store::Change& change) {
    ARENA_RETURN_IF_ERROR(store_.WriteAndWait([&, id = round_.id](Sql& sql) {
      ARENA_ASSIGN_OR_RETURN(round_, FindRound(sql, ladder_->name, 0));
      return round_.id == id
                 ? change(sql)
                 : absl::AbortedError("a new round has just begun; try again");
    }));
    return RefreshState(store_, *ladder_);
  }

  absl::Status LogAction(Sql& sql, std::string action,
                         const std::string& match_id = "") {
    action_ = std::move(action);
    return AddCorrection(sql, round_.id, action_, reason_, match_id);
  }

  // All are ranked on the same levels, or a bot would gain by losing its worst.
  absl::Status VoidLevel(Sql& sql, const CountedMatch& match) {
    if (!round_.frozen) return StillBeingPlayed();
    ARENA_ASSIGN_OR_RETURN(const auto matches,
                           ReadMatchesOnLevel(sql, round_, match));
    ARENA_RETURN_IF_ERROR(VoidMatches(sql, round_, matches, reason_));
    return LogAction(
        sql,
        absl::StrCat("A match of ", NamesInMatch(match.summary),
                     " was made void, and its level counts for nobody."),
        match.summary.id());
  }

  // Takes out the matches of bots that are withdrawn or deleted, whose results
  // could not be replaced. Returns how many those are.
  absl::StatusOr<int> KeepPlayable(Sql& sql,
                                   std::vector<CountedMatch>& matches) const {
    ARENA_ASSIGN_OR_RETURN(const auto finalists, ReadFinalists(sql, round_.id));
    size_t dropped = 0;
    for (const UploadedBot& bot : finalists) {
      if (!bot.withdrawn) continue;
      dropped += std::erase_if(matches, [&bot](const CountedMatch& it) {
        return std::ranges::count(it.version_ids, bot.entrant.version_id) > 0;
      });
    }
    return static_cast<int>(dropped);
  }

  absl::Status AwaitBuild(int64_t version_id) {
    for (bool is_ready = false;;
         std::this_thread::sleep_for(kBuildPollInterval)) {
      ARENA_RETURN_IF_ERROR(store_.WriteAndWait([&](Sql& sql) {
        ARENA_ASSIGN_OR_RETURN(is_ready, GetReadyToPlay(sql, version_id));
        return absl::OkStatus();
      }));
      if (is_ready) return absl::OkStatus();
      ARENA_ASSIGN_OR_RETURN(const Toolboxes toolboxes, ReadToolboxes(store_));
      if (toolboxes.empty() || is_gone_())
        return absl::UnavailableError(
            "an upload must first be built, and waits for a worker; try again "
            "when that is done");
    }
  }

  absl::Status CheckMayChangeEntry(const StoredSubmission& upload) const {
    if (ladder_->fixed_level)
      return absl::FailedPreconditionError(
          ladder_->name + " has a fixed level, on which every run counts");
    if (upload.summary.state() == v1::Submission::STATE_WITHDRAWN)
      return absl::FailedPreconditionError(upload.summary.bot() +
                                           " is withdrawn");
    if (round_.is_closing_round && !round_.frozen) return StillBeingPlayed();
    return absl::OkStatus();
  }

  // Makes the matches void, and plans them again with `to` in the seats of
  // `from`.
  absl::Status PlayAgain(Sql& sql, const std::vector<CountedMatch>& matches,
                         int64_t from = 0, int64_t to = 0) {
    std::vector<Fixture> fixtures;
    for (const CountedMatch& match : matches) {
      ARENA_ASSIGN_OR_RETURN(Fixture fixture, FixtureFor(sql, match));
      std::ranges::replace(fixture.version_ids, from, to);
      for (const int64_t id : fixture.version_ids) {
        if (!round_.is_closing_round)
          ARENA_RETURN_IF_ERROR(AddFinalist(sql, round_.id, id));
      }
      fixtures.push_back(std::move(fixture));
    }
    ARENA_RETURN_IF_ERROR(VoidMatches(sql, round_, matches, reason_));
    ARENA_RETURN_IF_ERROR(Unfreeze(sql, round_.id, /*added=*/0));
    return AddFixtures(sql, round_.id, fixtures);
  }

  // Appends to `action` what that takes.
  absl::Status ReplaceFinalist(Sql& sql, const StoredSubmission& upload,
                               const Standings& standings,
                               std::string& action) {
    ARENA_ASSIGN_OR_RETURN(const auto finalists, ReadFinalists(sql, round_.id));
    Entrant before;
    std::vector<int64_t> rivals;
    for (const UploadedBot& finalist : finalists) {
      if (finalist.entrant.account_id == upload.account_id) {
        before = finalist.entrant;
      } else if (!finalist.withdrawn) {
        rivals.push_back(finalist.entrant.version_id);
      }
    }
    if (before.version_id == upload.version_id)
      return absl::FailedPreconditionError("that version has entered already");
    ARENA_RETURN_IF_ERROR(RemoveFinalist(sql, round_.id, before.version_id));
    ARENA_RETURN_IF_ERROR(AddFinalist(sql, round_.id, upload.version_id));
    ARENA_ASSIGN_OR_RETURN(const auto matches,
                           ReadMatchesOfBot(sql, round_, before.bot));
    if (matches.empty())
      return AddLatecomer(sql, upload.version_id, rivals, standings, action);
    absl::StrAppend(&action, " in place of version ", before.version, " of ",
                    before.bot, ", and plays its ",
                    Counted(std::ssize(matches), "match"), " again");
    return PlayAgain(sql, matches, before.version_id, upload.version_id);
  }

  absl::Status AddLatecomer(Sql& sql, int64_t version_id,
                            const std::vector<int64_t>& rivals,
                            const Standings& standings, std::string& action) {
    std::vector<Fixture> fixtures;
    if (round_.seats > 1) {
      fixtures = DrawForLatecomer(version_id, rivals, standings, round_.seats,
                                  ladder_->terms->Get().closing_matches,
                                  services_.house.VersionOfFiller(*ladder_),
                                  services_.config.draw_seed);
    } else {
      ARENA_ASSIGN_OR_RETURN(const auto levels,
                             ReadMatchOfEachLevel(sql, round_));
      for (const CountedMatch& match : levels) {
        ARENA_ASSIGN_OR_RETURN(fixtures.emplace_back(), FixtureFor(sql, match));
        fixtures.back().version_ids = {version_id};
      }
    }
    absl::StrAppend(&action, ", and plays ",
                    Counted(std::ssize(fixtures), "further match"));
    ARENA_RETURN_IF_ERROR(Unfreeze(sql, round_.id, std::ssize(fixtures)));
    return AddFixtures(sql, round_.id, fixtures);
  }

  Services& services_;
  Store& store_;
  const std::string reason_;
  const std::function<bool()>& is_gone_;
  const Ladder* ladder_ = nullptr;
  Round round_;
  std::string action_;
};

}  // namespace

absl::Status CheckReason(const std::string& reason) {
  if (!absl::StripAsciiWhitespace(reason).empty() &&
      Printable(reason, kLongestReason) == reason)
    return absl::OkStatus();
  return Invalid("give a reason of one line, with up to ", kLongestReason,
                 " characters; everyone can read it");
}

absl::StatusOr<v1::Report> Correct(Services& services,
                                   const v1::CorrectRequest& request,
                                   const std::function<bool()>& is_gone) {
  ARENA_RETURN_IF_ERROR(CheckReason(request.reason()));
  Dispute dispute(services, request.reason(), is_gone);
  ARENA_RETURN_IF_ERROR(
      request.has_void_match()    ? dispute.Void(request.void_match())
      : request.has_rerun_match() ? dispute.Rerun(request.rerun_match())
      : request.has_enter_submission()
          ? dispute.Enter(request.enter_submission())
      : request.has_replay() ? dispute.Replay(request.replay())
                             : Invalid("say what is to be corrected"));
  return ReportOf(dispute.action());
}

}  // namespace botarena::server
