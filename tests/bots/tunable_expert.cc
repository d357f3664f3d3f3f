// Mean Max's builtin:expert as a program, for `arena league` and `arena tune`.
// Usage: tunable_expert [SETTING=NUMBER]...
#include <functional>
#include <iostream>
#include <map>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "sdk/games/bot.h"
#include "sdk/games/meanmax/players/expert_bot.h"
#include "sdk/match/json_protocol.h"

namespace botarena::meanmax {
namespace {

ExpertSettings chosen;

struct TunableBot : ExpertBot {
  TunableBot(const Start& own, const v1::Start& start)
      : ExpertBot(own, start, chosen) {}
};

template <typename Number>
std::function<void(double)> Setter(Number& setting) {
  return [&setting](double value) { setting = static_cast<Number>(value); };
}

bool Choose(const char* argument) {
  PlanSettings& plan = chosen.own;
  Weights& weights = plan.weights;
  const std::map<std::string, std::function<void(double)>> setters = {
      {"work", Setter(chosen.work)},
      {"rival_share", Setter(chosen.rival_share)},
      {"rival_depth", Setter(chosen.rival_depth)},
      {"depth", Setter(plan.depth)},
      {"discount", Setter(plan.discount)},
      {"interim", Setter(plan.interim)},
      {"scripted_percent", Setter(plan.scripted_percent)},
      {"skill_percent", Setter(plan.skill_percent)},
      {"nudge_percent", Setter(plan.nudge_percent)},
      {"leader", Setter(weights.leader)},
      {"laggard", Setter(weights.laggard)},
      {"rage", Setter(weights.rage)},
      {"halving_distance", Setter(weights.halving_distance)},
      {"useful_water", Setter(weights.useful_water)},
      {"wreck", Setter(weights.wreck)},
      {"each_wreck", Setter(weights.each_wreck)},
      {"tanker", Setter(weights.tanker)},
      {"anticipation", Setter(weights.anticipation)},
      {"chase", Setter(weights.chase)},
      {"escort", Setter(weights.escort)},
      {"rivals_hopes", Setter(weights.rivals_hopes)},
      {"oil", Setter(weights.oil)},
  };
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(argument, '=');
  double value = 0;
  if (!setters.contains(parts.first) || !absl::SimpleAtod(parts.second, &value))
    return false;
  setters.at(parts.first)(value);
  return true;
}

}  // namespace
}  // namespace botarena::meanmax

int main(int argc, char** argv) {
  namespace meanmax = botarena::meanmax;
  for (int i = 1; i < argc; ++i) {
    if (meanmax::Choose(argv[i])) continue;
    std::cerr << "not SETTING=NUMBER: " << argv[i] << "\n";
    return 2;
  }
  return !botarena::PlayAsChild(
              botarena::BotsOf<meanmax::Start, meanmax::TunableBot>())
              .ok();
}
