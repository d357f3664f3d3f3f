#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "client/commands/command.h"
#include "client/league/ratings.h"
#include "client/league/report.h"
#include "client/league/schedule.h"
#include "client/league/terms.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/standings.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/program_files.h"
#include "sdk/cli/report.h"
#include "sdk/games/players.h"
#include "sdk/match/child_bot.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

// Splits NAME=BOT. A built-in bot may go by its own name.
absl::StatusOr<LeagueBot> ReadNamedBot(const std::string& text) {
  const size_t equals = text.find('=');
  if (equals == text.npos && absl::StartsWithIgnoreCase(text, kBuiltinPrefix))
    return LeagueBot{.name = text.substr(text.find(':') + 1), .typed = text};
  if (equals == text.npos)
    return Invalid("--bot takes NAME=BOT, such as v2=./bot, not ",
                   Quoted(text));
  LeagueBot bot = {.name = text.substr(0, equals),
                   .typed = text.substr(equals + 1)};
  ARENA_RETURN_IF_ERROR(CheckName("bot", bot.name));
  return bot;
}

class LeagueCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example(
        "arena league meanmax --dir league --bot v1=./old --bot v2=./new "
        "--matches 200");
    series_.Declare(flags, /*with_record=*/false);
    flags.RequiredText("--dir", "FOLDER", folder_,
                       "Where the bots, the results and the report are kept");
    flags.List("--bot", "NAME=BOT", added_, "Add a bot, as it is now");
    flags.List("--remove", "NAME", removed_, "Take a bot out");
    flags.Count("--matches", matches_, 0, Flags::kNoLimit,
                "Further matches to play (100)");
    flags.Switch("--no-play", no_play_, "Only print the standings");
    flags.List("--against", "NAME", against_,
               "A gauntlet: the bots of --bot, or all others, meet these on "
               "shared seeds");
    flags.List("--where", "TEST", tests_,
               "Rate only the matches that pass, such as 'size>20'");
    flags.Text("--html", "OUT", html_,
               "Where to write the report (FOLDER/report.html)");
    DeclareJson(flags);
  }

  absl::Status Run() override {
    if (no_play_) matches_ = 0;
    std::vector<std::string> specs;
    for (const std::string& text : added_) {
      ARENA_ASSIGN_OR_RETURN(newcomers_.emplace_back(), ReadNamedBot(text));
      specs.push_back(newcomers_.back().typed);
    }
    for (const std::string& text : tests_)
      ARENA_RETURN_IF_ERROR(TagTest::Parse(text, {}).status());
    std::error_code absent;
    const bool to_change =
        !added_.empty() || ((matches_ > 0 || !removed_.empty()) &&
                            std::filesystem::exists(folder_, absent));
    ARENA_ASSIGN_OR_RETURN(league_, League::Open(folder_, to_change));
    if (league_.bots().empty() && added_.empty())
      return Invalid("there is no bot in ", Printable(folder_),
                     "; add one with --bot NAME=BOT");
    ARENA_RETURN_IF_ERROR(PrepareUnderTerms(league_, series_, specs));
    ARENA_RETURN_IF_ERROR(CheckChanges());
    ARENA_RETURN_IF_ERROR(ChangeBots());
    if (matches_ > 0 && !league_.bots().empty()) ARENA_RETURN_IF_ERROR(Play());
    return PrintStandings();
  }

 private:
  // A typing mistake must change nothing.
  absl::Status CheckChanges() const {
    std::set<int> leaving;
    for (const std::string& name : removed_) {
      ARENA_ASSIGN_OR_RETURN(const LeagueBot bot, league_.Find(name));
      leaving.insert(bot.id);
    }
    for (const LeagueBot& bot : newcomers_) {
      const absl::StatusOr<LeagueBot> known = league_.Find(bot.name);
      if (!known.ok() || leaving.contains(known->id)) {
        ARENA_RETURN_IF_ERROR(
            ParseBot(series_.game(), bot.typed, series_.stop()).status());
      }
    }
    for (const std::string& name : against_) {
      if (std::ranges::none_of(newcomers_, [&name](const LeagueBot& bot) {
            return absl::EqualsIgnoreCase(bot.name, name);
          }))
        ARENA_RETURN_IF_ERROR(league_.Find(name).status());
    }
    return absl::OkStatus();
  }

  absl::Status ChangeBots() {
    for (const std::string& name : removed_) {
      ARENA_ASSIGN_OR_RETURN(const LeagueBot bot, league_.Find(name));
      ARENA_RETURN_IF_ERROR(league_.Remove(bot.id));
    }
    for (const LeagueBot& bot : newcomers_) ARENA_RETURN_IF_ERROR(AddBot(bot));
    return absl::OkStatus();
  }

  absl::Status AddBot(LeagueBot bot) {
    const Game& game = series_.game();
    const absl::StatusOr<BotSpec> spec =
        ParseBot(game, bot.typed, series_.stop());
    if (spec.ok() && !spec->words.empty())
      bot.version = HashOfProgram(spec->words);
    const absl::StatusOr<LeagueBot> known = league_.Find(bot.name);
    if (!known.ok()) {
      ARENA_RETURN_IF_ERROR(spec.status());
      ARENA_ASSIGN_OR_RETURN(
          const std::vector<std::string> files,
          league_.Add(
              bot,
              SplitBotCommand(game, bot.typed).value_or(BotCommand()).protocol,
              spec->words));
      if (!spec->words.empty()) {
        Note(absl::StrCat("kept for ", bot.name, ": ",
                          files.empty()
                              ? "only its command"
                              : Printable(absl::StrJoin(files, ", "), 300)));
      }
      return absl::OkStatus();
    }
    if (known->typed != bot.typed) {
      return Invalid("the league has a ", known->name, " already, which is ",
                     Printable(known->typed),
                     "; give the new one another name, or add --remove ",
                     known->name);
    }
    if (known->version != bot.version) {
      Note(absl::StrCat("note: ", known->name,
                        " plays as it was when it was added. To try what ",
                        Printable(bot.typed),
                        " is now, add it under another name"));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<BotSpec> SpecOf(const LeagueBot& bot) const {
    const Game& game = series_.game();
    BotSpec spec;
    if (bot.folder.empty()) {
      ARENA_ASSIGN_OR_RETURN(spec, ParseBot(game, bot.command, series_.stop()));
    } else {
      ARENA_ASSIGN_OR_RETURN(BotCommand command,
                             SplitBotCommand(game, bot.command));
      command.folder = league_.folder() / bot.folder;
      spec.seat.make = ChildBots(game, std::move(command), series_.stop());
    }
    spec.seat.name = bot.name;
    spec.seat.version = bot.version;
    return spec;
  }

  absl::StatusOr<std::unique_ptr<Schedule>> MakeSchedule() const {
    std::vector<int> opponents;
    for (const std::string& name : against_) {
      ARENA_ASSIGN_OR_RETURN(const LeagueBot bot, league_.Find(name));
      opponents.push_back(bot.id);
    }
    if (series_.seats() == 1 && !opponents.empty())
      return Invalid(series_.game().facts().name,
                     " has one seat, and so no opponents");
    if (series_.seats() > 1 && opponents.empty())
      return OpenPlay(league_, FillerBotOf(series_.game()).ok());
    std::vector<int> others;
    std::vector<int> named;
    for (const LeagueBot& bot : league_.bots()) {
      if (std::ranges::count(opponents, bot.id) > 0) continue;
      others.push_back(bot.id);
      if (std::ranges::count(newcomers_, bot.name, &LeagueBot::name) > 0)
        named.push_back(bot.id);
    }
    if (others.empty())
      return Invalid("--against leaves no bot to run the gauntlet");
    return Gauntlet(league_,
                    named.empty() || opponents.empty() ? others : named,
                    opponents);
  }

  absl::Status Play() {
    std::map<int, BotSpec> specs;
    for (const LeagueBot& bot : league_.bots()) {
      ARENA_ASSIGN_OR_RETURN(specs[bot.id], WithContext(bot.name, SpecOf(bot)));
    }
    if (const auto filler = FillerBotOf(series_.game()); filler.ok()) {
      ARENA_ASSIGN_OR_RETURN(specs[kHouse],
                             ParseBot(series_.game(), *filler, series_.stop()));
    }
    ARENA_ASSIGN_OR_RETURN(const std::unique_ptr<Schedule> schedule,
                           MakeSchedule());
    series_.records().set_folder(league_.records_folder());
    std::map<int, LeagueResult> pending;
    absl::Status stored;
    const absl::Status status = series_.Run(
        matches_,
        [&](int index) {
          const LeagueResult& next = pending[index] = schedule->Next();
          MatchPlan plan = {
              .level = next.level,
              .subject = static_cast<int>(std::ranges::max_element(next.bots) -
                                          next.bots.begin())};
          for (const int id : next.bots) plan.seats.push_back(specs.at(id));
          return plan;
        },
        [&](int index, const SeriesMatch& played) {
          stored = Store(pending.extract(index).mapped(), played);
          if (stored.ok()) schedule->Add(league_.results().back());
          ShowProgress(ProgressBar(index + 1, matches_) +
                       "; Ctrl-C prints the standings");
          return stored.ok();
        });
    series_.NoteOverruns();
    if (!status.ok())
      ARENA_RETURN_IF_ERROR(
          RemoveIfItNeverMoved(series_.failures().unable_to_start()));
    return status.ok() ? stored : status;
  }

  absl::Status Store(LeagueResult result, const SeriesMatch& played) {
    if (IsVoid(played.match)) {
      NoteRefereeFault(played);
      return absl::AbortedError(
          "a void match stopped the league; `arena check` says what to mend");
    }
    for (int seat = 0; seat < series_.seats(); ++seat) {
      if (HasFailed(played.match.seats(seat)) &&
          have_failed_.insert(result.bots[seat]).second) {
        Note(absl::StrCat("note: on ", played.DescribeLevel(), ", ",
                          played.match.seats(seat).bot(), " ended as ",
                          DescribeSeat(played.match, seat)));
      }
    }
    result.record = played.record_file;
    result.match = played.match;
    return league_.Append(std::move(result));
  }

  // Otherwise it would stop every later run, and hold on to its name.
  absl::Status RemoveIfItNeverMoved(const std::string& name) {
    const absl::StatusOr<LeagueBot> bot = league_.Find(name);
    if (!bot.ok()) return absl::OkStatus();
    for (const LeagueResult& result : league_.results()) {
      for (int seat = 0; seat < series_.seats(); ++seat) {
        if (result.bots[seat] == bot->id &&
            !HasFailed(result.match.seats(seat)))
          return absl::OkStatus();
      }
    }
    Note(absl::StrCat("note: ", name, " is taken out of the league again"));
    return league_.Remove(bot->id);
  }

  // The same bots in the same seats on the same seed are no further evidence.
  Results WithoutRepeats(Results results) const {
    const LevelList& levels = series_.levels();
    std::set<std::pair<int64_t, std::vector<int>>> seen;
    const auto repeats = std::erase_if(results, [&](const LeagueResult* it) {
      return !seen.emplace(
                      levels.repeats() ? it->level % levels.size() : it->level,
                      it->bots)
                  .second;
    });
    if (repeats > 0 && levels.repeats()) {
      Note(absl::StrCat("note: the list of seeds is used up, so ",
                        Counted(static_cast<int>(repeats), "match"),
                        " repeated another and count for nothing"));
    }
    return results;
  }

  absl::Status PrintStandings() {
    const Results all = WithoutRepeats(CountedResults(league_));
    Results results = all;
    for (const std::string& text : tests_) {
      ARENA_ASSIGN_OR_RETURN(const TagTest test, TagTest::Parse(text, all));
      results = test.Filter(std::move(results));
    }
    const v1::Leaderboard board = RateLeague(league_, results, series_.game());
    if (json()) {
      PrintLeagueJson(board, static_cast<int>(results.size()));
    } else {
      Print(tests_.empty() ? "" : absl::StrCat(results.size(), " of "),
            Counted(std::ssize(all), "match"), " of ", board.ladder());
      PrintRatings(board.entries(), board.scale(), "the best");
    }
    if (html_.empty()) {
      html_ = std::filesystem::path(folder_) / "report.html";
      // The folder's own report is always of all matches.
      results = all;
      tests_.clear();
    }
    ARENA_RETURN_IF_ERROR(WriteReport(league_, results, tests_, series_.game(),
                                      series_.terms().game, html_));
    if (!json())
      Print("The report, with each bot's worst matches: ", Printable(html_));
    return absl::OkStatus();
  }

  Series series_;
  std::string folder_;
  std::vector<std::string> added_;
  std::vector<std::string> removed_;
  int matches_ = 100;
  bool no_play_ = false;
  std::vector<std::string> against_;
  std::vector<std::string> tests_;
  std::string html_;

  League league_;
  std::vector<LeagueBot> newcomers_;
  std::set<int> have_failed_;
};

}  // namespace

void AddLeagueCommand(CommandList& commands) {
  commands.Add<LeagueCommand>(
      "league", "Keep versions of a bot in a folder, and rank them");
}

}  // namespace botarena::client
