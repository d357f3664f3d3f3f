#include "client/support/json_output.h"

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "client/support/output.h"
#include "client/support/tournaments.h"
#include "sdk/base/clock.h"
#include "sdk/games/description.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

void PrintJson(const Json& json) { PrintLine(ToJsonText(json)); }

template <typename Map>
auto Sorted(const Map& map) {
  return std::map<std::string, typename Map::mapped_type>(map.begin(),
                                                          map.end());
}

// Without ".0" if it is whole.
Json NumberJson(double number) {
  return std::abs(number) < 1e18 && number == std::trunc(number)
             ? Json(std::llround(number))
             : Json(number);
}

Json TagsJson(const google::protobuf::Struct& tags) {
  Json json = Json::object();
  for (const auto& [name, value] : Sorted(tags.fields())) {
    json[name] = value.has_number_value() ? NumberJson(value.number_value())
                 : value.has_bool_value() ? Json(value.bool_value())
                                          : Json(value.string_value());
  }
  return json;
}

// "queued" for the name "STATE_QUEUED" and the prefix "STATE_".
std::string ShortEnumName(absl::string_view name, absl::string_view prefix) {
  return absl::AsciiStrToLower(absl::StripPrefix(name, prefix));
}

Json ClosingRoundOf(const v1::ClosingRound& round) {
  return {{"planned", round.planned()},
          {"played", round.played()},
          {"expected_end", round.has_expected_end()
                               ? Json(FormatUtc(round.expected_end()))
                               : Json()},
          {"frozen", round.frozen()}};
}

Json StandingsOf(
    const google::protobuf::RepeatedPtrField<v1::Standing>& entries) {
  Json standings = Json::array();
  for (const v1::Standing& entry : entries) {
    standings.push_back(
        {{"bot", entry.bot()},
         {"version", entry.version()},
         {"entry", EntryName(entry.entry())},
         {"rank", entry.rank() > 0 ? Json(entry.rank()) : Json()},
         {"rating", entry.rating()},
         {"low", entry.low()},
         {"high", entry.high()},
         {"matches", entry.matches()},
         {"provisional", entry.provisional()}});
    if (!entry.best_match().empty()) {
      standings.back()["best_match"] = entry.best_match();
    }
  }
  return standings;
}

Json MatchJson(const v1::Match& match, std::optional<int> own_seat) {
  Json json = Json::object();
  if (!match.id().empty()) {
    json = {{"id", match.id()},
            {"ladder", match.ladder()},
            {"round", match.round()}};
  }
  if (match.has_ended()) json["ended"] = FormatUtc(match.ended());
  json["game"] = match.game();
  json["options"] = Sorted(match.options());
  json["seed"] = match.has_seed() ? Json(std::to_string(match.seed())) : Json();
  json["frames"] = match.frames();
  if (match.has_par()) {
    json["par"] = {{"score", NumberJson(ScoreOf(match.par()))},
                   {"optimal", match.par().optimal()}};
  }
  if (!match.game_version().empty() || match.has_tags())
    json["tags"] = TagsJson(match.tags());
  if (own_seat) json["seat"] = *own_seat;
  json["seats"] = Json::array();
  for (const v1::SeatResult& seat : match.seats()) {
    json["seats"].push_back({{"bot", seat.bot()},
                             {"version", seat.version()},
                             {"outcome", OutcomeName(seat.outcome())},
                             {"reason", seat.reason()},
                             {"frame", seat.frame()},
                             {"score", NumberJson(ScoreOf(seat))},
                             {"rank", seat.rank()},
                             {"details", TagsJson(seat.details())}});
  }
  return json;
}

Json ComparisonJson(const Comparison& comparison) {
  const SequentialTest& test = comparison.test();
  const Interval interval = test.interval();
  Json worst = Json::array();
  for (const WorstMatches::Entry& entry : comparison.worst().entries())
    worst.push_back(
        {{"seed", std::to_string(entry.seed)}, {"command", entry.command}});
  return {{"verdict", VerdictName(test.verdict())},
          {"difference", interval.estimate},
          {"low", interval.low},
          {"high", interval.high},
          {"seeds", test.samples()},
          {"matches", comparison.matches()},
          {"timeouts", comparison.timeouts()},
          {"worst", worst}};
}

}  // namespace

void PrintGameJson(const Game& game) { PrintJson(DescribeGame(game)); }

void PrintSolutionJson(const v1::Match& run, bool optimal, int bound,
                       const std::string& moves) {
  PrintJson({{"score", run.seats(0).score()},
             {"optimal", optimal},
             {"bound", bound},
             {"frames", run.frames()},
             {"moves", moves},
             {"details", TagsJson(run.seats(0).details())}});
}

void PrintVerdictJson(const v1::Match& run) {
  const v1::SeatResult& seat = run.seats(0);
  Json json = {{"outcome", OutcomeName(seat.outcome())},
               {"reason", seat.reason()},
               {"frames", run.frames()},
               {"score", seat.score()},
               {"details", TagsJson(seat.details())}};
  if (!run.id().empty()) json["id"] = run.id();
  PrintJson(json);
}

void PrintMatchJson(const v1::Match& match, std::optional<int> own_seat) {
  PrintJson(MatchJson(match, own_seat));
}

void PrintLocalMatchJson(const SeriesMatch& played,
                         const std::string& command) {
  Json json = MatchJson(played.match, std::nullopt);
  for (size_t seat = 0; seat < played.think_times.size(); ++seat) {
    const std::optional<ThinkTimes>& times = played.think_times[seat];
    if (!times) continue;
    json["seats"][seat]["think_ms"] = {{"first", times->first_ms},
                                       {"mean", times->mean_ms()},
                                       {"longest", times->longest_ms}};
    json["seats"][seat]["overruns"] = times->overruns;
  }
  if (!played.place.file.empty()) json["level"] = played.place.file;
  json["command"] = command;
  PrintJson(json);
}

