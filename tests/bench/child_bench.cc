// Measures what the runner costs: Frogger matches of a C bot that does not
// think, over a pipe and over a pseudo-terminal.
#include <sys/resource.h>

#include <iostream>

#include "absl/strings/str_format.h"
#include "sdk/match/local_match.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"

namespace botarena {
namespace {

// Of this process and the children that it has reaped.
double CpuMicroseconds() {
  double total = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage;
    getrusage(who, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
      total += 1e6 * time.tv_sec + time.tv_usec;
    }
  }
  return total;
}

void Measure(const std::string& program) {
  constexpr int kMatches = 100;
  const Level level = test::SeededLevel("frogger", 1, {{"length", "200"}});
  const BotFactory bots =
      ChildBots(*level.game, {.words = {test::BotProgram(program)}});
  const double start = CpuMicroseconds();
  int frames = 0;
  for (int i = 0; i < kMatches; ++i) {
    frames = PlayLocally({.level = level, .seats = {{program, bots}}})
                 .record.frames();
  }
  std::cout << absl::StreamFormat(
      "%s: %.1f ms of CPU a match of %d frames\n", program,
      (CpuMicroseconds() - start) / kMatches / 1000, frames);
}

}  // namespace
}  // namespace botarena

int main() {
  botarena::Measure("sitter");
  botarena::Measure("static_sitter");
}
