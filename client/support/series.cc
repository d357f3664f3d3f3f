#include "client/support/series.h"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <random>
#include <thread>

#include "client/support/game_spec.h"
#include "client/support/output.h"
#include "sdk/base/clock.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/interrupt.h"

namespace botarena::client {
namespace {

constexpr int kMostJobs = 256;
// How far the matches may run ahead of a slow one that has not been reported.
constexpr int kLeadPerJob = 16;

}  // namespace

void Series::Declare(Flags& flags) {
  flags.RequiredText("GAME", "", game_name_, kGameHelp);
  level_.Declare(flags);
  flags.Count("--seats", seats_, 1, kMostSeats,
              "In a game that leaves their number open");
  DeclareClock(flags, clock_spec_);
  flags.Count("--jobs", jobs_, 1, kMostJobs,
              "Matches at once (one for each core)");
  records_.Declare(flags);
}

absl::Status Series::Prepare(int seats, const std::vector<std::string>& bots) {
  const std::stop_callback on_interrupt(Interruption(),
                                        [this] { stop_.request_stop(); });
  ARENA_ASSIGN_OR_RETURN(game_, OpenGame(game_name_, stop()));
  level_.variant = VariantFor(game_name_, *game_, bots);
  const GameFacts& facts = game_->facts();
  seats = seats_.value_or(std::clamp(seats, facts.seats, facts.most_seats));
  ARENA_RETURN_IF_ERROR(CheckSeats(facts, seats));
  if ((level_.file.empty() || facts.is_own()) && !level_.seed)
    level_.seed = std::random_device()() >> 2;
  ARENA_ASSIGN_OR_RETURN(first_, level_.Load(*game_, seats));
  ARENA_ASSIGN_OR_RETURN(
      clock_,
      ParseClock(clock_spec_.empty() ? game().facts().clock : clock_spec_));
  return absl::OkStatus();
}

absl::Status Series::Run(
    int count, const std::function<MatchPlan(int)>& plan,
    const std::function<bool(int, const PlayedMatch&)>& report) {
  const std::stop_callback on_interrupt(Interruption(),
                                        [this] { stop_.request_stop(); });
  std::mutex mutex;
  std::condition_variable_any caught_up;
  int begun = 0;
  int reported = 0;
  std::map<int, PlayedMatch> early;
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
      absl::StatusOr<PlayedMatch> played = Play(std::move(next));
      lock.lock();
      if (stop_.stop_requested()) return;
      status.Update(played.status());
      if (played.ok()) early[index] = *std::move(played);
      bool goes_on = status.ok();
      while (goes_on && early.contains(reported)) {
        const auto due = early.extract(reported);
        status.Update(
            records_.Save(due.mapped().record, /*quietly=*/count > 1));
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

absl::StatusOr<PlayedMatch> Series::Play(MatchPlan plan) const {
  // Unsigned, so that the largest seed is followed by the smallest.
  const auto seed = static_cast<int64_t>(static_cast<uint64_t>(first_seed()) +
                                         plan.seed_offset);
  Level level = first_;
  if (first_.setup->has_seed() && plan.seed_offset > 0) {
    v1::Setup setup = *first_.setup;
    setup.set_seed(seed);
    ARENA_ASSIGN_OR_RETURN(level, LoadLevel(game(), std::move(setup)));
  }
  return PlayLocally({.level = std::move(level),
                      .clock = clock_,
                      .seats = std::move(plan.seats),
                      .bot_seed = seed,
                      .stop = stop()});
}

}  // namespace botarena::client
