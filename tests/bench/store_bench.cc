// The store, on both kinds of database, with every commit synced.
//
//   store_bench                  results committed a second
//   store_bench full [MATCHES]   a real server on a million Mean Max matches
#include <algorithm>
#include <csignal>
#include <iostream>
#include <semaphore>
#include <thread>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "sdk/cpp/play.h"
#include "sdk/games/players.h"
#include "sdk/match/local_match.h"
#include "sdk/match/record_file.h"
#include "sdk/match/results.h"
#include "server/store/copy.h"
#include "server/store/database.h"
#include "server/store/matches.h"
#include "server/store/rounds.h"
#include "server/store/store.h"
#include "server/support/secrets.h"
#include "tests/support/league.h"
#include "tests/support/postgres.h"

namespace botarena::server {
namespace {

using test::Must;

constexpr int kBots = 2500;
// Rivals are at most this many places from the first seat's bot.
constexpr int kReach = 250;
constexpr char kConfig[] = R"(
house_matches = 0
lobby_wait_ms = 0
workers.cores = 0
ladder = [{name = "meanmax"}, {name = "frogger"}])";

double SecondsSince(Instant start) {
  return ToMilliseconds(SteadyNow() - start) / 1000;
}

BotFactory Greedy() {
  return Must(FindBuiltinBot(*Must(FindGame("meanmax")), "builtin:greedy"))
      ->make;
}

// Invents results among 2,500 bots, each with the record and summary of one
// real match.
class Contest {
 public:
  Contest(Store& store, const std::string& game)
      : ladder_(Must(Ladder::Make(game, *Must(FindGame(game)), {}))) {
    Must(store.WriteAndWait([this](Sql& sql) {
      for (int i = 0; i < kBots; ++i) {
        const std::string name = absl::StrCat("bot", i);
        const std::string token = NewToken();
        Must(AddToken(sql, name, token));
        Entrant bot = {Must(Authenticate(sql, token)), name, "1"};
        Must(Enrol(sql, ladder_.name, {}, bot));
        bots_.push_back(bot);
      }
      return OpenRound(sql, ladder_);
    }));
    LocalMatch match = {.level = test::SeededLevel(game, 1)};
    match.seats.resize(
        ladder_.game->facts().seats,
        {"bot",
         game == "meanmax" ? Greedy() : PlayersOf(*ladder_.game).bots[0].make});
    const v1::Record record = PlayLocally(match).record;
    model_ = {.summary = Summarise(record),
              .round_id = ladder_.state->Get().round_id,
              .record = EncodeRecord(record),
              .awaits_par = match.seats.size() == 1};
    model_.summary.set_ladder(game);
  }

  std::string& record() { return model_.record; }

