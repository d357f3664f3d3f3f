#include "server/store/events.h"

#include "absl/strings/ascii.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/store/rounds.h"
#include "server/store/uploads_in_play.h"

namespace botarena::server {
namespace {

absl::StatusOr<std::vector<Event>> SelectEvents(
    Sql& sql, const std::string& conditions,
    const std::vector<Value>& arguments) {
  return sql.SelectInto(
      "SELECT round_id, e.ladder, name, COALESCE(account_id, 0), terms, "
      "started, revision, frozen IS NOT NULL, "
      "voids_in_a_row, COALESCE(void_cause, '') FROM rounds r JOIN events e ON "
      "round_id = r.id WHERE " +
          conditions,
      arguments, &Event::round_id, &Event::ladder, &Event::name,
      &Event::account_id, &Event::terms, &Event::created, &Event::revision,
      &Event::is_over, &Event::voids_in_a_row, &Event::void_cause);
}

absl::StatusOr<Event> OnlyEvent(absl::StatusOr<std::vector<Event>> events,
                                const std::string& if_none) {
  ARENA_RETURN_IF_ERROR(events.status());
  if (events->empty()) return absl::NotFoundError(if_none);
  return std::move(events->front());
}

}  // namespace

absl::StatusOr<Event> AddEvent(Sql& sql, const Ladder& ladder,
                               const Event& event) {
  ARENA_ASSIGN_OR_RETURN(const int64_t round_id, AddSideRound(sql, ladder));
  ARENA_RETURN_IF_ERROR(sql.Run(
      "INSERT INTO events VALUES (?1, ?2, ?3, ?4, ?5)",
      {round_id, ladder.name, event.name, AccountValue(event.account_id),
       Blob{event.terms.SerializeAsString()}}));
  for (const int64_t id : event.terms.version_ids())
    ARENA_RETURN_IF_ERROR(AddFinalist(sql, round_id, id));
  return OnlyEvent(SelectEvents(sql, "round_id = ?1", {round_id}),
                   "the event was not stored");
}

absl::StatusOr<std::vector<Event>> ReadRunningEvents(Sql& sql) {
  return SelectEvents(sql, "number < 0 AND frozen IS NULL ORDER BY r.id", {});
}

absl::StatusOr<std::vector<Event>> ReadEvents(Sql& sql,
                                              const std::string& ladder,
                                              int64_t account_id, int limit) {
  return SelectEvents(
      sql,
      absl::StrCat(
          account_id == kNoAccount ? "account_id IS NULL AND 0" : "account_id",
          " = ?1 AND e.ladder = ?2 ORDER BY round_id DESC LIMIT ?3"),
      {account_id, ladder, limit});
}

absl::StatusOr<Event> FindTournament(Sql& sql, const std::string& ladder,
                                     const std::string& name) {
  return OnlyEvent(
      SelectEvents(sql,
                   "account_id IS NULL AND e.ladder = ?1 AND LOWER(name) = ?2",
                   {ladder, absl::AsciiStrToLower(name)}),
      absl::StrCat(ladder, " has no tournament ", Quoted(name)));
}

absl::StatusOr<Event> FindChallenge(Sql& sql, int64_t account_id,
                                    const std::string& id) {
  return OnlyEvent(
      SelectEvents(sql, "account_id = ?1 AND name = ?2", {account_id, id}),
      "you have no challenge " + Quoted(id));
}

absl::StatusOr<std::vector<EventMatch>> ReadEventMatches(Sql& sql,
                                                         const Event& event) {
  return sql.SelectInto(
      "SELECT slot, summary, shown FROM event_matches e JOIN matches USING "
      "(serial) WHERE e.round_id = ?1 ORDER BY slot",
      {event.round_id}, &EventMatch::slot, &EventMatch::summary,
      &EventMatch::shown);
}

absl::Status MarkAsShown(Sql& sql, const Event& event,
                         const std::vector<int64_t>& slots) {
  ARENA_ASSIGN_OR_RETURN(
      const int64_t last,
      sql.Number("SELECT MAX(shown) FROM event_matches WHERE round_id = ?1",
                 {event.round_id}));
  for (const int64_t slot : slots) {
    ARENA_RETURN_IF_ERROR(
        sql.Run("UPDATE event_matches SET shown = ?3 WHERE round_id = ?1 AND "
                "slot = ?2 AND shown = 0",
                {event.round_id, slot, last + 1}));
  }
  return ReviseRound(sql, event.round_id);
}

absl::StatusOr<int64_t> CountChallengeFixtures(Sql& sql, int64_t account_id) {
  return sql.Number(
      "SELECT COUNT(*) FROM events JOIN fixtures USING (round_id) WHERE "
      "account_id = ?1",
      {account_id});
}

}  // namespace botarena::server
