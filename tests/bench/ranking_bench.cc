// Measures the rating fit, the lobby's pairing and the sequential test on
// simulated bots. The figures in docs/figures.md come from here.
#include <cmath>
#include <ctime>
#include <iostream>

#include "absl/strings/str_format.h"
#include "tests/support/league.h"

namespace botarena {
namespace {

using test::League;

double CpuSeconds() { return 1.0 * std::clock() / CLOCKS_PER_SEC; }

// Each pair is at most `reach` places apart, and has played `games`.
void TimeFit(int players, int reach, int games) {
  constexpr int kPairs = 500'000;
  const std::vector<double> truth = test::EvenlySpread(players, 2000);
  Random random(1);
  std::map<std::pair<int, int>, bool> seen;
  std::vector<PairTotal> totals;
  while (totals.size() < kPairs) {
    const int first = random.Below(players);
    const int second = first + random.Between(1, reach);
    if (second >= players || std::exchange(seen[{first, second}], true)) {
      continue;
    }
    PairTotal& total = totals.emplace_back(PairTotal{first, second});
    for (int game = 0; game < games; ++game) {
      const double own = test::Perform(truth[first], random);
      ++(own > test::Perform(truth[second], random) ? total.wins
                                                    : total.losses);
    }
  }
  const double start = CpuSeconds();
  const std::vector<Strength> fit = FitStrengths(players, totals, 2);
  const double cold = CpuSeconds() - start;
  for (int i = 0; i < 100; ++i) ++totals[i].wins;
  FitStrengths(players, totals, 2, fit);
  const double warm = CpuSeconds() - start - cold;
  int held = 0;
  for (int i = 0; i < players; ++i) {
    if (fit[i].low <= truth[i] && truth[i] <= fit[i].high) ++held;
  }
  std::cout << absl::StreamFormat(
      "%d players, %d pairs up to %d places apart: %.2f s, %.2f s warm; "
      "%.1f%% of intervals hold\n",
      players, kPairs, reach, cold, warm, 100.0 * held / players);
}

// Finds how many random matches order a field as well as the lobby's do.
void ComparePairing(int players, double spread, int runs) {
  const int matches = 30 * players;
  double inversions = 0;
  double coverage = 0;
  std::vector<League> at_random;
  for (int run = 0; run < runs; ++run) {
    League league(test::EvenlySpread(players, spread), run);
    at_random.push_back(league);
    league.PlayByLobby(matches);
    inversions += league.Inversions();
    coverage += league.Coverage();
  }
  int needed = 0;
  for (double wrong = INFINITY; wrong > inversions; needed += players) {
    wrong = 0;
    for (League& league : at_random) {
      league.PlayAtRandom(players);
      wrong += league.Inversions();
    }
  }
  std::cout << absl::StreamFormat(
      "%d players over %.0f points: %d matches by the lobby, %d at random, "
      "%.0f%% saved; %.1f%% of intervals hold\n",
      players, spread, matches, needed, 100 - 100.0 * matches / needed,
      100 * coverage / runs);
}

// Prints a row of the table for each number of entrants, and a cell for each
// number of matches.
void FindChampion(test::ChampionTrial trial) {
  const bool by_lobby = trial.draw == test::ChampionTrial::Draw::kLobby;
  for (const int entrants : {30, 120}) {
    std::cout << absl::StreamFormat(
        "%s, %d seats, %.0f ahead of %.0f points, %d entrants:",
        by_lobby ? "lobby" : "circles", trial.seats, trial.lead, trial.spread,
        entrants);
    for (const int matches : {12, 30, 99}) {
      trial.entrants = entrants;
      trial.matches_each = matches;
      // The lobby fits again and again, so it gets fewer runs.
      const test::ChampionResults results =
          RunChampionTrial(trial, (by_lobby ? 1200 : 2400) / matches);
      std::cout << absl::StreamFormat(
          " | %d matches: first %.1f%% by rating, %.1f%% by low, %.1f%% hold, "
          "%.0f pairs in the wrong order",
          matches, 100 * results.first_by_rating, 100 * results.first_by_low,
          100 * results.coverage, results.inversions);
    }
    std::cout << std::endl;
  }
}

void FindChampions() {
  using Draw = test::ChampionTrial::Draw;
  for (const Draw draw : {Draw::kCircles, Draw::kLobby}) {
    for (const int seats : {3, 2}) {
      for (const double spread : {1000, 2000}) {
        FindChampion({.spread = spread, .seats = seats, .draw = draw});
      }
    }
  }
}

void Report(const std::string& name, test::Comparisons runs) {
  std::cout << absl::StreamFormat(
      "%s: %.1f%% better, %.1f%% worse, %.1f%% same after %.0f seeds; "
      "%.1f%% of intervals hold\n",
      name, 100 * runs.verdicts[Verdict::kBetter],
      100 * runs.verdicts[Verdict::kWorse], 100 * runs.verdicts[Verdict::kSame],
      runs.mean_seeds, 100 - 100 * runs.misses);
}

void CompareVersions() {
  Report("identical play", test::Compare([](Random&) { return 0.0; }, 0, 1));
  for (const int lead : {0, 35, 100, 400}) {
    const double mean = 1 / (1 + std::exp(-lead / kEloPerLogit)) - 0.5;
    Report(absl::StrFormat("%d points ahead (%.3f)", lead, mean),
           test::Compare(test::PairwiseLead(lead), mean, 1000));
  }
}

}  // namespace
}  // namespace botarena

int main() {
  botarena::TimeFit(2500, 2500, 4);
  botarena::TimeFit(2500, 250, 4);
  botarena::TimeFit(50'000, 50'000, 1);
  botarena::FindChampions();
  botarena::ComparePairing(20, 400, 300);
  botarena::ComparePairing(20, 2000, 300);
  botarena::ComparePairing(100, 1000, 20);
  botarena::ComparePairing(100, 2000, 20);
  botarena::CompareVersions();
}