  Store::Change NextResult() {
    NewMatch match = model_;
    match.summary.set_id(NewId());
    const int lead = random_.Below(kBots);
    for (v1::SeatResult& seat : *match.summary.mutable_seats()) {
      const int bot = match.entrants.empty()
                          ? lead
                          : random_.Between(std::max(lead - kReach, 0),
                                            std::min(lead + kReach, kBots - 1));
      match.entrants.push_back(bots_[bot]);
      seat.set_bot(bots_[bot].bot);
      seat.set_rank(10'000 - static_cast<int>(test::Perform(bot, random_)));
      if (random_.Below(1000) == 0) seat.set_outcome(v1::OUTCOME_TIMEOUT);
    }
    return [match = std::move(match)](Sql& sql) {
      Must(AddMatch(sql, match));
      if (!match.awaits_par) return absl::OkStatus();
      v1::Par par;
      par.set_score(match.summary.seats(0).score());
      return SetPar(sql, match.summary.id(), {par, match.record});
    };
  }

 private:
  Ladder ladder_;
  std::vector<Entrant> bots_;
  NewMatch model_;
  Random random_{1};
};

// Up to 256 results wait for their commit, as on a busy server.
void TimeCommits(const std::string& location, const std::string& game) {
  constexpr int kResults = 5000;
  std::counting_semaphore<> room(256);
  const auto store = Must(Store::Open(location));
  Contest contest(*store, game);
  const Instant start = SteadyNow();
  for (int i = 0; i < kResults; ++i) {
    room.acquire();
    store->Write(contest.NextResult(), [&room](const absl::Status& status) {
      Must(status);
      room.release();
    });
  }
  store->Flush();
  std::cout << absl::StreamFormat(
                   "  %s, with records of %d bytes: %.0f results a second",
                   game, contest.record().size(),
                   kResults / SecondsSince(start))
            << std::endl;
}

// A small ladder, and then a large one. Records are cut short, to spare the
// disk.
void Fill(const std::string& file, int matches) {
  for (const auto& [game, count] :
       {std::pair("frogger", kBots * 4), std::pair("meanmax", matches)}) {
    Contest contest(*Must(Store::Open(file)), game);
    contest.record().resize(100);
    const auto sql = Must(OpenDatabase(file, Access::kWrite));
    Must(sql->Run("PRAGMA cache_size = -2000000"));
    Must(sql->Run("BEGIN"));
    for (int i = 0; i < count; ++i) Must(contest.NextResult()(*sql));
    Must(sql->Run("COMMIT"));
  }
}

void TimeCall(const std::string& name, const std::function<void()>& call) {
  std::vector<double> times;
  for (int i = 0; i < 21; ++i) {
    const Instant start = SteadyNow();
    call();
    times.push_back(1000 * SecondsSince(start));
  }
  std::ranges::sort(times);
  std::cout << absl::StreamFormat("  %s: median %.1f ms, slowest %.1f ms", name,
                                  times[times.size() / 2], times.back())
            << std::endl;
}

v1::Leaderboard LeaderboardOf(const Client& client, const std::string& ladder) {
  v1::GetLeaderboardRequest request;
  request.set_ladder(ladder);
  return Must(client.GetLeaderboard(request));
}

void TimePages(const Client& client) {
  for (const char* ladder : {"", "meanmax", "frogger"}) {
    for (const char* bot : {"", "bot7"}) {
      for (const v1::Outcome outcome :
           {v1::OUTCOME_UNSPECIFIED, v1::OUTCOME_FINISHED,
            v1::OUTCOME_TIMEOUT}) {
        v1::ListMatchesRequest request;
        request.set_ladder(ladder);
        request.set_bot(bot);
        request.set_outcome(outcome);
        request.set_limit(50);
        TimeCall("a page of matches {" + request.ShortDebugString() + "}",
                 [&] { Must(client.ListMatches(request)); });
      }
    }
  }
}

// From the moment that the bot is told its result.
void TimeNewResults(Client& client) {
  client.set_token(Must(client.Register()).token());
  v1::Join join;
  join.set_ladder("meanmax");
  join.set_bot("newcomer");
  for (int played = 1; played <= 3; ++played) {
    Must(Play(client, Greedy(), {.join = join}));
    const Instant told = SteadyNow();
    const auto counts = [played](const v1::Standing& entry) {
      return entry.bot() == "newcomer" && entry.matches() == played;
    };
    while (std::ranges::none_of(LeaderboardOf(client, "meanmax").entries(),
                                counts)) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    std::cout << absl::StreamFormat("  a new result shows after %.2f s",
                                    SecondsSince(told))
              << std::endl;
  }
}

void TimeServer(const std::string& location) {
  const test::TemporaryFolder folder;
  const Instant start = SteadyNow();
  test::Spawned server(
      {{test::ProgramPath("arena-server"), "--listen", "127.0.0.1:0", "--db",
        location, "--config", folder.Write("arena.toml", kConfig)}});
  Client client = Must(
      Client::Connect(Must(Endpoint::Parse(server.AwaitErr("listening on ")))));
  const double listening = SecondsSince(start);
  const int entries = LeaderboardOf(client, "meanmax").entries_size();
  std::cout << absl::StreamFormat(
                   "  listens after %.2f s, and has rated %d bots after %.2f s",
                   listening, entries, SecondsSince(start))
            << std::endl;
  for (const std::string ladder : {"meanmax", "frogger"}) {
    TimeCall("the leaderboard of " + ladder,
             [&] { LeaderboardOf(client, ladder); });
  }
  TimePages(client);
  TimeNewResults(client);
  server.Signal(SIGTERM);
  server.Wait();
}

void MeasureCommits() {
  const test::TemporaryFolder folder;
  std::cout << "SQLite\n";
  for (const char* game : {"frogger", "meanmax"}) {
    TimeCommits(folder.path() / game, game);
  }
  test::Postgres postgres(/*durable=*/true);
  std::cout << "PostgreSQL\n";
  for (const char* game : {"frogger", "meanmax"}) {
    TimeCommits(postgres.NewDatabase(), game);
  }
}

void MeasureFullStore(int matches) {
  const test::TemporaryFolder folder;
  const std::string file = folder.path() / "arena.db";
  Fill(file, matches);
  std::cout << absl::StreamFormat("SQLite: %d matches in %d MB\n", matches,
                                  std::filesystem::file_size(file) / 1'000'000);
  test::Postgres postgres(/*durable=*/true);
  const std::string url = postgres.NewDatabase();
  const Instant start = SteadyNow();
  Must(CopyArena(file, url));
  const double moving = SecondsSince(start);
  TimeServer(file);
  TimeCommits(file, "meanmax");

  const int64_t bytes =
      Must(Must(OpenDatabase(url, Access::kRead))
               ->Number("SELECT pg_database_size(current_database())"));
  std::cout << absl::StreamFormat("PostgreSQL: %d MB, moved in %.0f s\n",
                                  bytes / 1'000'000, moving);
  TimeServer(url);
  TimeCommits(url, "meanmax");
}

}  // namespace
}  // namespace botarena::server

int main(int argc, char** argv) {
  int matches = 1'000'000;
  if (argc == 1) {
    botarena::server::MeasureCommits();
  } else if (argv[1] == std::string("full") &&
             (argc == 2 || absl::SimpleAtoi(argv[2], &matches))) {
    botarena::server::MeasureFullStore(matches);
  } else {
    std::cerr << "Usage: store_bench [full [MATCHES]]\n";
    return 2;
  }
}
