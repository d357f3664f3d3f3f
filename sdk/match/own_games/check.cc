#include "sdk/match/own_games/check.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/local_match.h"
#include "sdk/match/own_games/view_check.h"
#include "sdk/match/results.h"

namespace botarena {
namespace {

using std::chrono::seconds;

constexpr int kAnswersOfSlowBot = 3;
constexpr char kMendFailures[] =
    R"(; an answer may have "failed" in place of "lines", and the match must still end)";
constexpr char kMendJunk[] =
    R"(; put a seat whose lines make no sense in "out", with the outcome "illegal_move")";

// Answers each line that it is asked for with the same text.
class JunkBot final : public Bot {
 public:
  explicit JunkBot(std::string junk) : junk_(std::move(junk)) {}

  std::optional<v1::Move> Begin(const v1::Start& /*start*/) override {
    return std::nullopt;
  }
  v1::Move Play(const v1::Frame& frame) override {
    v1::Move move;
    for (int i = 0; i < std::max(frame.text().lines(), 1); ++i)
      move.mutable_text()->add_lines(junk_);
    return move;
  }

 private:
  const std::string junk_;
};

// Plays as another bot does for so many answers, and then runs out of time.
// From `give_up` on, it stops the match instead.
class LimitedBot final : public Bot {
 public:
  LimitedBot(std::unique_ptr<Bot> bot, int answers, Instant give_up,
             std::stop_source stop)
      : bot_(std::move(bot)),
        answers_left_(answers),
        give_up_(give_up),
        stop_(std::move(stop)) {}

  bool has_handshake() const override { return bot_->has_handshake(); }
  absl::Status host_fault() const override { return bot_->host_fault(); }
  std::optional<v1::Move> Begin(const v1::Start& start) override {
    return bot_->Begin(start);
  }
  v1::Move Play(const v1::Frame& frame) override {
    if (SteadyNow() > give_up_) stop_.request_stop();
    return answers_left_-- > 0 ? bot_->Play(frame)
                               : Resign("it did not move", v1::OUTCOME_TIMEOUT);
  }

