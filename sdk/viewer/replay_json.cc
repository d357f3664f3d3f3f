#include "sdk/viewer/replay_json.h"

#include <cstdlib>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sdk/games/players.h"

namespace botarena {
namespace {

// The most JSON that one run's views may take.
constexpr size_t kLongestRunBytes = 128 << 20;

}  // namespace

std::optional<std::string> ViewsOf(Replay& replay,
                                   const std::stop_token& stop) {
  std::string list = "[" + ToJsonText(replay.View());
  while (replay.Step()) {
    if (list.size() > kLongestRunBytes || stop.stop_requested()) return {};
    absl::StrAppend(&list, ",", ToJsonText(replay.View()));
  }
  return std::move(list) + "]";
}

Json MistakesOf(const Replay& run) {
  const auto& analyse = PlayersOf(*run.level().game).analyse;
  Json items = Json::array();
  if (!analyse) return items;
  const auto& recorded = run.record().seats(0).moves();
  const std::vector<v1::Move> moves(recorded.begin(), recorded.end());
  const auto mistakes = analyse(*run.level().start, moves);
  if (!mistakes.ok()) return items;
  for (const Mistake& mistake : *mistakes) {
    Json item = {{"frame", mistake.frame},
                 {"lost", std::abs(mistake.best_before -
                                   mistake.best_after.value_or(0))},
                 {"best_before", mistake.best_before},
                 {"played", ToJson(moves[mistake.frame - 1])},
                 {"better", ToJson(mistake.better)}};
    if (mistake.best_after) item["best_after"] = *mistake.best_after;
    items.push_back(std::move(item));
  }
  return items;
}

std::string ReplayJson(const std::string& views, const std::string& par_views,
                       const Json& rest) {
  return absl::StrCat("{\"views\":", views, ",\"par_views\":", par_views, ",",
                      ToJsonText(rest).substr(1));
}

}  // namespace botarena
