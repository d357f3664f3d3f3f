#include "server/scheduling/tournaments.h"

#include <algorithm>
#include <limits>

#include "sdk/base/digest.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/results.h"
#include "server/scheduling/closing_round.h"
#include "server/support/calendar.h"

namespace botarena::server {
namespace {

// A slot is a LegId and the part of that leg, each in so many bits.
constexpr int kSlotBits = 12;

int64_t SlotOf(const LegId& leg, int part) {
  int64_t slot = 0;
  for (const int field : {leg.stage, leg.heat, leg.level, leg.turn, part})
    slot = slot << kSlotBits | field;
  return slot;
}

int FieldOfSlot(int64_t slot, int from_last) {
  return static_cast<int>(slot >> (from_last * kSlotBits) &
                          ((1 << kSlotBits) - 1));
}

// All turns of a level share it.
int64_t SeedOfLevel(const std::string& secret, LegId leg) {
  leg.turn = 0;
  constexpr int kHexDigits = 16;
  return static_cast<int64_t>(std::stoull(
      Sha256(absl::StrCat(secret, " ", SlotOf(leg, 0))).substr(0, kHexDigits),
      nullptr, 16));
}

BracketRules RulesOf(const work::EventTerms& terms) {
  return {.format = static_cast<BracketRules::Format>(
              terms.format() - v1::Tournament::FORMAT_KNOCKOUT),
          .entrants = terms.version_ids_size(),
          .seats = terms.seats(),
          .best_of = terms.best_of()};
}

}  // namespace

absl::StatusOr<Tournament> Tournament::Read(Sql& sql, Event event,
                                            Audience audience) {
  Tournament tournament;
  ARENA_ASSIGN_OR_RETURN(std::vector<EventMatch> matches,
                         ReadEventMatches(sql, event));
  tournament.event_ = std::move(event);
  const work::EventTerms& terms = tournament.event_.terms;
  for (EventMatch& match : matches) {
    if (match.summary.seats_size() != terms.seats()) return DamagedRow();
    if (audience == Audience::kPublic && terms.staged() && match.shown == 0)
      continue;
    tournament.AddResult(match);
    tournament.matches_[match.slot] = std::move(match);
  }
  std::erase_if(tournament.results_,
                [](const auto& result) { return result.second.size() < 2; });
  tournament.bracket_ = DrawBracket(RulesOf(terms), tournament.results_);
  return tournament;
}

// The matches come by slot, so the parts of a leg come in order.
void Tournament::AddResult(const EventMatch& match) {
  const int64_t slot = match.slot;
  std::vector<LegFinish>& finishes =
      results_[{FieldOfSlot(slot, 4), FieldOfSlot(slot, 3),
                FieldOfSlot(slot, 2), FieldOfSlot(slot, 1)}];
  for (const v1::SeatResult& seat : match.summary.seats()) {
    const double score =
        event_.terms.higher_is_better() ? ScoreOf(seat) : -ScoreOf(seat);
    if (event_.terms.seats() > 1) {
      finishes.push_back({-1.0 * seat.rank(), score});
    } else if (HasScore(seat)) {
      finishes.push_back({score, score});
    } else {
      finishes.push_back({std::numeric_limits<double>::lowest(), 0});
    }
  }
}

std::vector<int64_t> Tournament::SlotsOf(const Leg& leg) const {
  if (event_.terms.seats() > 1) return {SlotOf(leg.id, 0)};
  return {SlotOf(leg.id, 0), SlotOf(leg.id, 1)};
}

std::vector<Fixture> Tournament::DueFixtures(int64_t filler) const {
  const work::EventTerms& terms = event_.terms;
  std::vector<Fixture> fixtures;
  const auto add = [&](const Leg& leg) {
    std::vector<int64_t> versions;
    int stand_in = terms.version_ids_size();
    for (int entrant : leg.seats) {
      if (entrant == kStandIn && filler == 0) {
        do entrant = --stand_in;
        while (std::ranges::count(leg.seats, entrant) > 0);
      }
      versions.push_back(entrant == kStandIn ? filler
                                             : terms.version_ids(entrant));
    }
    auto first = versions.begin();
    for (const int64_t slot : SlotsOf(leg)) {
      if (!matches_.contains(slot))
        fixtures.push_back({SeedOfLevel(terms.secret(), leg.id),
                            {first, first + terms.seats()},
                            slot});
      first += terms.seats();
    }
  };
  for (const Stage& stage : bracket_.stages) {
    for (const Heat& heat : stage.heats) {
      for (const Leg& leg : heat.legs) {
        if (!leg.is_played) add(leg);
      }
    }
  }
  return fixtures;
}

absl::StatusOr<v1::Tournament> Tournament::Describe(Sql& sql) const {
  const work::EventTerms& terms = event_.terms;
  ARENA_ASSIGN_OR_RETURN(const auto finalists,
                         ReadFinalists(sql, event_.round_id));
  std::vector<Entrant> entrants;
  for (const int64_t id : terms.version_ids()) {
    const auto found = std::ranges::lower_bound(
        finalists, id, {},
        [](const UploadedBot& it) { return it.entrant.version_id; });
    if (found == finalists.end()) return DamagedRow();
    entrants.push_back(found->entrant);
  }
  v1::Tournament described;
  described.set_ladder(event_.ladder);
  described.set_name(event_.name);
  described.set_format(terms.format());
  described.set_best_of(terms.best_of());
  described.set_staged(terms.staged());
  *described.mutable_created() = ToTimestamp(event_.created);
  described.set_finished(bracket_.is_finished);
  for (const Stage& stage : bracket_.stages) {
    v1::Tournament::Stage& column = *described.add_stages();
    column.set_name(stage.name);
    column.set_losers(stage.is_losers);
    for (const Heat& heat : stage.heats)
      Describe(heat, entrants, *column.add_heats());
  }
  for (const Bracket::Place& place : bracket_.places) {
    v1::Standing& entry = *described.add_entries();
    entry.set_bot(entrants[place.entrant].bot);
    entry.set_version(entrants[place.entrant].version);
    entry.set_entry(v1::ENTRY_UPLOAD);
    entry.set_rank(place.rank);
    entry.set_rating(place.points);
    entry.set_low(place.points);
    entry.set_high(place.points);
    entry.set_matches(place.legs);
  }
  int last_showing = 1;
  for (const auto& [slot, match] : matches_)
    last_showing = std::max(last_showing, match.shown);
  for (const auto& [slot, match] : matches_) {
    if (match.shown == last_showing) described.add_showing(match.summary.id());
  }
  return described;
}

void Tournament::Describe(const Heat& heat,
                          const std::vector<Entrant>& entrants,
                          v1::Tournament::Heat& described) const {
  described.set_decided(heat.is_decided);
  for (const Heat::Player& player : heat.players) {
    v1::Tournament::Player& line = *described.add_players();
    line.set_bot(entrants[player.entrant].bot);
    line.set_seed(player.entrant + 1);
    line.set_points(player.points);
    line.set_won(player.has_won);
  }
  for (const Leg& leg : heat.legs) {
    if (!leg.is_played) continue;
    for (const int64_t slot : SlotsOf(leg))
      described.add_match_ids(matches_.at(slot).summary.id());
  }
}

absl::StatusOr<RoundWork> ReadEventWork(Sql& sql, const Event& event,
                                        const Toolboxes& toolboxes) {
  ARENA_ASSIGN_OR_RETURN(const int64_t left,
                         CountFixtures(sql, event.round_id));
  RoundWork round = {
      .round_id = event.round_id,
      .name = (event.is_tournament() ? "the tournament " : "the challenge ") +
              event.name,
      .account_id = event.account_id,
      .left = static_cast<int>(left),
      .voids_in_a_row = event.voids_in_a_row,
      .void_cause = event.void_cause};
  if (left > 0) ARENA_RETURN_IF_ERROR(ExamineRound(sql, toolboxes, round));
  return round;
}

}  // namespace botarena::server
