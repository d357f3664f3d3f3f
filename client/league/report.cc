#include "client/league/report.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/league/ratings.h"
#include "client/support/worst_matches.h"
#include "client/viewer/page.h"
#include "client/viewer/review.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/report.h"
#include "sdk/match/record_file.h"

namespace botarena::client {
namespace {

constexpr size_t kWorstPerBot = 3;
constexpr size_t kMostTags = 12;
// Past this much JSON, only each bot's very worst match gets its replay.
constexpr size_t kReplayBudget = 16 << 20;

Json EntriesOf(const v1::Leaderboard& board) {
  Json entries = Json::array();
  for (const v1::Standing& it : board.entries()) {
    entries.push_back({{"bot", it.bot()},
                       {"rank", it.rank()},
                       {"rating", it.rating()},
                       {"low", it.low()},
                       {"high", it.high()},
                       {"matches", it.matches()}});
  }
  return entries;
}

class Report {
 public:
  Report(const League& league, const Results& results, const Game& game,
         Page& page)
      : league_(league), results_(results), game_(game), page_(page) {
    if (league.terms().seats == 1)
      percents_ = PercentsOfBest(league, results, game);
  }

  // With one seat, two bots meet on each level that both have played.
  Json Rivals() const {
    struct Finish {
      std::string bot;
      // Higher is better.
      double standing;
    };
    std::map<std::pair<int64_t, const LeagueResult*>, std::vector<Finish>>
        meetings;
    for (const auto& [result, percent] : percents_)
      meetings[{result->level, nullptr}].push_back(
          {result->match.seats(0).bot(), percent});
    for (const LeagueResult* result : results_) {
      for (int seat = 0;
           seat < result->match.seats_size() && league_.terms().seats > 1;
           ++seat) {
        const v1::SeatResult& own = result->match.seats(seat);
        if (IndexOf(league_.bots(), result->bots[seat]) >= 0)
          meetings[{0, result}].push_back({own.bot(), -1.0 * own.rank()});
      }
    }
    std::map<std::string, std::map<std::string, PairTotal>> totals;
    for (const auto& [key, finishes] : meetings) {
      for (const Finish& own : finishes) {
        for (const Finish& other : finishes) {
          if (own.bot == other.bot) continue;
          PairTotal& total = totals[own.bot][other.bot];
          ++(own.standing > other.standing   ? total.wins
             : own.standing < other.standing ? total.losses
                                             : total.ties);
        }
      }
    }
    Json rivals = Json::object();
    for (const auto& [bot, others] : totals) {
      for (const auto& [rival, it] : others)
        rivals[bot][rival] = {
            {"wins", it.wins}, {"ties", it.ties}, {"losses", it.losses}};
    }
    return rivals;
  }

  Json Tags() const {
    Json tags = Json::object();
    for (const auto& [tag, groups] : GroupsByTag(results_)) {
      if (tags.size() == kMostTags) break;
      for (const std::vector<std::string>& tests : groups) {
        Results group = results_;
        for (const std::string& text : tests) {
          const absl::StatusOr<TagTest> test = TagTest::Parse(text, {});
          group = test.ok() ? test->Filter(std::move(group)) : Results();
        }
        if (group.empty()) continue;
        tags[tag].push_back(
            {{"test", absl::StrJoin(tests, ", ")},
             {"matches", group.size()},
             {"entries", EntriesOf(RateLeague(league_, group, game_))}});
      }
    }
    return tags;
  }

  Json Worst() {
    std::map<int, std::vector<Seat>> by_bot;
    for (const LeagueResult* result : results_) {
      const double percent =
          percents_.contains(result) ? percents_.at(result) : 100;
      for (int seat = 0; seat < result->match.seats_size(); ++seat) {
        by_bot[result->bots[seat]].push_back(
            {percent,
             MeritOf(result->match, seat, game_.facts().higher_is_better),
             result, seat});
      }
    }
    for (auto& [id, seats] : by_bot)
      std::ranges::stable_sort(seats, {}, [](const Seat& it) {
        return std::pair(it.percent, it.merit);
      });
    Json worst = Json::object();
    for (size_t place = 0; place < kWorstPerBot; ++place) {
      for (const LeagueBot& bot : league_.bots()) {
        if (place >= by_bot[bot.id].size()) continue;
        const Seat& seat = by_bot[bot.id][place];
        worst[bot.name].push_back(
            {{"words", Describe(seat)},
             {"record", seat.result->record},
             {"replay",
              ReplayOf(*seat.result,
                       place == 0 || replay_bytes_ < kReplayBudget)}});
      }
    }
    return worst;
  }

 private:
  struct Seat {
    double percent;
    Merit merit;
    const LeagueResult* result;
    int index;
  };

  std::string Describe(const Seat& seat) const {
    const v1::Match& match = seat.result->match;
    return absl::StrCat(
        match.has_seed() ? absl::StrCat("seed ", match.seed())
                         : absl::StrCat("level ", seat.result->level + 1),
        ": ", DescribeMatch(match),
        percents_.contains(seat.result)
            ? absl::StrFormat(", %.1f%% of the best", seat.percent)
            : "");
  }

  // Its index in the page; null if its record has been deleted.
  Json ReplayOf(const LeagueResult& result, bool may_add) {
    if (!replays_.contains(&result) && may_add) {
      const absl::StatusOr<std::string> json = ReadReplay(result);
      replays_[&result] = json.ok() ? Json(page_.AddReplay(*json)) : Json();
      replay_bytes_ += json.value_or("").size();
    }
    return replays_.contains(&result) ? replays_.at(&result) : Json();
  }

  absl::StatusOr<std::string> ReadReplay(const LeagueResult& result) const {
    ARENA_ASSIGN_OR_RETURN(
        const std::string bytes,
        ReadFile(league_.records_folder() / result.record, kMaxRecordBytes));
    ARENA_ASSIGN_OR_RETURN(v1::Record record, DecodeRecord(bytes));
    ARENA_ASSIGN_OR_RETURN(
        Review review,
        Review::Open(std::move(record), result.match, {.is_wanted = false}));
    return review.ToJson();
  }

  const League& league_;
  const Results& results_;
  const Game& game_;
  Page& page_;
  std::map<const LeagueResult*, double> percents_;
  std::map<const LeagueResult*, Json> replays_;
  size_t replay_bytes_ = 0;
};

}  // namespace

absl::Status WriteReport(const League& league, const Results& results,
                         const std::vector<std::string>& tests,
                         const Game& game, const std::string& game_folder,
                         const std::filesystem::path& path) {
  Page page(game, game_folder);
  Report report(league, results, game, page);
  const LeagueTerms& terms = league.terms();
  const Json json = {
      {"terms", absl::StrCat(Counted(std::ssize(results), "match"),
                             tests.empty() ? "" : " where ",
                             absl::StrJoin(tests, " and "), "; clock ",
                             terms.clock, terms.options.empty() ? "" : "; ",
                             DescribeOptions(terms.options))},
      {"is_elo", terms.seats > 1},
      {"entries", EntriesOf(RateLeague(league, results, game))},
      {"rivals", report.Rivals()},
      {"tags", report.Tags()},
      {"worst", report.Worst()}};
  return page.Write(path, "A league of " + terms.game, json);
}

}  // namespace botarena::client
