#include "client/viewer/review.h"

#include <algorithm>

#include "client/support/output.h"
#include "client/viewer/panel.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/report.h"
#include "sdk/match/mistakes.h"
#include "sdk/match/par.h"
#include "sdk/match/record_file.h"
#include "sdk/match/results.h"
#include "sdk/viewer/replay_json.h"

namespace botarena::client {
namespace {

constexpr int kNarrowestPanel = 34;
constexpr int kGutter = 3;

}  // namespace

absl::StatusOr<Review> Review::Open(v1::Record record, v1::Match match,
                                    const ParSource& par) {
  ARENA_ASSIGN_OR_RETURN(Replay run, Replay::Open(std::move(record)));
  Review review(std::move(run), std::move(match));
  // Only a server or a folder has an own game's solver.
  if (!par.is_wanted || review.run_.level().seats() > 1 ||
      (review.game().facts().is_own() && par.record.empty())) {
    return review;
  }
  if (par.withheld) {
    review.remark_ = "The best play is not shown until the ladder closes.";
    return review;
  }
  if (const absl::Status added = review.AddPar(par.record); !added.ok()) {
    review.remark_ =
        absl::StrCat("There is no par run: ", added.message(), ".");
  }
  ARENA_RETURN_IF_ERROR(review.Analyse());
  return review;
}

int Review::frames() const {
  return std::max(run_.record().frames(), par_match_.frames());
}

Picture Review::Draw(int frame) {
  Picture picture;
  picture.Write(0, 0,
                absl::StrCat(DescribeTitle(match_), "   frame ", frame, " of ",
                             frames()));
  run_.Seek(frame);
  const Picture own = DrawPanel(game(), match_, run_.View());
  picture.Paste(0, 2, own);
  if (par_run_) {
    par_run_->Seek(frame);
    v1::View view = par_run_->View();
    view.clear_think_ms();
    par_column_ =
        std::max({par_column_, own.width() + kGutter, kNarrowestPanel});
    picture.Paste(par_column_, 2, DrawPanel(game(), par_match_, view));
  }
  const auto mistake = std::ranges::find(mistakes_, frame, &Mistake::frame);
  if (mistake != mistakes_.end())
    WriteBelow(picture, 1, Describe(*mistake), {Colour::kRed});
  DrawLogs(std::min(frame + 1, run_.record().frames()), picture);
  return picture;
}

void Review::DrawLogs(int frame, Picture& picture) const {
  constexpr ptrdiff_t kMostLines = 8;
  constexpr size_t kLongestLine = 150;
  for (const v1::LogEntry& entry : run_.record().logs()) {
    if (entry.frame() != frame && (entry.frame() != 0 || frame != 1)) continue;
    const std::vector<std::string> lines =
        LogLines(entry, match_.seats_size() > 1);
    for (auto line = lines.end() - std::min(std::ssize(lines), kMostLines);
         line != lines.end(); ++line)
      picture.Write(0, picture.height(), Printable(*line, kLongestLine));
  }
}

absl::StatusOr<std::string> Review::ToJson() {
  run_.Seek(0);
  if (par_run_) par_run_->Seek(0);
  const std::optional<std::string> views = ViewsOf(run_);
  if (!views)
    return absl::FailedPreconditionError("the match is too long for a page");
  Json logs = Json::array();
  for (const v1::LogEntry& entry : run_.record().logs())
    logs.push_back({{"seat", entry.seat()},
                    {"frame", entry.frame()},
                    {"text", entry.text()}});
  return ReplayJson(
      *views, par_run_ ? ViewsOf(*par_run_).value_or("[]") : "[]",
      {{"match", botarena::ToJson(match_)},
       {"mistakes", mistakes_.empty() ? Json::array() : MistakesOf(run_)},
       {"logs", logs}});
}

std::vector<std::string> Review::Summary() const {
  std::vector<std::string> lines = {DescribeMatch(match_)};
  if (!remark_.empty()) lines.push_back(remark_);
  for (const Mistake& mistake : mistakes_) lines.push_back(Describe(mistake));
  return lines;
}

absl::Status Review::AddPar(const std::string& stored) {
  v1::Record record;
  if (stored.empty()) {
    ARENA_ASSIGN_OR_RETURN(ParRun computed,
                           ComputePar(run_.level(), PlayersOf(game())));
    record = std::move(computed.record);
    *match_.mutable_par() = computed.par;
  } else {
    ARENA_ASSIGN_OR_RETURN(record, DecodeRecord(stored));
  }
  ARENA_ASSIGN_OR_RETURN(Replay replay, Replay::Open(std::move(record)));
  par_match_ = Summarise(replay.record());
  par_match_.mutable_seats(0)->set_bot(match_.par().optimal() ? "par (optimal)"
                                                              : "par");
  par_run_ = std::move(replay);
  return absl::OkStatus();
}

absl::Status Review::Analyse() {
  const Players& players = PlayersOf(game());
  if (!players.analyse) return absl::OkStatus();
  const auto& moves = run_.record().seats(0).moves();
  ARENA_ASSIGN_OR_RETURN(
      mistakes_, players.analyse(*run_.level().start,
                                 std::vector(moves.begin(), moves.end())));
  if (mistakes_.empty() && remark_.empty())
    remark_ = "No move gave anything away.";
  return absl::OkStatus();
}

std::string Review::Describe(const Mistake& mistake) const {
  const v1::Move& played = run_.record().seats(0).moves(mistake.frame - 1);
  return absl::StrCat("frame ", mistake.frame, ": ",
                      DescribeMistake(game(), played, mistake));
}

}  // namespace botarena::client
