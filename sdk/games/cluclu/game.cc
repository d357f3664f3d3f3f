#include "sdk/games/game.h"

#include "sdk/base/status.h"
#include "sdk/games/cluclu/drawing.h"
#include "sdk/games/cluclu/files.h"
#include "sdk/games/cluclu/generator.h"
#include "sdk/games/cluclu/rules.h"

namespace botarena::cluclu {
namespace {

class CluCluLand final : public Game {
 public:
  const GameFacts& facts() const override { return facts_; }

  absl::StatusOr<std::string> GenerateLevel(const Options& options,
                                            int64_t seed) const override {
    return WriteStage(GenerateStage({.ingots = options.Number("ingots"),
                                     .holes = options.Number("holes"),
                                     .rubber = options.Number("rubber"),
                                     .fast = options.Choice("speed") == "fast"},
                                    seed));
  }

  absl::StatusOr<std::unique_ptr<State>> ReadLevel(
      const Options& /*options*/, absl::string_view file) const override {
    ARENA_ASSIGN_OR_RETURN(Stage stage, ReadStage(file));
    return std::make_unique<SoloState<Run>>(Run(std::move(stage)));
  }

  absl::StatusOr<std::vector<v1::Move>> ReadMoves(
      absl::string_view file) const override {
    ARENA_ASSIGN_OR_RETURN(const Plan plan, ReadPlan(file));
    return MovesOf(plan);
  }

  std::string WriteMoves(absl::Span<const v1::Move> moves) const override {
    Plan plan;
    for (const v1::Move& move : moves) {
      plan.push_back({move.cluclu().player1(), move.cluclu().player2()});
    }
    return WritePlan(plan);
  }

  Picture Draw(const v1::View& view) const override {
    return DrawStage(view.cluclu());
  }

 private:
  const GameFacts facts_ = {
      .name = "cluclu",
      .summary = "Swing two players round posts to take every ingot quickly.",
      .max_frames = kMaxTicks,
      .frames_per_second = 4,
      .options = {{.name = "ingots",
                   .help = "ingots on a generated stage",
                   .default_value = "24",
                   .min = 1,
                   .max = kMaxGeneratedIngots},
                  {.name = "holes",
                   .help = "holes on a generated stage",
                   .default_value = "2",
                   .max = kMaxGeneratedHoles},
                  {.name = "rubber",
                   .help = "hidden rubber traps on a generated stage",
                   .default_value = "4",
                   .max = kMaxGeneratedRubber},
                  {.name = "speed",
                   .help = "the speed of a generated stage; a fast one forbids "
                           "two zigzags",
                   .default_value = "fast",
                   .choices = {"slow", "fast"}}},
      .ladders = {{"cluclu", {}}},
  };
};

}  // namespace

const Game& TheGame() {
  static const CluCluLand kGame;
  return kGame;
}

}  // namespace botarena::cluclu
