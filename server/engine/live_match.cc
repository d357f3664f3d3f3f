#include "server/engine/live_match.h"

#include <algorithm>
#include <utility>

#include "sdk/base/text.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

std::vector<Seating> SeatingsOf(const Table& table, const Level& level) {
  // Practice that names its seed repeats, down to the bots' random choices.
  const bool repeats = table.lead && !table.lead->admitted.ranked &&
                       table.lead->admitted.setup.has_seed();
  std::vector<Seating> seatings;
  for (const auto& seat : table.seats) {
    const int64_t seed = repeats ? level.setup->seed() : SecretSeed();
    seatings.push_back({seat->entrant().bot, seat->entrant().version,
                        seat->timing(),
                        RandomSeedOfSeat(seed, seatings.size())});
  }
  if (table.fixture && table.fixture->random_seeds.size() == seatings.size()) {
    for (size_t i = 0; i < seatings.size(); ++i)
      seatings[i].random_seed = table.fixture->random_seeds[i];
  }
  return seatings;
}

}  // namespace

LiveMatch::LiveMatch(MatchPlan plan, Table table, uint32_t first_seat_id,
                     std::shared_ptr<Channel> channel, EngineClock& clock,
                     Waiting::Runner run_aside)
    : plan_(std::move(plan)),
      table_(std::move(table)),
      first_seat_id_(first_seat_id),
      channel_(std::move(channel)),
      clock_(clock),
      run_aside_(std::move(run_aside)),
      referee_(RulesFor(plan_.level, {run_aside_}), table_.clock(),
               SeatingsOf(table_, plan_.level)) {
  for (int index = 0; const auto& seat : table_.seats)
    seat->SitAt(*this, index++);
}

void LiveMatch::Begin(const work::Allowance& allowance, Instant now) {
  last_answer_ = now;
  WorkerHandle* worker = table_.worker.get();
  if (worker != nullptr && worker->lost) return Void({*worker->lost});
  for (int index = 0; const auto& seat : table_.seats) {
    if (table_.Forfeits(*seat)) {
      referee_.Remove(
          index,
          {v1::OUTCOME_CRASHED,
           "it forfeits, as it is withdrawn or kept making matches void"});
    }
    seat->OnBegin(now);
    ++index;
  }
  if (worker == nullptr) return;
  const GameFacts& facts = table_.ladder->game->facts();
  opening_order_.set_game(facts.name);
  if (facts.is_own()) *opening_order_.mutable_own_game() = InfoOf(facts);
  *opening_order_.mutable_allowance() = allowance;
  work::Order order;
  order.mutable_match()->Swap(&opening_order_);
  worker->send(std::move(order));
}

void LiveMatch::OnThought(int seat,
                          const absl::StatusOr<std::optional<v1::Move>>& move) {
  if (!move.ok()) return Void({Printable(move.status().message())});
  const Instant now = clock_.Now();
  if (!*move) return referee_.OnReady(seat, now);
  NoteAnswer(now);
  referee_.OnMove(seat, **move, now);
}

void LiveMatch::OnWorkerAnswers(const work::Report::Answers& answers,
                                Instant now) {
  NoteAnswer(now);
  for (const work::Report::Answer& answer : answers.answers()) {
    if (Seat* seat = FindSeat(answer.seat_id())) seat->OnWorkerAnswer(answer);
  }
  for (int seat = 0; seat < referee_.seats(); ++seat) {
    if (table_.seats[seat]->tools() != nullptr && referee_.OwesMove(seat)) {
      return Void({"its worker left a frame unanswered"});
    }
  }
}

void LiveMatch::OnWorkerFault(const work::Report& report) {
  JobFailure failure = {"its worker failed: " + Printable(report.fault())};
  const Seat* suspect = FindSeat(report.suspect_seat_id());
  if (report.has_suspect_seat_id() && suspect != nullptr) {
    absl::StrAppend(&failure.cause, ", while ", suspect->entrant().bot,
                    " was running");
    failure.suspect_id = suspect->entrant().version_id;
    failure.is_strike = table_.worker->is_sound;
  }
  Void(std::move(failure));
}

void LiveMatch::OnTick(Instant now) {
  const bool is_idle = !has_clock() && now - last_answer_ > kIdleLimit;
  for (const auto& seat : table_.seats) seat->OnTick(now, is_idle);
  referee_.OnTime(now);
}

void LiveMatch::Void(JobFailure failure) {
  if (referee_.over()) return;
  referee_.Void(failure.cause);
  failure_ = std::move(failure);
}

void LiveMatch::SendDue(Instant now) {
  first_deadline_ = last_answer_ + kIdleLimit;
  for (const auto& seat : table_.seats) {
    seat->SendDue(now);
    first_deadline_ = std::min(first_deadline_, seat->deadline());
  }
  // A dismissal alone waits for the next turn.
  if (next_turn_.starts_size() + next_turn_.frames_size() > 0) {
    work::Order order;
    order.mutable_turn()->Swap(&next_turn_);
    table_.worker->send(std::move(order));
  }
  if (channel_->watched()) ShowSpectators();
}

Seat* LiveMatch::FindSeat(uint32_t seat_id) const {
  const uint32_t index = seat_id - first_seat_id_;
  return index < table_.seats.size() ? table_.seats[index].get() : nullptr;
}

void LiveMatch::ShowSpectators() {
  // The last view shows the whole level, which others have yet to play.
  if (referee_.over() && plan_.HidesLevelAfter(referee_.is_void())) return;
  if (referee_.positions() == 0) return;
  const bool is_new = referee_.positions() != shown_positions_ ||
                      referee_.over() != shown_over_;
  if (is_new || channel_->has_newcomer()) {
    shown_positions_ = referee_.positions();
    shown_over_ = referee_.over();
    channel_->Publish(referee_.View(), is_new);
  }
}

}  // namespace botarena::server
