#include "client/support/series.h"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "client/support/bot_tags.h"
#include "client/support/game_spec.h"
#include "client/support/output.h"
#include "sdk/base/clock.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/interrupt.h"
#include "sdk/match/results.h"
#include "sdk/process/shell_words.h"

namespace botarena::client {
namespace {

constexpr int kMostJobs = 256;
// How far the matches may run ahead of a slow one that has not been reported.
constexpr int kLeadPerJob = 16;

}  // namespace

std::string SeriesMatch::DescribeLevel() const {
  return place.file.empty() ? absl::StrCat("seed ", place.seed)
                            : Printable(place.file);
}

void Series::Declare(Flags& flags, bool with_record) {
  flags.RequiredText("GAME", "", terms_.game, kGameHelp);
  flags.Text("--level", "PATH", terms_.level,
             "A level file, or a folder of them");
  flags.Repeated("--seed", "SEEDS", terms_.seeds,
                 "The first seed, or a list such as 1,5,10..20");
  flags.Repeated("--set", "KEY=VALUE", terms_.settings,
                 "Set a game's option; see `arena games`");
  flags.Count("--seats", terms_.seats, 1, kMostSeats,
              "In a game that leaves their number open");
  DeclareClock(flags, terms_.clock);
  flags.Count("--jobs", jobs_, 1, kMostJobs,
              "Matches at once (one for each core)");
  if (with_record) records_.Declare(flags);
}

absl::Status Series::Prepare(int seats, const std::vector<std::string>& bots) {
  const std::stop_callback on_interrupt(Interruption(),
                                        [this] { stop_.request_stop(); });
  ARENA_ASSIGN_OR_RETURN(game_, OpenGame(terms_.game, stop()));
  const GameFacts& facts = game_->facts();
  seats =
      terms_.seats.value_or(std::clamp(seats, facts.seats, facts.most_seats));
  ARENA_RETURN_IF_ERROR(CheckSeats(facts, seats));
  ARENA_ASSIGN_OR_RETURN(
      levels_,
      LevelList::Open(*game_, seats,
                      {.settings = terms_.settings,
                       .variant = VariantFor(terms_.game, *game_, bots)},
                      terms_.seeds, terms_.level));
  ARENA_ASSIGN_OR_RETURN(
      clock_, ParseClock(terms_.clock.empty() ? facts.clock : terms_.clock));
  return absl::OkStatus();
}

absl::Status Series::Run(
    int count, const std::function<MatchPlan(int)>& plan,
    const std::function<bool(int, const SeriesMatch&)>& report) {
  const std::stop_callback on_interrupt(Interruption(),
                                        [this] { stop_.request_stop(); });
  std::mutex mutex;
  std::condition_variable_any caught_up;
  int begun = 0;
  int reported = 0;
  std::map<int, SeriesMatch> early;
  absl::Status status;

  const auto work = [&] {
    std::unique_lock lock(mutex);
    while (true) {
      caught_up.wait(lock, stop(),
                     [&] { return begun < reported + kLeadPerJob * jobs_; });
      if (stop_.stop_requested() || begun == count) return;
      const int index = begun++;
      MatchPlan next = plan(index);
      lock.unlock();
      absl::StatusOr<SeriesMatch> played = Play(std::move(next));
      lock.lock();
      if (stop_.stop_requested()) return;
      status.Update(played.status());
      if (played.ok()) early[index] = *std::move(played);
      bool goes_on = status.ok();
      while (goes_on && early.contains(reported)) {
        auto due = early.extract(reported);
        status.Update(Keep(due.mapped(), /*quietly=*/count > 1));
        goes_on = report(reported++, due.mapped());
        if (reported < count || count == 1)
          status.Update(failures_.Add(due.mapped()));
        goes_on &= status.ok();
      }
      if (!goes_on) stop_.request_stop();
      caught_up.notify_all();
    }
  };
  {
    std::vector<std::jthread> threads(std::min(jobs_, count));
    for (std::jthread& thread : threads) thread = std::jthread(work);
  }
  ClearProgress();
  return status;
}

std::string Series::CommandFor(const SeriesMatch& played) const {
  std::vector<std::string> words = {"arena", "match", terms_.game, "--seed",
                                    absl::StrCat(played.place.seed)};
  const auto add = [&words](const char* flag, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {flag, value});
  };
  add("--level", played.place.file);
  for (const std::string& setting : terms_.settings) add("--set", setting);
  add("--clock", terms_.clock);
  for (const BotSpec& bot : played.plan.seats) add("--bot", bot.text);
  return child::JoinWords(words);
}

void Series::NoteOverruns() const {
  for (const auto& [bot, times] : think_times_) {
    if (times.overruns == 0) continue;
    Note(absl::StrCat("note: ", bot, " overran the game's own time limit in ",
                      Counted(times.overruns, "move"), " (", times.Describe(),
                      "), which an arena with no bank would not forgive"));
  }
}

absl::StatusOr<SeriesMatch> Series::Play(MatchPlan plan) const {
  const LevelList::Place place = levels_.PlaceOf(plan.level);
  LocalMatch match = {.clock = clock_,
                      .bot_seed = place.seed,
                      .stop = stop(),
                      .log_limits = kLocalLogLimits};
  ARENA_ASSIGN_OR_RETURN(match.level, levels_.Load(place));
  for (const BotSpec& bot : plan.seats) match.seats.push_back(bot.seat);
  BotTags tags(match.seats);
  SeriesMatch played = {PlayLocally(match), std::move(plan), place};
  tags.AddTo(played.record);
  played.match = Summarise(played.record);
  for (int seat = 0; seat < seats(); ++seat) {
    played.think_times.push_back(
        match.seats[seat].exempt_from_clock
            ? std::nullopt
            : std::optional(ThinkTimes::Of(played, seat, game())));
  }
  return played;
}

absl::Status Series::Keep(SeriesMatch& played, bool quietly) {
  for (int seat = 0; seat < seats(); ++seat) {
    if (const auto& times = played.think_times[seat])
      think_times_[played.match.seats(seat).bot()].Add(*times);
  }
  if (!records_.is_wanted()) return absl::OkStatus();
  played.record.mutable_logs()->Add(played.logs.begin(), played.logs.end());
  ARENA_ASSIGN_OR_RETURN(
      played.record_file,
      records_.Save(played.record, played.plan.subject, quietly));
  return absl::OkStatus();
}

}  // namespace botarena::client
