#include "sdk/games/game.h"

#include <algorithm>
#include <bit>

#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/games/frogger/files.h"
#include "sdk/games/frogger/generator.h"
#include "sdk/games/frogger/rules.h"

namespace botarena::frogger {
namespace {

// Columns to the left of the board, for the lanes' arrows.
constexpr int kMargin = 3;

struct LaneLook {
  const char* arrow;
  Colour ink;
};
constexpr std::array<LaneLook, kLanes> kLaneLooks = {
    {{"<<", Colour::kRed},
     {" >", Colour::kCyan},
     {" <", Colour::kYellow},
     {" <", Colour::kBlue},
     {">>", Colour::kMagenta}}};

void DrawSafeZone(int row, const v1::frogger::Frog& frog, Picture& picture) {
  for (int column = 0; column < kColumns; ++column) {
    const char* glyph = (kConfinedColumns >> column) & 1 ? ":" : ".";
    if (const int corner = CornerAt(row, column)) {
      glyph = frog.corners() & corner ? "*" : "+";
    }
    picture.Write(kMargin + column, row, glyph,
                  {Colour::kGrey, Colour::kDarkGreen});
  }
}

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

  Picture Draw(const v1::View& envelope) const override {
    const View& view = envelope.frogger();
    const v1::frogger::Frog& frog = view.frog();
    Picture picture;
    DrawSafeZone(kNorthRow, frog, picture);
    DrawSafeZone(kSouthRow, frog, picture);
    for (int i = 0; i < std::min(view.lanes_size(), kLanes); ++i) {
      picture.Write(0, i + 1, kLaneLooks[i].arrow, {Colour::kGrey});
      picture.Write(kMargin, i + 1, view.lanes(i).substr(0, kColumns),
                    {kLaneLooks[i].ink, Colour::kCharcoal});
    }
    picture.Write(kMargin + std::clamp(frog.column(), 0, kColumns - 1),
                  std::clamp(frog.row(), kNorthRow, kSouthRow),
                  view.squished() ? "X" : "@",
                  view.squished() ? Style{Colour::kWhite, Colour::kRed}
                                  : Style{Colour::kBlack, Colour::kGreen});
    const int corners = std::popcount(static_cast<unsigned>(frog.corners()));
    picture.Write(kMargin, kSouthRow + 1,
                  absl::StrCat(Counted(frog.crossings(), "crossing"), ", ",
                               frog.confined() ? "confined"
                                               : Counted(corners, "corner")));
    return picture;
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
