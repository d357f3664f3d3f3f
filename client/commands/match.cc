#include <map>
#include <numeric>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/commands/command.h"
#include "client/support/bot_spec.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/series.h"
#include "client/support/worst_matches.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/report.h"
#include "sdk/match/results.h"
#include "sdk/stats/intervals.h"
#include "sdk/stats/seating.h"

namespace botarena::client {
namespace {

// A longer series prints only the matches in which a bot failed.
constexpr int kMostListed = 20;

// One bot's results over a series.
struct Results {
  void Add(const SeriesMatch& played, int seat, bool has_score) {
    const v1::SeatResult& result = played.match.seats(seat);
    if (const auto& times = played.think_times[seat]) {
      if (!think_times) think_times.emplace();
      think_times->Add(*times);
    }
    ++matches;
    if (has_score) scores.push_back(ScoreOf(result));
    firsts += result.rank() == 1;
    ++outcomes[OutcomeName(result.outcome())];
  }

  int matches = 0;
  std::vector<double> scores;
  int firsts = 0;
  std::map<std::string, int> outcomes;
  std::optional<ThinkTimes> think_times;
};

// With fewer scores, an interval says less than their range does.
constexpr int kFewestForInterval = 6;

// The interval keeps within the scores that were seen, and so within those that
// are possible.
std::string DescribeMean(const std::vector<double>& values) {
  if (values.empty()) return "none";
  const Interval mean = MeanInterval(values);
  if (values.size() < 2) return absl::StrFormat("%.1f", mean.estimate);
  auto [low, high] = std::ranges::minmax(values);
  if (values.size() >= kFewestForInterval) {
    low = std::max(low, mean.low);
    high = std::min(high, mean.high);
  }
  return absl::StrFormat("%.1f (%.1f to %.1f)", mean.estimate, low, high);
}

void PrintResultsTable(const std::string& heading,
                       const std::vector<std::string>& names,
                       const std::vector<Results>& all_results) {
  const bool any_left_out = std::ranges::any_of(
      all_results,
      [](const Results& it) { return std::ssize(it.scores) < it.matches; });
  Table rows = {
      {heading,
       absl::StrCat(">mean score", any_left_out ? ", without failed runs" : "",
                    all_results[0].scores.size() < kFewestForInterval
                        ? " (range)"
                        : " (95%)"),
       ">first (95%)", "outcomes", ""}};
  for (size_t i = 0; i < all_results.size(); ++i) {
    const Results& results = all_results[i];
    const Interval first = WilsonInterval(results.firsts, results.matches);
    rows.push_back(
        {names[i], DescribeMean(results.scores),
         absl::StrFormat("%.0f%% (%.0f to %.0f)", 100 * first.estimate,
                         100 * first.low, 100 * first.high),
         absl::StrJoin(results.outcomes, ", ", absl::PairFormatter(" ")), ""});
    if (results.think_times && !heading.empty()) {
      rows.front().back() = "a move takes";
      rows.back().back() = results.think_times->Describe();
    }
  }
  // Alone, a bot is always first.
  if (all_results.size() == 1) {
    for (std::vector<std::string>& row : rows) row.erase(row.begin() + 2);
  }
  Print();
  PrintTable(rows);
}

class MatchCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example(
        "arena match frogger --bot 'python3 bot.py' --seed 1 --matches 100");
    series_.Declare(flags);
    flags.List("--bot", "BOT", specs_,
               absl::StrCat("For each seat: ", kBotHelp, " (", kReferenceBot,
                            ", then the game's bot for empty seats)"));
    flags.Count("--matches", matches_, 1, Flags::kNoLimit,
                "A series, on one level after another, with the seats rotated "
                "(those listed, or 1)");
    flags.Switch("--logs", all_logs_,
                 "Print all that bots and referee log, not just a failed one's "
                 "last words");
    DeclareJson(flags);
  }

  absl::Status Run() override {
    ARENA_RETURN_IF_ERROR(series_.Prepare(std::ssize(specs_), specs_));
    const Game& game = series_.game();
    const int seats = series_.seats();
    if (std::ssize(specs_) > seats) {
      return Invalid(game.facts().name, " has ", Counted(seats, "seat"),
                     ", too few for ", specs_.size(),
                     " bots; see `arena compare`");
    }
    ARENA_ASSIGN_OR_RETURN(bots_, ParseBots(game, specs_, series_.stop()));
    while (std::ssize(bots_) < seats) {
      ARENA_ASSIGN_OR_RETURN(const std::string spec, bots_.empty()
                                                         ? ReferenceBotOf(game)
                                                         : FillerBotOf(game));
      ARENA_ASSIGN_OR_RETURN(bots_.emplace_back(),
                             ParseBot(game, spec, series_.stop()));
    }
    if (matches_ == 0) matches_ = series_.levels().size();
    by_bot_.resize(seats);
    by_seat_.resize(seats);
    random_ = Random(series_.levels().PlaceOf(0).seed);

    const absl::Status status = series_.Run(
        matches_, [this](int index) { return PlanMatch(index); },
        [this](int index, const SeriesMatch& played) {
          Report(index, played);
          return true;
        });
    if (!json() && matches_ > 1 && by_bot_[0].matches > 0) PrintSummary();
    series_.NoteOverruns();
    if (!status.ok() || voids_ == 0) return status;
    return absl::AbortedError(
        absl::StrCat(Counted(voids_, "match"), voids_ == 1 ? " was" : " were",
                     " void; `arena check` says what to mend"));
  }

