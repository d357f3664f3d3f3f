#include "client/support/submissions.h"

#include <algorithm>
#include <chrono>
#include <ranges>
#include <set>
#include <thread>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_join.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/standings.h"
#include "sdk/base/clock.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/interrupt.h"
#include "sdk/cli/report.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

using v1::Submission;

constexpr auto kPollInterval = std::chrono::milliseconds(250);
// How long to follow while the server is away or the submission is held up.
constexpr auto kLongestStall = std::chrono::seconds(10);
constexpr size_t kLongestLogLine = 10'000;

bool IsInProgress(const Submission& submission, const v1::Ladder& ladder) {
  if (submission.state() != Submission::STATE_ACTIVE) {
    return AwaitsBuild(submission);
  }
  // A fixed level rates only a name's best run, which may be another version's.
  if (ladder.fixed_level()) return submission.matches() == 0;
  return !submission.has_standing() || submission.standing().provisional();
}

// Prints what has happened to a submission since the last Update.
class SubmissionPrinter {
 public:
  explicit SubmissionPrinter(const Client& client) : client_(client) {}

  void Update(const Submission& submission) {
    const bool is_active = submission.state() == Submission::STATE_ACTIVE;
    if (!printed_build_ && (is_active || submission.on_trial())) {
      printed_build_ = true;
      Print("built", submission.build_log().empty()
                         ? ""
                         : ", with remarks: see `arena logs " +
                               Printable(submission.id()) + "`");
    }
    if (submission.matches() > std::ssize(printed_matches_)) {
      PrintNewMatches(submission);
    }
    ShowProgress(absl::StrCat(
        is_active ? "playing" : DescribeState(submission), ": ",
        submission.note().empty() ? "Ctrl-C leaves it to the arena"
                                  : Printable(submission.note(), 60)));
  }

 private:
  void PrintNewMatches(const Submission& submission) {
    v1::ListMatchesRequest request;
    request.set_ladder(submission.ladder());
    request.set_bot(submission.bot());
    request.set_limit(100);
    // An error is ignored, since the next Update lists the matches again.
    const v1::MatchList list =
        client_.ListMatches(request).value_or(v1::MatchList());
    for (const v1::Match& match : std::views::reverse(list.matches())) {
      const auto own = std::ranges::find(match.seats(), submission.id(),
                                         &v1::SeatResult::version);
      if (own != match.seats().end() &&
          printed_matches_.insert(match.id()).second) {
        PrintMatch(match, static_cast<int>(own - match.seats().begin()));
      }
    }
  }

  // Prints the result of the upload's `seat`, without repeating a reason.
  void PrintMatch(v1::Match match, int seat) {
    v1::SeatResult& own = *match.mutable_seats(seat);
    if (std::exchange(last_reason_, own.reason()) == own.reason()) {
      own.set_reason("as above");
    }
    std::vector<std::string> rivals;
    for (const v1::SeatResult& other : match.seats()) {
      if (&other != &own) rivals.push_back(Printable(other.bot()));
    }
    const std::string place =
        rivals.empty() || IsVoid(match)
            ? ""
            : absl::StrCat("#", own.rank(), " against ",
                           absl::StrJoin(rivals, " and "), ": ");
    const std::string par = DescribePar(match);
    Print(Printable(match.id()), "  ", place, DescribeSeat(match, seat),
          par.empty() ? "" : ", ", par);
  }

  const Client& client_;
  bool printed_build_ = false;
  std::set<std::string> printed_matches_;
  std::string last_reason_;
};

std::string DescribeStanding(const v1::Standing& standing, v1::Scale scale) {
  const std::string rating = FormatRating(standing.rating(), scale);
  const std::string rank =
      standing.rank() > 0 ? absl::StrCat("#", standing.rank(), " with ") : "";
  if (scale == v1::SCALE_BEST_SCORE) return rank + "a best score of " + rating;
  return absl::StrCat(rank,
                      scale == v1::SCALE_ELO ? "a rating of " + rating
                      : scale == v1::SCALE_MEAN_SCORE
                          ? "a mean score of " + rating
                          : rating + "% of par",
                      " (", FormatInterval(standing, scale),
                      standing.provisional() ? ", provisional)" : ")");
}

}  // namespace

