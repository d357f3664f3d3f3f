// Measures the Clu Clu Land solver on the real stages and on generated ones.
//
//   cluclu_bench [THREADS]
#include <sys/resource.h>

#include <algorithm>
#include <ctime>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "sdk/games/cluclu/generator.h"
#include "sdk/games/cluclu/players/solver.h"
#include "tests/support/cluclu_cases.h"
#include "tests/support/fixtures.h"

namespace botarena::cluclu {
namespace {

double CpuSeconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

// False if a plan is longer than the best known, or a bound is too high.
bool MeasureRealStages(int threads) {
  const std::vector<test::RealStage> cases = test::RealStages();
  if (cases.empty()) {
    absl::PrintF("no real stages: %s\n", test::kNoOutsideCases);
    return true;
  }
  absl::PrintF(
      "stage      ingots   known  bound  plan  CPU s: first plan  done\n");
  const double began = CpuSeconds();
  bool all_well = true;
  for (const test::RealStage& real : cases) {
    const double start = CpuSeconds();
    std::optional<double> first_plan;
    const SolvedStage solved = test::Must(SolveStage(
        real.stage, {.time_limit = std::chrono::seconds(10),
                     .threads = threads,
                     .on_progress = [&](const SolverProgress& progress) {
                       if (progress.score && !first_plan) {
                         first_plan = CpuSeconds() - start;
                       }
                     }}));
    const int ticks = std::ssize(solved.plan);
    all_well &= solved.bound <= ticks && ticks <= real.best_ticks;
    absl::PrintF("%-10s %6d  %d..%d %6d %5d %18.3f %5.2f\n", real.stage.name(),
                 real.stage.ingots().size(), real.lower_bound, real.best_ticks,
                 solved.bound, ticks, *first_plan, CpuSeconds() - start);
  }
  absl::PrintF("together %.1f s of CPU\n\n", CpuSeconds() - began);
  return all_well;
}

void MeasurePar(int ingots, int stages) {
  int proved = 0;
  int gaps = 0;
  double generating = 0;
  double solving = 0;
  double longest = 0;
  for (int seed = 0; seed < stages; ++seed) {
    const double start = CpuSeconds();
    const Stage stage = GenerateStage({ingots, 2, 4, /*fast=*/true}, seed);
    const double generated = CpuSeconds();
    const SolvedStage solved = test::Must(SolveStage(stage, {}));
    const double spent = CpuSeconds() - generated;
    generating += generated - start;
    solving += spent;
    longest = std::max(longest, spent);
    proved += solved.bound == std::ssize(solved.plan);
    gaps += std::ssize(solved.plan) - solved.bound;
  }
  absl::PrintF(
      "par, %d ingots: %d of %d proved, mean gap %.2f ticks, CPU %.2f s on "
      "average and %.2f s at most; %.1f ms to generate\n",
      ingots, proved, stages, 1.0 * gaps / stages, solving / stages, longest,
      1000 * generating / stages);
}

}  // namespace
}  // namespace botarena::cluclu

int main(int argc, char** argv) {
  int threads = 1;
  if (argc > 2 || (argc == 2 && !absl::SimpleAtoi(argv[1], &threads))) {
    absl::FPrintF(stderr, "usage: cluclu_bench [THREADS]\n");
    return 2;
  }
  const bool all_well = botarena::cluclu::MeasureRealStages(threads);
  botarena::cluclu::MeasurePar(24, 100);
  botarena::cluclu::MeasurePar(40, 20);
  botarena::cluclu::MeasurePar(64, 10);
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  absl::PrintF("peak memory %d MB\n", usage.ru_maxrss / 1024);
  return all_well ? 0 : 1;
}
