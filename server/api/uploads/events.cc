#include "server/api/uploads/events.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/stats/seating.h"
#include "server/ranking/entries.h"
#include "server/scheduling/tournaments.h"
#include "server/store/leases.h"
#include "server/support/calendar.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

constexpr int kMostRivals = 7;
constexpr int kMostChallengeMatches = 100;
// Of one account's challenges together.
constexpr int kMostWaitingMatches = 1000;
constexpr int kListedChallenges = 20;
constexpr int kListedTournaments = 100;

// `players` are the challenger and then the rivals.
std::vector<Fixture> DrawChallenge(const std::vector<int64_t>& players,
                                   int seats, int matches,
                                   const std::function<int64_t()>& draw_seed) {
  std::vector<Fixture> fixtures;
  int64_t seed = 0;
  for (int match = 0; match < matches; ++match) {
    if (match % seats == 0) seed = draw_seed();
    std::vector<int64_t> table = {players[0]};
    for (int other = 0; other < seats - 1; ++other)
      table.push_back(players[1 + (match / seats * (seats - 1) + other) %
                                      (players.size() - 1)]);
    RotateSeats(table, match);
    fixtures.push_back({seed, table, std::ssize(fixtures)});
    for (size_t rival = 1; seats == 1 && rival < players.size(); ++rival)
      fixtures.push_back({seed, {players[rival]}, std::ssize(fixtures)});
  }
  return fixtures;
}

}  // namespace

absl::StatusOr<v1::Challenge> Events::StartChallenge(
    int64_t account_id, const v1::StartChallengeRequest& request) {
  ARENA_RETURN_IF_ERROR(rate_.Take(account_id, SteadyNow()));
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder, ladders_.Find(request.ladder()));
  if (!ladder->terms->Get().challenges)
    return absl::FailedPreconditionError(
        "the organiser allows no challenges on " + ladder->name);
  const int rivals = request.rivals_size();
  if (rivals < 1 || rivals > kMostRivals || request.matches() < 0 ||
      request.matches() > kMostChallengeMatches)
    return Invalid("a challenge has 1 to ", kMostRivals, " rivals, and up to ",
                   kMostChallengeMatches, " matches");
  ARENA_ASSIGN_OR_RETURN(const std::vector<int64_t> players,
                         FindPlayers(*ladder, account_id, request));
  const int seats = ladder->seats();
  const int tables = seats == 1 ? 1 : (rivals + seats - 2) / (seats - 1);
  const std::vector<Fixture> fixtures =
      DrawChallenge(players, seats,
                    request.matches() > 0 ? request.matches() : tables * seats,
                    config_.draw_seed);
  Event event = {.name = NewId(), .account_id = account_id};
  event.terms.mutable_version_ids()->Add(players.begin(), players.end());
  event.terms.set_planned(static_cast<int>(fixtures.size()));
  ARENA_RETURN_IF_ERROR(store_.WriteAndWait([&](Sql& sql) {
    ARENA_ASSIGN_OR_RETURN(const int64_t waiting,
                           CountChallengeFixtures(sql, account_id));
    if (waiting + std::ssize(fixtures) > kMostWaitingMatches)
      return absl::ResourceExhaustedError(
          absl::StrCat("an account's challenges may have ", kMostWaitingMatches,
                       " matches waiting"));
    ARENA_ASSIGN_OR_RETURN(const Event added, AddEvent(sql, *ladder, event));
    return AddFixtures(sql, added.round_id, fixtures);
  }));
  return GetChallenge(account_id, event.name);
}

absl::StatusOr<std::vector<int64_t>> Events::FindPlayers(
    const Ladder& ladder, int64_t account_id,
    const v1::StartChallengeRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const auto uploads,
                         ReadUploadsInPlay(store_, ladder.name));
  std::vector<std::string> names = {request.bot()};
  if (request.bot().empty()) {
    ARENA_ASSIGN_OR_RETURN(const Round round,
                           FindRound(store_, ladder.name, 0));
    ARENA_ASSIGN_OR_RETURN(const auto standings, ratings_.Current(round));
    ARENA_ASSIGN_OR_RETURN(const auto entries,
                           ReadEntries(store_, round, *standings));
    if (!entries.contains(account_id))
      return absl::FailedPreconditionError(
          absl::StrCat("you have no upload that can play on ", ladder.name,
                       "; see `arena status`"));
    names[0] = entries.at(account_id).entrant.bot;
  }
  names.insert(names.end(), request.rivals().begin(), request.rivals().end());
  std::vector<int64_t> players;
  for (const std::string& name : names) {
    const auto found =
        std::ranges::find_if(uploads, [&name](const UploadedBot& it) {
          return absl::EqualsIgnoreCase(it.entrant.bot, name);
        });
    if (found == uploads.end())
      return absl::NotFoundError(absl::StrCat("no upload called ", Quoted(name),
                                              " plays on ", ladder.name));
    if (players.empty() && found->entrant.account_id != account_id)
      return absl::PermissionDeniedError(
          absl::StrCat("the name ", name, " belongs to another account"));
    if (std::ranges::count(players, found->entrant.version_id) > 0)
      return Invalid(name, " is named twice");
    players.push_back(found->entrant.version_id);
  }
  return players;
}