 private:
  MatchPlan PlanMatch(int index) {
    std::vector<int>& order = orders_[index];
    if (matches_ == 1) {
      order.resize(bots_.size());
      std::iota(order.begin(), order.end(), 0);
    } else {
      std::vector<int64_t> ids(bots_.size());
      std::iota(ids.begin(), ids.end(), 0);
      order = balancer_.Assign(ids, random_);
    }
    MatchPlan plan = {.level = index,
                      .subject = static_cast<int>(std::ranges::find(order, 0) -
                                                  order.begin())};
    for (const int bot : order) plan.seats.push_back(bots_[bot]);
    return plan;
  }

  void Report(int index, const SeriesMatch& played) {
    const v1::Match& match = played.match;
    const std::vector<int> order = orders_.extract(index).mapped();
    voids_ += IsVoid(match);
    for (int seat = 0; seat < match.seats_size() && !IsVoid(match); ++seat) {
      const v1::SeatResult& result = match.seats(seat);
      // Where lower is better, the 0 of a failed run would flatter its bot.
      const bool has_score = match.seats_size() > 1 || HasScore(result) ||
                             series_.game().facts().higher_is_better;
      by_bot_[order[seat]].Add(played, seat, has_score);
      by_seat_[seat].Add(played, seat, has_score);
    }
    if (!IsVoid(match)) worst_.Add(series_, played, played.plan.subject);
    const bool any_failed = std::ranges::any_of(match.seats(), HasFailed);
    const bool is_listed =
        (matches_ <= kMostListed || any_failed) && ++listed_ <= kMostListed;
    if (is_listed || all_logs_) {
      PrintLogs(played);
      NoteRefereeFault(played);
      if (all_logs_ && played.rules_report.fault.ok())
        NoteLog("referee", played.rules_report.log);
    }
    if (json()) {
      PrintLocalMatchJson(played, series_.CommandFor(played));
    } else if (is_listed) {
      Print(match.has_seed() || series_.levels().size() > 1
                ? played.DescribeLevel() + ": "
                : "",
            DescribeMatch(match));
      if (matches_ == 1) PrintThinkTimes(played);
    }
    if (matches_ > 1) ShowProgress(ProgressBar(index + 1, matches_));
  }

  void PrintLogs(const SeriesMatch& played) const {
    for (int seat = 0; seat < series_.seats(); ++seat) {
      if (all_logs_ || HasFailed(played.match.seats(seat)))
        NoteLogOf(played, seat, /*whole=*/all_logs_);
    }
  }

  static void PrintThinkTimes(const SeriesMatch& played) {
    for (int seat = 0; seat < played.match.seats_size(); ++seat) {
      const std::optional<ThinkTimes>& times = played.think_times[seat];
      if (times && times->first_ms > 0)
        Print("  a move of ", played.match.seats(seat).bot(), " takes ",
              times->Describe());
    }
  }

  void PrintSummary() {
    NameCopies(bots_);
    std::vector<std::string> bots;
    std::vector<std::string> seats;
    for (const BotSpec& bot : bots_) {
      bots.push_back(bot.seat.name);
      seats.push_back(absl::StrCat("seat ", seats.size()));
    }
    PrintResultsTable(Counted(by_bot_[0].matches, "match"), bots, by_bot_);
    if (seats.size() > 1) PrintResultsTable("", seats, by_seat_);
    worst_.Print(bots[0]);
  }

  Series series_;
  std::vector<std::string> specs_;
  int matches_ = 0;
  bool all_logs_ = false;

  std::vector<BotSpec> bots_;
  SeatBalancer balancer_;
  Random random_{0};
  // For each match that is being played, the bot in each seat.
  std::map<int, std::vector<int>> orders_;
  std::vector<Results> by_bot_;
  std::vector<Results> by_seat_;
  WorstMatches worst_;
  int listed_ = 0;
  int voids_ = 0;
};

}  // namespace

void AddMatchCommand(CommandList& commands) {
  commands.Add<MatchCommand>("match", "Play local matches, with no server");
}

}  // namespace botarena::client