 private:
  const std::unique_ptr<Bot> bot_;
  int answers_left_;
  const Instant give_up_;
  std::stop_source stop_;
};

struct TrialSeat {
  BotFactory make;
  int answers = kMaxSteps;
  // Set if it is one of the game's bots, playing as it always does.
  std::string own_name;
};

struct Trial {
  std::string name;
  std::vector<TrialSeat> seats;
  // For a referee that ends or hangs in it.
  std::string mend;
};

TrialSeat JunkSeat(const std::string& junk) {
  return {[junk] { return std::make_unique<JunkBot>(junk); }};
}

void AddTrials(const std::vector<BuiltinBot>& bots, int seats, bool is_quick,
               std::vector<Trial>& trials) {
  const auto own = [&bots](size_t index) {
    const BuiltinBot& bot = bots[index % bots.size()];
    return TrialSeat{.make = bot.make, .own_name = bot.name};
  };
  const std::string of_all = absl::StrCat(" of ", seats);
  for (size_t first = 0;
       first < (is_quick ? std::min<size_t>(bots.size(), 2) : bots.size());
       ++first) {
    Trial& trial = trials.emplace_back(
        absl::StrCat("its own bots in ", Counted(seats, "seat")));
    for (int seat = 0; seat < seats; ++seat)
      trial.seats.push_back(own(first + seat));
  }
  // Where the game has no bot, the odd one takes every seat.
  const auto add = [&](const std::string& bot, const TrialSeat& odd,
                       const char* mend) {
    for (int seat = 0; seat < (bots.empty() || is_quick ? 1 : seats);
         seat += std::max(seats - 1, 1)) {
      std::vector<TrialSeat> all(seats, bots.empty() ? odd : own(0));
      all[seat] = odd;
      trials.push_back(
          {absl::StrCat(bot,
                        bots.empty() ? " in every seat"
                                     : absl::StrCat(" in seat ", seat),
                        of_all),
           all, mend});
    }
  };
  const TrialSeat silent = {.make = JunkSeat("").make, .answers = 0};
  add("a silent bot", silent, kMendFailures);
  add("a bot that answers \"junk\"", JunkSeat("junk"), kMendJunk);
  if (is_quick) return;
  if (!bots.empty()) {
    trials.push_back({"a silent bot in every seat" + of_all,
                      std::vector(seats, silent), kMendFailures});
    add(absl::StrCat("a bot that is too slow after ", kAnswersOfSlowBot,
                     " answers"),
        {.make = bots[0].make, .answers = kAnswersOfSlowBot}, kMendFailures);
  }
  for (const std::string& junk :
       {std::string(), std::string("0"), std::string("-1"),
        std::string(30, '9'), std::string("1 2 3 4 5 6 7 8 9"),
        std::string("\u00B2 %s \"\\ {"), std::string(10'000, 'x')}) {
    add("a bot that answers " + Quoted(junk), JunkSeat(junk), kMendJunk);
  }
}

class Checker {
 public:
  Checker(const OwnGame& game, const Files& files, const CheckOptions& options)
      : game_(game), files_(files), options_(options) {}

  CheckReport Run() {
    const GameFacts& facts = game_.facts();
    const std::vector<BuiltinBot>& bots = game_.players()->bots;
    std::vector<Trial> trials;
    for (const int seats : std::set{
             facts.seats, options_.is_quick ? facts.seats : facts.most_seats}) {
      AddTrials(bots, seats, options_.is_quick, trials);
    }
    for (const Trial& trial : trials) {
      if (options_.stop.stop_requested() || !report_.is_playable) break;
      if (options_.on_progress)
        options_.on_progress(report_.matches, std::ssize(trials));
      // Each hang takes the referee's whole time, and tells nothing new.
      if (!hanging_.contains(trial.mend)) Judge(trial, Play(trial));
    }
    report_.is_playable &= bots.empty() || own_bots_can_play_;
    if (bots.empty()) {
      Add({false, "",
           "game.toml has no [bots], so no whole match was tried; add one, and "
           "check again"});
    }
    if (!has_views_ && report_.is_playable && speaks_arena()) {
      Add({false, "",
           "no message has a view, so spectators see only the scores"});
    }
    return std::move(report_);
  }

 private:
  bool speaks_arena() const {
    return game_.file().protocol == GameFile::Protocol::kArena;
  }

  PlayedMatch Play(const Trial& trial) {
    v1::Setup setup = options_.setup;
    setup.set_seats(std::ssize(trial.seats));
    // Ranked seeds have 64 bits, and may be negative.
    const int number = ++report_.matches;
    setup.set_seed(number % 2 == 1
                       ? number
                       : static_cast<int64_t>(Scramble(number) | 1ULL << 63));
    std::stop_source stop;
    const std::stop_callback on_stop(options_.stop,
                                     [&stop] { stop.request_stop(); });
    LocalMatch match = {.level = LoadLevel(game_, setup).value(),
                        .stop = stop.get_token()};
    const Instant give_up =
        SteadyNow() + (options_.is_quick ? seconds(2) : seconds(30));
    for (const TrialSeat& seat : trial.seats) {
      match.seats.push_back({seat.own_name, [&] {
                               return std::make_unique<LimitedBot>(
                                   seat.make(), seat.answers, give_up, stop);
                             }});
    }
    return PlayLocally(match);
  }

  void Judge(const Trial& trial, const PlayedMatch& played) {
    const v1::Record& record = played.record;
    const RulesReport& rules = played.rules_report;
    const std::string name =
        absl::StrCat(trial.name, ", seed ", record.setup().seed());
    const bool is_void = IsVoid(Summarise(record));
    if (!rules.fault.ok()) {
      const bool says_no_mend = speaks_arena() &&
                                !absl::IsInvalidArgument(rules.fault) &&
                                !record.steps().empty();
      // Someone else's referee cannot be mended, and need not be if play went
      // on.
      const bool is_borne = !speaks_arena() && !is_void && !trial.mend.empty();
      Add({!is_borne, name,
           absl::StrCat(
               rules.fault.message(), says_no_mend ? trial.mend : "",
               is_borne ? "; the arena made that an illegal move, and played on"
                        : ""),
           rules.log});
      if (record.steps().empty()) report_.is_playable = false;
      if (absl::IsDeadlineExceeded(rules.fault) || record.frames() >= kMaxSteps)
        hanging_.insert(trial.mend);
    } else if (is_void && !options_.is_quick &&
               !options_.stop.stop_requested()) {
      Add({false, name,
           absl::StrCat("the match was not played to its end: ",
                        record.seats(0).result().reason())});
    }
    own_bots_can_play_ |= trial.mend.empty() && (rules.fault.ok() || !is_void);
    for (const std::string& remark : rules.remarks) Add({true, name, remark});
    JudgeViews(name, record);
    if (!is_void) JudgeSeats(name, trial, played);
  }

  void JudgeViews(const std::string& trial, const v1::Record& record) {
    for (int number = 1; const v1::Step& step : record.steps()) {
      has_views_ |= step.has_view() || step.has_secret_view();
      for (const auto& [field, view] :
           {std::pair("view.", &step.view()),
            {"secret_view.", &step.secret_view()}}) {
        const absl::Status checked = CheckView(*view, game_.file(), files_);
        if (checked.ok()) continue;
        return Add(
            {true, trial,
             std::string(AtMessage(number, Invalid(field, checked.message()))
                             .message())});
      }
      ++number;
    }
  }

  void JudgeSeats(const std::string& name, const Trial& trial,
                  const PlayedMatch& played) {
    const v1::Match match = Summarise(played.record);
    const auto has_beaten = [](const v1::SeatResult& one,
                               const v1::SeatResult& other) {
      return other.outcome() == v1::OUTCOME_FINISHED &&
             one.rank() < other.rank();
    };
    for (int seat = 0; seat < match.seats_size(); ++seat) {
      const v1::SeatResult& result = match.seats(seat);
      if (result.outcome() == v1::OUTCOME_FINISHED ||
          result.outcome() == v1::OUTCOME_LOST)
        continue;
      if (speaks_arena() &&
          std::ranges::any_of(match.seats(),
                              std::bind_front(has_beaten, result))) {
        Add({false, name,
             "end.ranks puts a seat that failed above one that finished; "
             "without ranks, the arena puts it below"});
      }
      if (!trial.mend.empty() || !played.rules_report.fault.ok()) continue;
      std::string log;
      for (const v1::LogEntry& entry : played.logs) {
        if (entry.seat() == seat) log = entry.text();
      }
      // A bot may move at random, but a scorer must give its answer a score.
      Add({result.outcome() != v1::OUTCOME_ILLEGAL_MOVE ||
               game_.file().protocol == GameFile::Protocol::kScorer,
           name,
           absl::StrCat(
               "bots.", result.bot(), " ended as ",
               OutcomeName(result.outcome()), ": ", result.reason(),
               "; see that it and the referee agree on each input and answer"),
           log});
    }
  }

  // Findings that differ only in their numbers are one.
  void Add(Finding finding) {
    std::string kind = finding.text;
    std::erase_if(kind, absl::ascii_isdigit);
    if (kinds_.insert(kind).second)
      report_.findings.push_back(std::move(finding));
  }

  const OwnGame& game_;
  const Files& files_;
  const CheckOptions& options_;
  CheckReport report_;
  std::set<std::string> kinds_;
  // By their mend, the sorts of trial in which the referee has hung.
  std::set<std::string> hanging_;
  bool own_bots_can_play_ = false;
  bool has_views_ = false;
};

}  // namespace

int CheckReport::CountFaults() const {
  return static_cast<int>(std::ranges::count_if(findings, &Finding::is_fault));
}

CheckReport CheckGame(const OwnGame& game, const Files& files,
                      const CheckOptions& options) {
  return Checker(game, files, options).Run();
}

}  // namespace botarena
