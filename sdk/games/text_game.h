// An own game as its bots and spectators know it: plain text in, lines out.
#pragma once

#include <utility>

#include "sdk/games/game.h"
#include "sdk/games/players.h"

namespace botarena {

inline constexpr int kMostSeats = 8;
// The `lines` of a frame whose answer is all that the program prints.
inline constexpr int kAllLines = -1;

// It has no levels and no referee, so clients and workers need no game folder.
class TextGame : public Game {
 public:
  // Adds the protocol `text` to `facts`, which must have a version.
  explicit TextGame(GameFacts facts);
  // `info` may be a stranger's.
  static absl::StatusOr<SharedGame> DescribedBy(const v1::GameInfo& info);

  const GameFacts& facts() const override { return facts_; }
  const Players* players() const override { return &players_; }
  absl::StatusOr<std::string> GenerateLevel(const Options& options,
                                            int64_t seed) const override;
  absl::StatusOr<std::unique_ptr<State>> ReadLevel(
      const Options& options, absl::string_view file) const override;
  Picture Draw(const v1::View& view) const override;

 protected:
  void set_players(Players players) { players_ = std::move(players); }

 private:
  GameFacts facts_;
  Players players_;
};

// `facts` are those of an own game.
v1::GameInfo InfoOf(const GameFacts& facts);

}  // namespace botarena
