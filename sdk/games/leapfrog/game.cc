#include "sdk/games/game.h"

#include "sdk/games/leapfrog/drawing.h"
#include "sdk/games/leapfrog/files.h"
#include "sdk/games/leapfrog/rules.h"
#include "sdk/games/support/random.h"
#include "sdk/games/support/status.h"

namespace botarena::leapfrog {
namespace {

// The largest team that a seed picks.
constexpr int kMaxSeededTeam = 12;

OptionSpec TeamOption(const std::string& side) {
  return {.name = side,
          .help = "frogs that start on the " + side,
          .default_value = "3",
          .min = 1,
          .max = kMaxTeam};
}

class Leapfrog final : public Game {
 public:
  const GameFacts& facts() const override { return facts_; }

  absl::StatusOr<std::string> GenerateLevel(const Options& options,
                                            int64_t seed) const override {
    Random random(seed);
    const auto team = [&](const std::string& side) {
      return options.Choice("sizes") == "seeded"
                 ? random.Between(1, kMaxSeededTeam)
                 : options.Number(side);
    };
    const int left = team("left");
    const int right = team("right");
    return River(left, right).stones() + "\n";
  }

  absl::StatusOr<std::unique_ptr<State>> ReadLevel(
      const Options& /*options*/, absl::string_view file) const override {
    ARENA_ASSIGN_OR_RETURN(River river, ReadRiver(file));
    return std::make_unique<SoloState<River>>(std::move(river));
  }

  absl::StatusOr<std::vector<v1::Move>> ReadMoves(
      absl::string_view file) const override {
    return ReadStones(file);
  }

  std::string WriteMoves(absl::Span<const v1::Move> moves) const override {
    std::string file;
    for (const v1::Move& move : moves) {
      absl::StrAppend(&file, file.empty() ? "" : " ", move.leapfrog().stone());
    }
    return file;
  }

  Picture Draw(const v1::View& view) const override {
    return DrawRiver(view.leapfrog());
  }

 private:
  const GameFacts facts_ = {
      .name = "leapfrog",
      .summary = "Get two teams of frogs past each other on a row of stones.",
      .max_frames = MovesToSolve(kMaxTeam, kMaxTeam),
      .frames_per_second = 4,
      .options = {TeamOption("left"),
                  TeamOption("right"),
                  {.name = "sizes",
                   .help = "whether left and right give the teams' sizes, or "
                           "the seed picks them",
                   .default_value = "fixed",
                   .choices = {"fixed", "seeded"}}},
      .ladders = {{"leapfrog", {{"sizes", "seeded"}}}},
  };
};

}  // namespace

const Game& TheGame() {
  static const Leapfrog kGame;
  return kGame;
}

}  // namespace botarena::leapfrog
