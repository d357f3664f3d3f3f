#include "server/api/admin/tournaments.h"

#include <algorithm>
#include <limits>

#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/ranking/entries.h"
#include "server/scheduling/tournaments.h"
#include "server/store/leases.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

constexpr int kUsualBestOf = 3;
constexpr int kLongestBestOf = 99;
constexpr int kMostEntrants = 2000;
constexpr int64_t kMostTournamentMatches = 50'000;

// Each account's entry, best first. Before the closing round, an account that
// may play against itself enters all its names.
absl::StatusOr<std::vector<int64_t>> ReadSeeding(Services& services,
                                                 const Ladder& ladder) {
  Store& store = *services.store;
  ARENA_ASSIGN_OR_RETURN(const Round round, FindRound(store, ladder.name, 0));
  if (round.closed && !round.frozen && !ladder.fixed_level)
    return absl::FailedPreconditionError(
        ladder.name +
        " has closed, and its standings are not final; wait with `arena admin "
        "close --wait`");
  ARENA_ASSIGN_OR_RETURN(const auto standings, services.ratings.Exact(round));
  ARENA_ASSIGN_OR_RETURN(const auto entries,
                         ReadEntries(store, round, *standings));
  std::map<std::string, int64_t> by_name;
  for (const auto& [account_id, entry] : entries)
    by_name[entry.entrant.bot] = entry.entrant.version_id;
  ARENA_ASSIGN_OR_RETURN(const auto uploads,
                         ReadUploadsInPlay(store, ladder.name));
  for (const UploadedBot& upload : uploads) {
    // On a fixed level, the version that counts may have been replaced.
    if (!round.is_closing_round &&
        (by_name.contains(upload.entrant.bot) ||
         services.config.LimitsFor(upload.entrant.by_owner).self_play))
      by_name[upload.entrant.bot] = upload.entrant.version_id;
  }
  std::vector<int64_t> seeding;
  for (const RatedVersion* line : standings->ranked()) {
    if (const auto entry = by_name.extract(line->standing.bot()))
      seeding.push_back(entry.mapped());
  }
  for (const auto& [unranked, id] : by_name) seeding.push_back(id);
  return seeding;
}

absl::Status CheckField(const Ladder& ladder, const work::EventTerms& terms) {
  const int64_t entrants = terms.version_ids_size();
  const int fewest = ladder.HasFiller() ? 2 : std::max(ladder.seats(), 2);
  if (entrants < fewest)
    return absl::FailedPreconditionError(absl::StrCat(
        "this tournament needs ", fewest, " uploads, and has ", entrants));
  const int64_t heats_each =
      terms.format() == v1::Tournament::FORMAT_ROUND_ROBIN ? entrants - 1
      : terms.format() == v1::Tournament::FORMAT_SWISS     ? 12
                                                           : 4;
  if (entrants <= kMostEntrants &&
      entrants * heats_each * terms.best_of() <= kMostTournamentMatches)
    return absl::OkStatus();
  return Invalid("a tournament has up to ", kMostEntrants,
                 " entrants and about ", kMostTournamentMatches,
                 " matches; give a lower --top or --best-of");
}

// The slots of the first legs that the public awaits, as far as `extent` goes.
// None that `whole` lacks is passed over.
std::vector<int64_t> NextToShow(const Tournament& shown,
                                const Tournament& whole,
                                v1::ShowRequest::Extent extent) {
  const bool is_all = extent == v1::ShowRequest::EXTENT_ALL;
  std::vector<int64_t> slots;
  const std::vector<Stage>& stages = shown.bracket().stages;
  for (size_t s = 0; s < whole.bracket().stages.size(); ++s) {
    for (const Heat& heat : whole.bracket().stages[s].heats) {
      for (const Leg& leg : heat.legs) {
        if (shown.HasResult(leg)) continue;
        if (!leg.is_played || (s >= stages.size() && !is_all)) return slots;
        std::ranges::copy(whole.SlotsOf(leg), std::back_inserter(slots));
        if (extent == v1::ShowRequest::EXTENT_MATCH) return slots;
      }
      // Its next level has yet to be drawn.
      if (!heat.is_decided ||
          (extent == v1::ShowRequest::EXTENT_HEAT && !slots.empty()))
        return slots;
    }
    if (!is_all && !slots.empty()) return slots;
  }
  return slots;
}

}  // namespace