void PrintCheckJson(const CheckReport& report) {
  Json findings = Json::array();
  for (const Finding& finding : report.findings) {
    findings.push_back({{"fault", finding.is_fault},
                        {"trial", finding.trial},
                        {"text", finding.text},
                        {"log", finding.log}});
  }
  PrintJson({{"matches", report.matches},
             {"faults", report.CountFaults()},
             {"findings", findings}});
}

void PrintComparisonJson(const Comparison& comparison) {
  PrintJson(ComparisonJson(comparison));
}

void PrintTuningJson(const std::vector<std::pair<std::string, double>>& values,
                     const std::string& command, int search_matches,
                     const Comparison& comparison) {
  Json json = {{"params", Json::object()}, {"bot", command}};
  for (const auto& [name, value] : values)
    json["params"][name] = NumberJson(value);
  json.update(ComparisonJson(comparison));
  json["matches"] = search_matches + comparison.matches();
  PrintJson(json);
}

void PrintLeagueJson(const v1::Leaderboard& board, int matches) {
  Json entries = StandingsOf(board.entries());
  for (Json& entry : entries) {
    if (entry["entry"] != EntryName(v1::ENTRY_HOUSE)) entry["entry"] = "local";
  }
  PrintJson(
      {{"game", board.ladder()},
       {"scale", board.scale() == v1::SCALE_ELO ? "elo" : "percent_of_best"},
       {"matches", matches},
       {"entries", entries}});
}

void PrintLadderJson(const v1::Ladder& ladder) {
  Json admits = Json::array();
  for (const int entry : ladder.admits()) admits.push_back(EntryName(entry));
  Json languages = Json::array();
  for (const v1::Language& language : ladder.languages()) {
    languages.push_back(
        {{"name", language.name()}, {"libraries", language.libraries()}});
  }
  PrintJson({{"name", ladder.name()},
             {"game", ladder.game()},
             {"seats", ladder.seats()},
             {"options", Sorted(ladder.options())},
             {"clock", FormatClock(ladder.clock())},
             {"round", ladder.round()},
             {"admits", admits},
             {"fixed_level", ladder.fixed_level()},
             {"closes",
              ladder.has_closes() ? Json(FormatUtc(ladder.closes())) : Json()},
             {"closed", ladder.closed()},
             {"closing_round", ladder.has_closing_round()
                                   ? ClosingRoundOf(ladder.closing_round())
                                   : Json()},
             {"stuck", ladder.stuck().empty() ? Json() : Json(ladder.stuck())},
             {"retired", ladder.retired()},
             {"extended_until", ladder.has_extended_until()
                                    ? Json(FormatUtc(ladder.extended_until()))
                                    : Json()},
             {"languages", languages}});
}

void PrintLeaderboardJson(const v1::Leaderboard& board,
                          const v1::ClosingRound* closing) {
  Json corrections = Json::array();
  for (const v1::Correction& entry : board.corrections()) {
    corrections.push_back(
        {{"time", FormatUtc(entry.time())},
         {"action", entry.action()},
         {"reason", entry.reason()},
         {"match",
          entry.match_id().empty() ? Json() : Json(entry.match_id())}});
  }
  PrintJson({{"ladder", board.ladder()},
             {"round", board.round()},
             {"scale", ShortEnumName(v1::Scale_Name(board.scale()), "SCALE_")},
             {"closing_round", closing ? ClosingRoundOf(*closing) : Json()},
             {"entries", StandingsOf(board.entries())},
             {"unplaced", StandingsOf(board.unplaced())},
             {"corrections", corrections}});
}

void PrintTournamentJson(const v1::Tournament& tournament) {
  Json json = ToJson(tournament);
  json["format"] = FormatName(tournament.format());
  json["entries"] = StandingsOf(tournament.entries());
  PrintJson(json);
}

void PrintSubmissionJson(const v1::Submission& submission, bool with_build_log,
                         const std::string& label) {
  const v1::Standing& standing = submission.standing();
  const auto if_rated = [&submission](double value) {
    return submission.has_standing() ? Json(value) : Json();
  };
  Json json = {
      {"id", submission.id()},
      {"ladder", submission.ladder()},
      {"bot", submission.bot()},
      {"state", StateName(submission.state())},
      {"language", submission.language()},
      {"protocol", submission.protocol()},
      {"created", FormatUtc(submission.created())},
      {"matches", submission.matches()},
      {"rank", standing.rank() > 0 ? Json(standing.rank()) : Json()},
      {"rating", if_rated(standing.rating())},
      {"low", if_rated(standing.low())},
      {"high", if_rated(standing.high())},
      {"provisional", !submission.has_standing() || standing.provisional()},
      {"note", submission.note()},
      {"on_trial", submission.on_trial()},
      {"enters", submission.enters()},
      {"picked", submission.picked()}};
  if (!label.empty()) json["label"] = label;
  if (with_build_log) json["build_log"] = submission.build_log();
  PrintJson(json);
}

void PrintMessageJson(const google::protobuf::Message& message) {
  PrintLine(ToJsonText(message));
}

std::string EntryName(int entry) {
  return ShortEnumName(v1::Entry_Name(entry), "ENTRY_");
}

std::string StateName(v1::Submission::State state) {
  return ShortEnumName(v1::Submission::State_Name(state), "STATE_");
}

}  // namespace botarena::client