bool AwaitsBuild(const Submission& submission) {
  return submission.state() == Submission::STATE_QUEUED ||
         submission.state() == Submission::STATE_BUILDING;
}

std::string DescribeState(const Submission& submission) {
  return submission.on_trial() ? "on trial" : StateName(submission.state());
}

std::string DescribeEntry(const Submission& entry, const v1::Ladder& ladder) {
  const std::string subject =
      absl::StrCat(Printable(ladder.name()), ": ", Printable(entry.bot()), " (",
                   Printable(entry.id()), ")");
  if (ladder.has_closing_round()) {
    return subject + " is your entry in the closing round.";
  }
  return absl::StrCat(
      subject, " will enter the closing round ",
      ladder.closed()       ? "once the last uploads have been tried"
      : ladder.has_closes() ? "at " + DescribeTime(ladder.closes())
                            : "when the organiser closes the ladder",
      entry.picked() ? ", as you have picked it."
                     : ", as your best-ranked bot; see `arena pick`.");
}

absl::Status FollowSubmission(const Client& client, const v1::Ladder& ladder,
                              bool quiet, Submission& submission) {
  const std::stop_token stop = Interruption();
  const absl::Cleanup clear = ClearProgress;
  SubmissionPrinter printer(client);
  Instant last_progress = SteadyNow();
  while (IsInProgress(submission, ladder) && !stop.stop_requested()) {
    std::this_thread::sleep_for(kPollInterval);
    const absl::StatusOr<Submission> latest =
        client.GetSubmission(submission.id());
    if (latest.ok()) {
      submission = *latest;
      if (submission.note().empty()) last_progress = SteadyNow();
      if (!quiet) printer.Update(submission);
    } else if (!absl::IsUnavailable(latest.status())) {
      return latest.status();
    }
    if (SteadyNow() - last_progress > kLongestStall) {
      return WithContext("the upload is stored, but its server is away",
                         latest.status());
    }
  }
  return absl::OkStatus();
}

std::string DescribeProgress(const Submission& submission,
                             const v1::Ladder& ladder) {
  std::string words =
      submission.has_standing()
          ? DescribeStanding(submission.standing(), ladder.scale())
          : DescribeState(submission);
  if (submission.matches() > 0) {
    absl::StrAppend(&words, " after ", Counted(submission.matches(), "match"));
  }
  if (!submission.note().empty()) {
    absl::StrAppend(&words, ": ", Printable(submission.note()));
  }
  return words + ". `arena status` has the latest";
}

std::vector<std::string> BuildLogLines(const Submission& submission) {
  if (submission.build_log().empty()) return {};
  return PrintableLines(submission.build_log(), kLongestLogLine);
}

std::vector<std::string> SubmissionHeadings() {
  return {"submission",    "uploaded", "ladder", "bot",
          "language",      "state",    ">#",     ">rating",
          ">95% interval", ">matches", ""};
}

std::vector<std::string> SubmissionRow(const v1::Submission& submission,
                                       v1::Scale scale) {
  const v1::Standing& standing = submission.standing();
  const bool rated = submission.has_standing();
  return {
      submission.id(),
      DescribeTime(submission.created()),
      submission.ladder(),
      submission.bot(),
      submission.language(),
      DescribeState(submission),
      FormatRank(standing),
      rated ? FormatRating(standing.rating(), scale) : "",
      rated && scale != v1::SCALE_BEST_SCORE ? FormatInterval(standing, scale)
                                             : "",
      absl::StrCat(submission.matches()),
      submission.note().empty() && standing.provisional() ? "provisional"
                                                          : submission.note()};
}

}  // namespace botarena::client
