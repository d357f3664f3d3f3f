#include "server/store/results.h"

#include "absl/strings/ascii.h"
#include "sdk/match/results.h"

namespace botarena::server {
namespace {

// Selects the `Further` columns of `rest`, after those of `versions v`.
template <typename... Further>
absl::StatusOr<std::vector<std::tuple<RatedVersion, Further...>>> ReadVersions(
    Sql& sql, const char* rest, const std::vector<Value>& arguments) {
  ARENA_ASSIGN_OR_RETURN(
      const auto rows,
      sql.Select<int64_t, int64_t, int64_t, int64_t, std::string, std::string,
                 v1::Entry, Further...>(
          absl::StrCat("SELECT v.id, COALESCE(account_id, 0), "
                       "precedence, set_aside_in, v.bot, version, entry, ",
                       rest),
          arguments));
  std::vector<std::tuple<RatedVersion, Further...>> versions;
  const auto add = [&versions](int64_t id, int64_t account_id,
                               int64_t precedence, int64_t set_aside_in,
                               const std::string& bot, const std::string& name,
                               v1::Entry entry, const Further&... further) {
    RatedVersion version = {id, account_id, precedence, {}, set_aside_in};
    version.standing.set_bot(bot);
    version.standing.set_version(name);
    version.standing.set_entry(entry);
    versions.emplace_back(std::move(version), further...);
  };
  for (const auto& row : rows) std::apply(add, row);
  return versions;
}

absl::StatusOr<std::vector<PairResults>> ReadPairs(
    Sql& sql, const char* from, const std::vector<Value>& arguments) {
  return sql.SelectInto(
      absl::StrCat("SELECT first_id, second_id, wins, ties, losses FROM ",
                   from),
      arguments, &PairResults::first_id, &PairResults::second_id,
      &PairResults::wins, &PairResults::ties, &PairResults::losses);
}

absl::Status AddRivals(Sql& sql, const std::vector<Value>& round_and_version,
                       v1::BotReport& report) {
  ARENA_ASSIGN_OR_RETURN(
      const auto rows,
      sql.Select<std::string, std::string, int, int, int>(
          "SELECT bot, version, wins, ties, losses FROM ("
          "SELECT second_id AS rival_id, wins, ties, losses "
          "FROM pair_totals WHERE round_id = ?1 AND first_id = ?2 "
          "UNION ALL SELECT first_id, losses, ties, wins "
          "FROM pair_totals WHERE round_id = ?1 AND second_id = ?2) "
          "AS met JOIN versions ON id = rival_id "
          "ORDER BY wins + ties + losses DESC, id",
          round_and_version));
  for (const auto& [bot, version, wins, ties, losses] : rows) {
    v1::BotReport::Rival& rival = *report.add_rivals();
    rival.set_bot(bot);
    rival.set_version(version);
    rival.set_wins(wins);
    rival.set_ties(ties);
    rival.set_losses(losses);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<std::pair<RatedVersion, PercentTotals>>>
ReadPercentTotals(Sql& sql, int64_t round_id,
                  std::optional<int64_t> version_id) {
  ARENA_ASSIGN_OR_RETURN(
      auto rows,
      ReadVersions<int, int64_t, int64_t, int64_t>(
          sql,
          "matches, total, squares, best FROM par_totals JOIN versions v ON "
          "v.id = version_id "
          "WHERE round_id = ?1 AND version_id BETWEEN ?2 AND ?3",
          {round_id, version_id.value_or(0), version_id.value_or(INT64_MAX)}));
  std::vector<std::pair<RatedVersion, PercentTotals>> versions;
  for (auto& [version, matches, sum, squares, best] : rows) {
    versions.emplace_back(std::move(version),
                          PercentTotals{matches, sum, squares, best});
  }
  return versions;
}

absl::StatusOr<std::vector<std::tuple<RatedVersion, work::ScoreTotals>>>
ReadScoreTotals(Sql& sql, int64_t round_id) {
  return ReadVersions<work::ScoreTotals>(
      sql,
      "totals FROM score_totals JOIN versions v ON v.id = version_id WHERE "
      "round_id = ?1",
      {round_id});
}

absl::StatusOr<std::vector<RatedVersion>> ReadBestRuns(Sql& sql,
                                                       const Round& round) {
  ARENA_ASSIGN_OR_RETURN(
      auto rows,
      ReadVersions<int, v1::Match>(
          sql,
          "b.matches, m.summary FROM best_runs b "
          "JOIN matches m ON m.serial = b.serial "
          "JOIN seats s ON s.serial = b.serial "
          "JOIN versions v ON v.id = s.version_id "
          "WHERE b.round_id = ?1 ORDER BY score * ?2, tie_break, b.serial",
          {round.id, round.higher_is_better ? -1 : 1}));
  std::vector<RatedVersion> versions;
  for (auto& [version, matches, match] : rows) {
    if (match.seats().empty()) return DamagedRow();
    const double score = ScoreOf(match.seats(0));
    v1::Standing& standing = versions.emplace_back(std::move(version)).standing;
    standing.set_matches(matches);
    standing.set_rating(score);
    standing.set_low(score);
    standing.set_high(score);
    standing.set_best_match(match.id());
  }
  return versions;
}

absl::StatusOr<std::vector<RatedVersion>> ReadSeatedVersions(Sql& sql,
                                                             int64_t round_id) {
  ARENA_ASSIGN_OR_RETURN(
      auto rows,
      ReadVersions<int>(
          sql,
          "CAST(SUM(matches) AS BIGINT) FROM seat_totals JOIN versions v "
          "ON v.id = version_id WHERE round_id = ?1 GROUP BY v.id ORDER BY "
          "v.id",
          {round_id}));
  std::vector<RatedVersion> versions;
  for (auto& [version, matches] : rows)
    versions.emplace_back(std::move(version)).standing.set_matches(matches);
  return versions;
}

absl::StatusOr<std::vector<PairResults>> ReadAllPairs(Sql& sql,
                                                      int64_t round_id) {
  constexpr int kPage = 20'000;
  std::vector<PairResults> pairs;
  while (true) {
    const PairResults last = pairs.empty() ? PairResults() : pairs.back();
    ARENA_ASSIGN_OR_RETURN(
        const auto page,
        ReadPairs(sql,
                  "pair_totals WHERE round_id = ?1 AND (first_id, second_id) > "
                  "(?2, ?3) "
                  "ORDER BY first_id, second_id LIMIT ?4",
                  {round_id, last.first_id, last.second_id, kPage}));
    pairs.insert(pairs.end(), page.begin(), page.end());
    if (page.size() < kPage) return pairs;
  }
}

absl::StatusOr<std::vector<PairResults>> ReadPairsChangedAfter(Sql& sql,
                                                               int64_t round_id,
                                                               int64_t serial) {
  // "CROSS JOIN" makes SQLite begin with the seats.
  return ReadPairs(
      sql,
      "(SELECT DISTINCT a.version_id AS one, b.version_id AS other "
      "FROM seats a JOIN seats b ON b.serial = a.serial "
      "AND b.version_id > a.version_id "
      "WHERE a.serial > ?2 AND b.serial > ?2) AS met "
      "CROSS JOIN pair_totals WHERE round_id = ?1 AND first_id = one "
      "AND second_id = other ORDER BY one, other",
      {round_id, serial});
}

absl::Status AddSnapshot(Sql& sql, int64_t round_id, int64_t version_id,
                         const v1::BotReport::Snapshot& snapshot) {
  return sql.Run(
      "INSERT INTO rating_history SELECT ?1, ?2, ?3, ?4 WHERE NOT EXISTS ("
      "SELECT 1 FROM rating_history WHERE round_id = ?1 AND version_id = ?2 "
      "AND matches * 11 > ?3 * 10)",
      {round_id, version_id, snapshot.matches(),
       Blob{snapshot.SerializeAsString()}});
}

absl::StatusOr<v1::BotReport> ReadRivalsSeatsAndHistory(Sql& sql,
                                                        const Round& round,
                                                        int64_t version_id) {
  const std::vector<Value> key = {round.id, version_id};
  v1::BotReport report;
  ARENA_RETURN_IF_ERROR(AddRivals(sql, key, report));
  ARENA_ASSIGN_OR_RETURN(
      const auto seats,
      sql.Select<int, int, int>("SELECT seat, matches, firsts FROM seat_totals "
                                "WHERE round_id = ?1 AND version_id = ?2",
                                key));
  while (report.seats_size() < round.seats) report.add_seats();
  for (const auto& [seat, matches, firsts] : seats) {
    if (seat < 0 || seat >= round.seats) return DamagedRow();
    report.mutable_seats(seat)->set_matches(matches);
    report.mutable_seats(seat)->set_firsts(firsts);
  }
  ARENA_ASSIGN_OR_RETURN(
      const auto history,
      sql.SelectColumn<v1::BotReport::Snapshot>(
          "SELECT snapshot FROM rating_history "
          "WHERE round_id = ?1 AND version_id = ?2 ORDER BY matches",
          key));
  report.mutable_history()->Add(history.begin(), history.end());
  return report;
}

absl::StatusOr<std::vector<Appearance>> ReadAppearances(
    Sql& sql, int64_t round_id, const RatedVersion& version, int limit) {
  ARENA_ASSIGN_OR_RETURN(
      auto appearances,
      sql.SelectInto(
          "SELECT summary, seat FROM seats JOIN matches USING (serial) "
          "WHERE folded_bot = ?1 AND version_id = ?2 AND round_id = ?3 "
          "AND awaits_par = 0 AND outcome <> ?4 "
          "ORDER BY serial DESC LIMIT ?5",
          {absl::AsciiStrToLower(version.standing.bot()), version.id, round_id,
           v1::OUTCOME_VOID, limit},
          &Appearance::match, &Appearance::seat));
  for (const auto& [match, seat] : appearances) {
    if (seat >= match.seats_size()) return DamagedRow();
  }
  return appearances;
}

}  // namespace botarena::server