absl::StatusOr<v1::Tournament> StartTournament(
    Services& services, const v1::StartTournamentRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         services.config.ladders->Find(request.ladder()));
  ARENA_RETURN_IF_ERROR(CheckName("tournament", request.name()));
  if (request.format() == v1::Tournament::FORMAT_UNSPECIFIED ||
      !v1::Tournament::Format_IsValid(request.format()) || request.top() < 0 ||
      request.best_of() < 0 || request.best_of() > kLongestBestOf)
    return Invalid("a tournament needs a format, and is the best of up to ",
                   kLongestBestOf);
  Event event = {.name = request.name()};
  work::EventTerms& terms = event.terms;
  terms.set_format(request.format());
  terms.set_top(request.top());
  terms.set_best_of(request.best_of() > 0 ? request.best_of() : kUsualBestOf);
  terms.set_staged(request.staged());
  terms.set_seats(ladder->seats());
  terms.set_higher_is_better(ladder->game->facts().higher_is_better);
  terms.set_secret(NewToken());
  const absl::StatusOr<std::vector<int64_t>> seeding =
      ReadSeeding(services, *ladder);
  ARENA_RETURN_IF_ERROR(services.store->WriteAndWait([&](Sql& sql) {
    if (const absl::StatusOr<Event> known =
            FindTournament(sql, ladder->name, request.name());
        !absl::IsNotFound(known.status())) {
      ARENA_RETURN_IF_ERROR(known.status());
      const auto key = [](const work::EventTerms& it) {
        return std::tuple(it.format(), it.top(), it.best_of(), it.staged());
      };
      if (key(known->terms) == key(terms)) return absl::OkStatus();
      return absl::AlreadyExistsError(
          absl::StrCat(ladder->name, " has a tournament ", known->name,
                       " with other terms; choose another name"));
    }
    ARENA_RETURN_IF_ERROR(seeding.status());
    const auto count =
        request.top() > 0
            ? std::min<int64_t>(request.top(), std::ssize(*seeding))
            : std::ssize(*seeding);
    terms.mutable_version_ids()->Assign(seeding->begin(),
                                        seeding->begin() + count);
    ARENA_RETURN_IF_ERROR(CheckField(*ladder, terms));
    return AddEvent(sql, *ladder, event).status();
  }));
  return GetTournament(services, ladder->name, request.name());
}

absl::StatusOr<v1::Tournament> GetTournament(Services& services,
                                             const std::string& ladder_name,
                                             const std::string& name) {
  Store& store = *services.store;
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         services.config.ladders->FindReadable(ladder_name));
  ARENA_ASSIGN_OR_RETURN(const Event event,
                         FindTournament(store, ladder->name, name));
  ARENA_ASSIGN_OR_RETURN(const Tournament whole,
                         Tournament::Read(store, event, Audience::kOrganiser));
  ARENA_ASSIGN_OR_RETURN(v1::Tournament described, whole.Describe(store));
  ARENA_ASSIGN_OR_RETURN(const Toolboxes toolboxes, ReadToolboxes(store));
  ARENA_ASSIGN_OR_RETURN(const RoundWork round,
                         ReadEventWork(store, event, toolboxes));
  described.set_stuck(ladder->retired && !described.finished()
                          ? "the arena no longer runs this ladder"
                          : round.stuck);
  return described;
}

absl::StatusOr<v1::Tournament> Show(Services& services,
                                    const v1::ShowRequest& request) {
  Store& store = *services.store;
  ARENA_ASSIGN_OR_RETURN(
      const Ladder* ladder,
      services.config.ladders->FindReadable(request.ladder()));
  ARENA_ASSIGN_OR_RETURN(const Event event,
                         FindTournament(store, ladder->name, request.name()));
  ARENA_ASSIGN_OR_RETURN(const Tournament before,
                         Tournament::Read(store, event, Audience::kPublic));
  if (!event.terms.staged() || before.bracket().is_finished)
    return absl::FailedPreconditionError("all results of " + event.name +
                                         " are public already");
  ARENA_ASSIGN_OR_RETURN(const Tournament whole,
                         Tournament::Read(store, event, Audience::kOrganiser));
  const std::vector<int64_t> slots =
      NextToShow(before, whole, request.extent());
  if (slots.empty())
    return absl::FailedPreconditionError(
        "the next match has not been played yet");
  ARENA_RETURN_IF_ERROR(store.WriteAndWait(
      [&](Sql& sql) { return MarkAsShown(sql, event, slots); }));
  ARENA_ASSIGN_OR_RETURN(const Tournament after,
                         Tournament::Read(store, event, Audience::kPublic));
  return after.Describe(store);
}

}  // namespace botarena::server
