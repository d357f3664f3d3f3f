#include "server/ranking/scorekeeper.h"

#include <future>
#include <optional>
#include <utility>

#include "absl/strings/str_join.h"
#include "sdk/base/status.h"
#include "sdk/match/par.h"
#include "sdk/match/record_file.h"
#include "sdk/match/results.h"
#include "server/ranking/stray_lines.h"
#include "server/support/calendar.h"
#include "server/support/log.h"

namespace botarena::server {

struct ParOrder {
  // The par if it is done. If not, `match_id` is given it later.
  std::shared_ptr<const StoredPar> Collect(const std::string& match_id) {
    const std::lock_guard lock(mutex);
    if (par == nullptr) waiting_ids.push_back(match_id);
    return par;
  }

  std::mutex mutex;
  std::shared_ptr<const StoredPar> par;  // Guarded by mutex.
  std::vector<std::string> waiting_ids;  // Guarded by mutex.
};

namespace {

constexpr int kMostParsPending = 256;

v1::Match Summarise(const MatchPlan& plan, const v1::Record& record) {
  v1::Match match = botarena::Summarise(record);
  match.set_id(plan.id);
  match.set_ladder(plan.ladder->name);
  match.set_round(plan.round);
  *match.mutable_ended() = ToTimestamp(UnixMillis());
  return match;
}

void LogResult(const v1::Match& match) {
  const auto describe = [](std::string* out, const v1::SeatResult& seat) {
    absl::StrAppend(out, seat.bot(), " ", OutcomeName(seat.outcome()), " ",
                    FormatNumber(ScoreOf(seat)));
  };
  const bool by_house = std::ranges::all_of(
      match.seats(),
      [](const auto& seat) { return seat.bot().starts_with(kBuiltinPrefix); });
  Log(by_house || match.round() == 0 ? Severity::kDebug : Severity::kInfo,
      "match ", match.id(), " on ", match.ladder(), ": ",
      absl::StrJoin(match.seats(), ", ", describe));
}

// The referee's log is for the organiser alone, since it may hold secrets.
void LogRefereeFault(const MatchPlan& plan, const RulesReport& report) {
  if (report.fault.ok()) return;
  std::vector<std::string> suspects;
  for (const int seat : report.suspects)
    suspects.push_back(plan.entrants[seat].bot);
  Log(Severity::kWarning, "match ", plan.id, " on ", plan.ladder->name,
      ", seed ", plan.level.setup->seed(), ": ", report.fault.message(),
      suspects.empty() ? "" : "; the cause may be ",
      absl::StrJoin(suspects, " or "));
  LogLines(Severity::kWarning, "match " + plan.id + ": referee", report.log);
}

// Stands in for the par of a closing round's level, which all have played.
// Empty if none of `matches` was finished.
std::optional<v1::Par> BestScoreOf(const std::vector<StoredMatch>& matches,
                                   const Game& game) {
  std::optional<v1::Par> best;
  for (const StoredMatch& match : matches) {
    const v1::SeatResult& run = match.summary.seats(0);
    if (!match.in_closing_round || !HasScore(run)) {
      continue;
    }
    if (!best ||
        (ScoreOf(run) > ScoreOf(*best)) == game.facts().higher_is_better) {
      SetScore(ScoreOf(run), best.emplace());
      if (game.facts().is_own())
        best->set_higher_is_better(game.facts().higher_is_better);
    }
  }
  return best;
}

}  // namespace

Scorekeeper::Scorekeeper(Store& store, Ratings& ratings, const Ladders& ladders)
    : store_(store), ratings_(ratings), ladders_(ladders) {}

Scorekeeper::~Scorekeeper() {
  stop_.request_stop();
  ranked_pars_.solvers.Finish();
  practice_pars_.solvers.Finish();
  // Queued changes call back into this object.
  store_.Flush();
}

absl::Status Scorekeeper::ComputeMissingPars(std::optional<int64_t> round_id) {
  ARENA_ASSIGN_OR_RETURN(const auto levels,
                         MatchesAwaitingPar(store_, round_id));
  const std::lock_guard lock(mutex_);
  for (const auto& waiting : levels) {
    if (!levels_in_work_.insert(waiting.first).second) continue;
    ranked_pars_.solvers.Run([this, key = waiting.first, ids = waiting.second] {
      if (stop_.stop_requested()) return;
      const absl::Status status = ComputeParOfLevel(ids);
      LogIfFailed("taking up the par of match " + ids[0], status);
      if (!status.ok()) has_failed_ = true;
      store_.Flush();
      const std::lock_guard done(mutex_);
      levels_in_work_.erase(key);
    });
  }
  return absl::OkStatus();
}

absl::Status Scorekeeper::RetryFailedPars() {
  {
    // A level that is still in work would be skipped, and its failure lost.
    const std::lock_guard lock(mutex_);
    if (!levels_in_work_.empty() || !has_failed_.exchange(false)) {
      return absl::OkStatus();
    }
  }
  const absl::Status status = ComputeMissingPars(/*round_id=*/std::nullopt);
  if (!status.ok()) has_failed_ = true;
  return status;
}

absl::StatusOr<Level> Scorekeeper::LevelOf(const v1::Setup& setup,
                                           const std::string& ladder) const {
  if (setup.game_version().empty()) return LoadLevel(setup);
  ARENA_ASSIGN_OR_RETURN(const Ladder* found, ladders_.Find(ladder));
  const GameFacts& facts = found->game->facts();
  if (!facts.is_own() || facts.name != setup.game() ||
      facts.rules_version != setup.rules_version()) {
    return Invalid("its ladder has other rules now");
  }
  return LoadLevel(*found->game, setup);
}

absl::Status Scorekeeper::ComputeParOfLevel(
    const std::vector<std::string>& ids) {
  std::vector<StoredMatch> matches;
  for (const std::string& id : ids) {
    ARENA_ASSIGN_OR_RETURN(matches.emplace_back(), ReadMatch(store_, id));
  }
  ARENA_ASSIGN_OR_RETURN(const v1::Setup setup, ReadSetup(store_, matches[0]));
  const absl::StatusOr<Level> level =
      LevelOf(setup, matches[0].summary.ladder());
  LogIfFailed("match " + ids[0] + " gets no par", level.status());
  const auto par = level.ok() ? Solve(*level) : std::make_shared<StoredPar>();
  if (par == nullptr) return absl::OkStatus();
  if (!par->par) {
    ARENA_ASSIGN_OR_RETURN(par->par, ReadParOfSiblings(store_, matches[0]));
  }
  if (level.ok() && !par->par) par->par = BestScoreOf(matches, *level->game);
  StorePar(ids, par);
  return absl::OkStatus();
}

std::shared_ptr<ParOrder> Scorekeeper::OrderPar(const MatchPlan& plan) {
  const Ladder& ladder = *plan.ladder;
  auto order = std::make_shared<ParOrder>();
  if (ladder.fixed_level && ladder.fixed_level->setup == plan.level.setup) {
    const std::lock_guard lock(mutex_);
    const auto [kept, is_new] = fixed_pars_.emplace(&ladder, order);
    if (!is_new) return kept->second;
  }
  ParQueue& queue = plan.ranked() ? ranked_pars_ : practice_pars_;
  ++queue.pending;
  queue.solvers.Run([this, &queue, order, level = plan.level] {
    CompleteOrder(*order, level);
    --queue.pending;
  });
  return order;
}

bool Scorekeeper::IsBehind(bool ranked) const {
  return (ranked ? ranked_pars_ : practice_pars_).pending >= kMostParsPending;
}

std::shared_ptr<StoredPar> Scorekeeper::Solve(const Level& level) {
  if (stop_.stop_requested()) return nullptr;
  const absl::StatusOr<ParRun> run =
      ComputePar(level, PlayersOf(*level.game), {.stop = stop_.get_token()});
  // A solver that was cut short has not found the par.
  if (stop_.stop_requested()) return nullptr;
  if (run.ok()) {
    return std::make_shared<StoredPar>(run->par, EncodeRecord(run->record));
  }
  Log(Severity::kWarning, "found no par for a level of ",
      level.game->facts().name, ": ", run.status().message());
  if (absl::IsUnavailable(run.status())) {
    has_failed_ = true;
    return nullptr;
  }
  return std::make_shared<StoredPar>();
}

void Scorekeeper::CompleteOrder(ParOrder& order, const Level& level) {
  const std::shared_ptr<const StoredPar> par = Solve(level);
  if (par == nullptr) return;
  const std::lock_guard lock(order.mutex);
  order.par = par;
  StorePar(std::exchange(order.waiting_ids, {}), par);
}

void Scorekeeper::StorePar(std::vector<std::string> ids,
                           std::shared_ptr<const StoredPar> par) {
  if (ids.empty()) return;
  store_.Write(
      [ids = std::move(ids), par = std::move(par)](Sql& sql) {
        for (const std::string& id : ids) {
          ARENA_RETURN_IF_ERROR(SetPar(sql, id, *par));
        }
        return absl::OkStatus();
      },
      [this](const absl::Status& status) {
        LogIfFailed("storing a par", status);
        if (!status.ok()) has_failed_ = true;
      });
}

void Scorekeeper::StoreResult(const MatchPlan& plan, PlayedMatch played,
                              Announce announce) {
  auto& [record, logs, rules_report] = played;
  LogRefereeFault(plan, rules_report);
  // A fixed level's best play is public from its closing. Elsewhere a late
  // match counts, or a bot could drag out its bad ones.
  const bool ends_at_closing =
      plan.ranked() && plan.ladder->fixed_level && !plan.fixture;
  if (ends_at_closing && plan.ladder->IsClosed()) {
    for (v1::Record::Seat& seat : *record.mutable_seats()) {
      MakeVoid(*seat.mutable_result(), "the ladder closed during the match");
    }
  }
  HideStrayLines(record, logs);
  if (!plan.recorded) {
    announce(Summarise(plan, record), absl::OkStatus());
    return;
  }
  const auto match =
      std::make_shared<NewMatch>(NewMatch{.summary = Summarise(plan, record),
                                          .round_id = plan.round_id,
                                          .level_key = LevelKey(plan.level),
                                          .entrants = plan.entrants,
                                          .record = EncodeRecord(record),
                                          .logs = std::move(logs),
                                          .worker = plan.worker,
                                          .fixture = plan.fixture,
                                          .trial = plan.trial});
  const bool is_void = IsVoid(match->summary);
  match->awaits_par =
      !is_void &&
      (plan.par != nullptr || (plan.shares_level() && plan.ladder->HasPar()));
  // A closing round has its own way with voids.
  if (is_void && !rules_report.fault.ok() && !plan.fixture)
    match->suspects = rules_report.suspects;

  const bool must_be_open = ends_at_closing && !is_void;
  const auto add = [this, match, must_be_open, order = plan.par](Sql& sql) {
    // Another server may have closed it a moment ago.
    if (must_be_open) {
      ARENA_RETURN_IF_ERROR(CheckOpen(sql, match->summary.ladder()));
    }
    ARENA_RETURN_IF_ERROR(AddMatch(sql, *match));
    const std::string& id = match->summary.id();
    const auto par = match->awaits_par && order ? order->Collect(id) : nullptr;
    if (par == nullptr) return absl::OkStatus();
    if (par->par && !ladders_.IsSealed(match->level_key)) {
      *match->summary.mutable_par() = *par->par;
    }
    return SetPar(sql, id, *par);
  };
  store_.Write(add,
               [this, match, hides_level = plan.HidesLevelAfter(is_void),
                announce = std::move(announce)](const absl::Status& written) {
                 const absl::Status status =
                     WithContext("the result was not stored", written);
                 v1::Match& summary = match->summary;
                 LogIfFailed("match " + summary.id(), status);
                 if (!status.ok()) {
                   summary.clear_par();
                   for (v1::SeatResult& seat : *summary.mutable_seats()) {
                     MakeVoid(seat, std::string(status.message()));
                   }
                 } else if (match->round_id != 0 && summary.seats_size() > 1) {
                   ratings_.Refresh(match->round_id);
                 }
                 LogResult(summary);
                 if (hides_level) HideLevel(summary);
                 announce(summary, status);
               });
}

absl::StatusOr<v1::Match> Scorekeeper::StoreResultAndWait(const MatchPlan& plan,
                                                          PlayedMatch played) {
  const auto kept = std::make_shared<std::promise<absl::StatusOr<v1::Match>>>();
  std::future<absl::StatusOr<v1::Match>> result = kept->get_future();
  StoreResult(plan, std::move(played),
              [kept](const v1::Match& match, const absl::Status& status) {
                kept->set_value(status.ok() ? absl::StatusOr<v1::Match>(match)
                                            : status);
              });
  return result.get();
}

}  // namespace botarena::server
