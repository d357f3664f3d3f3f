#include "sdk/games/game.h"

#include "sdk/base/status.h"
#include "sdk/games/meanmax/codingame.h"
#include "sdk/games/meanmax/drawing.h"
#include "sdk/games/meanmax/level_file.h"
#include "sdk/games/meanmax/match_state.h"

namespace botarena::meanmax {
namespace {

class MeanMax final : public Game {
 public:
  const GameFacts& facts() const override { return facts_; }

  // The seed tells where every tanker will appear.
  bool HidesLevel(const Options& /*options*/) const override { return true; }

  absl::StatusOr<std::string> GenerateLevel(const Options& options,
                                            int64_t seed) const override {
    return WriteSeed({seed, GeneratorOf(options)});
  }

  absl::StatusOr<std::unique_ptr<State>> ReadLevel(
      const Options& options, absl::string_view file) const override {
    ARENA_ASSIGN_OR_RETURN(const LevelSeed seed, ReadSeed(file));
    return std::make_unique<MatchState>(
        World(options.Number("league"), seed.number, seed.generator));
  }

  Picture Draw(const v1::View& view) const override {
    return DrawArena(view.meanmax());
  }

 private:
  const GameFacts facts_ = {
      .name = "meanmax",
      .summary = "Three gangs of cars race and ram each other for water.",
      .seats = kSeats,
      .higher_is_better = true,
      .max_frames = kMaxTurns,
      .clock = "10s,1s,50ms,1s",
      .frames_per_second = 5,
      .options = {{.name = "league",
                   .help = "0 has reapers and wrecks; 1 adds destroyers and "
                           "tankers, 2 doofs and grenades, 3 tar and oil",
                   .default_value = "0",
                   .min = 0,
                   .max = kTopLeague},
                  GeneratorOption()},
      .ladders = {{"meanmax", {}}, {"meanmax-full", {{"league", "3"}}}},
      .protocols = {{"codingame", OpenCodinGame}},
  };
};

}  // namespace

const Game& TheGame() {
  static const MeanMax kGame;
  return kGame;
}

}  // namespace botarena::meanmax
