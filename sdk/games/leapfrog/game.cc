#include "sdk/games/game.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "sdk/base/random.h"
#include "sdk/base/status.h"
#include "sdk/games/leapfrog/files.h"
#include "sdk/games/leapfrog/rules.h"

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

// A long river is drawn in several rows.
constexpr int kStonesPerRow = 15;
constexpr int kStoneColumns = 4;
constexpr int kStoneLines = 3;

void DrawStone(int index, char occupant, bool just_landed, Picture& picture) {
  const int x = index % kStonesPerRow * kStoneColumns;
  const int y = index / kStonesPerRow * kStoneLines;
  const Style water = {Colour::kBlue, Colour::kDarkBlue};
  picture.Write(x, y, "     ", water);
  picture.Write(x, y + 1, "~   ~", water);
  picture.Write(x + 1, y + 1, "▀▀▀", {Colour::kGrey, water.paper});
  picture.Write(x + 1, y + 2, absl::StrFormat("%2d", index + 1),
                {Colour::kGrey});
  if (occupant != kLeftFrog && occupant != kRightFrog) return;
  const Colour team = occupant == kLeftFrog ? Colour::kGreen : Colour::kYellow;
  picture.Write(
      x + 1, y, occupant == kLeftFrog ? "(@>" : "<@)",
      just_landed ? Style{Colour::kBlack, team} : Style{team, water.paper});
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

  Picture Draw(const v1::View& envelope) const override {
    const View& view = envelope.leapfrog();
    Picture picture;
    const auto stones =
        std::min<size_t>(view.stones().size(), 2 * kMaxTeam + 1);
    for (int i = 0; i < static_cast<int>(stones); ++i) {
      DrawStone(i, view.stones()[i], i + 1 == view.landed(), picture);
    }
    return picture;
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
