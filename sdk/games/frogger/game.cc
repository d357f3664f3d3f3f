#include "sdk/games/game.h"

#include "sdk/games/frogger/drawing.h"
#include "sdk/games/frogger/files.h"
#include "sdk/games/frogger/generator.h"
#include "sdk/games/frogger/rules.h"
#include "sdk/games/support/generator_option.h"
#include "sdk/games/support/status.h"

namespace botarena::frogger {
namespace {

class Frogger final : public Game {
 public:
  const GameFacts& facts() const override { return facts_; }

  bool HidesLevel(const Options& options) const override {
    return options.Choice("sight") == "board";
  }

  absl::StatusOr<std::string> GenerateLevel(const Options& options,
                                            int64_t seed) const override {
    return GenerateTraffic(options.Number("length"), options.Number("density"),
                           seed, GeneratorOf(options));
  }

  absl::StatusOr<std::unique_ptr<State>> ReadLevel(
      const Options& options, absl::string_view file) const override {
    ARENA_ASSIGN_OR_RETURN(Traffic traffic, ReadTraffic(file));
    return std::make_unique<SoloState<Run>>(
        Run(std::move(traffic), HidesLevel(options)));
  }

  absl::StatusOr<std::vector<v1::Move>> ReadMoves(
      absl::string_view file) const override {
    ARENA_ASSIGN_OR_RETURN(const std::vector<Hop> hops, ReadHops(file));
    std::vector<v1::Move> moves;
    moves.reserve(hops.size());
    for (const Hop hop : hops) moves.push_back(WrapMove(MoveOf(hop)));
    return moves;
  }

  std::string WriteMoves(absl::Span<const v1::Move> moves) const override {
    std::string file;
    for (const v1::Move& move : moves) file += SymbolOf(move.frogger().hop());
    return file;
  }

  std::optional<v1::Move> IdleMove(const Options& /*options*/) const override {
    return WrapMove(MoveOf(STAY));
  }

  Picture Draw(const v1::View& view) const override {
    return DrawBoard(view.frogger());
  }

 private:
  const GameFacts facts_ = {
      .name = "frogger",
      .summary = "Cross five lanes of traffic as often as you can.",
      .higher_is_better = true,
      .max_frames = kMaxFrames,
      .options = {{.name = "sight",
                   .help = "whether the bot is given all the traffic, or sees "
                           "only the board",
                   .default_value = "all",
                   .choices = {"all", "board"}},
                  {.name = "length",
                   .help = "frames of generated traffic",
                   .default_value = "3000",
                   .min = kMinGeneratedFrames,
                   .max = kMaxFrames},
                  {.name = "density",
                   .help = "percent of the road that generated vehicles cover",
                   .default_value = "50",
                   .min = 5,
                   .max = 80},
                  GeneratorOption()},
      .ladders = {{"frogger", {}}, {"frogger-board", {{"sight", "board"}}}},
  };
};

}  // namespace

const Game& TheGame() {
  static const Frogger kGame;
  return kGame;
}

}  // namespace botarena::frogger