absl::StatusOr<v1::Challenge> Events::GetChallenge(int64_t account_id,
                                                   const std::string& id) {
  ARENA_ASSIGN_OR_RETURN(const Event event,
                         FindChallenge(store_, account_id, id));
  ARENA_ASSIGN_OR_RETURN(v1::Challenge challenge, DescribeChallenge(event));
  ARENA_ASSIGN_OR_RETURN(std::vector<EventMatch> matches,
                         ReadEventMatches(store_, event));
  for (EventMatch& match : matches)
    *challenge.add_matches() = std::move(match.summary);
  challenge.set_played(challenge.matches_size());
  return challenge;
}

absl::StatusOr<v1::ChallengeList> Events::ListChallenges(
    int64_t account_id, const std::string& ladder_name) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         ladders_.FindReadable(ladder_name));
  ARENA_ASSIGN_OR_RETURN(
      const auto events,
      ReadEvents(store_, ladder->name, account_id, kListedChallenges));
  v1::ChallengeList list;
  for (const Event& event : events) {
    ARENA_ASSIGN_OR_RETURN(*list.add_challenges(), DescribeChallenge(event));
  }
  return list;
}

absl::StatusOr<v1::Challenge> Events::DescribeChallenge(const Event& event) {
  v1::Challenge challenge;
  challenge.set_id(event.name);
  challenge.set_ladder(event.ladder);
  for (const int64_t id : event.terms.version_ids()) {
    ARENA_ASSIGN_OR_RETURN(const UploadedBot bot, ReadUploadedBot(store_, id));
    challenge.add_bots(bot.entrant.bot);
  }
  *challenge.mutable_created() = ToTimestamp(event.created);
  challenge.set_planned(event.terms.planned());
  ARENA_ASSIGN_OR_RETURN(const Toolboxes toolboxes, ReadToolboxes(store_));
  ARENA_ASSIGN_OR_RETURN(const RoundWork round,
                         ReadEventWork(store_, event, toolboxes));
  challenge.set_played(challenge.planned() - round.left);
  challenge.set_stuck(round.left > 0 && !ladders_.Find(event.ladder).ok()
                          ? "the arena no longer runs this ladder"
                          : round.stuck);
  return challenge;
}

absl::StatusOr<v1::Tournament> Events::GetTournament(
    const v1::GetTournamentRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         ladders_.FindReadable(request.ladder()));
  ARENA_ASSIGN_OR_RETURN(const Event event,
                         FindTournament(store_, ladder->name, request.name()));
  return DescribeInPublic(event);
}

absl::StatusOr<v1::TournamentList> Events::ListTournaments(
    const std::string& ladder_name) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         ladders_.FindReadable(ladder_name));
  ARENA_ASSIGN_OR_RETURN(
      const auto events,
      ReadEvents(store_, ladder->name, kNoAccount, kListedTournaments));
  v1::TournamentList list;
  for (const Event& event : events) {
    ARENA_ASSIGN_OR_RETURN(v1::Tournament tournament, DescribeInPublic(event));
    tournament.clear_stages();
    tournament.clear_entries();
    tournament.clear_showing();
    *list.add_tournaments() = std::move(tournament);
  }
  return list;
}

absl::StatusOr<v1::Tournament> Events::DescribeInPublic(const Event& event) {
  std::optional<v1::Tournament> described =
      described_.Read([&event](const auto& all) {
        const auto found = all.find(event.round_id);
        return found != all.end() && found->second.first == event.revision
                   ? std::optional(found->second.second)
                   : std::nullopt;
      });
  if (described) return *std::move(described);
  ARENA_ASSIGN_OR_RETURN(const Tournament tournament,
                         Tournament::Read(store_, event, Audience::kPublic));
  ARENA_ASSIGN_OR_RETURN(described, tournament.Describe(store_));
  described_.Update([&](auto& all) {
    all[event.round_id] = {event.revision, *described};
  });
  return *std::move(described);
}

}  // namespace botarena::server
