// A game that an organiser brings as a folder, with a referee that is a
// program.
#pragma once

#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "sdk/games/text_game.h"
#include "sdk/match/child_bot.h"
#include "sdk/match/own_games/game_file.h"
#include "sdk/match/own_games/referee_program.h"
#include "sdk/match/rules.h"

namespace botarena {

// Thread-safe after RunWith.
class OwnGame final : public TextGame, public RulesMaker {
 public:
  // `version` is as in v1::GameInfo.
  OwnGame(GameFile file, const std::string& version);

  const GameFile& file() const { return file_; }
  // The referee's, and then those of the bots.
  std::vector<std::vector<std::string>> Commands() const;

  // Says where the folder's programs run. Call it once, before any match.
  // `stop` ends the game's own bots.
  void RunWith(FolderRunner runner, std::stop_token stop = {});

  std::unique_ptr<Rules> MakeRules(Level level, Waiting waiting) const override;

  // The rest is for RefereeRun.
  std::unique_ptr<RefereeProgram> NewReferee(const v1::Setup& setup) const;
  // One that has ended a match, or null.
  std::unique_ptr<RefereeProgram> TakeIdleReferee() const;
  // Takes a referee that has ended its match.
  void KeepOrEnd(std::unique_ptr<RefereeProgram> referee) const;

 private:
  BotCommand CommandOf(const GameFile::Bot& bot) const;

  const GameFile file_;
  FolderRunner runner_;
  std::stop_token stop_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<RefereeProgram>>
      idle_;  // Guarded by mutex_.
};

// Puts the number of a referee's message, from 1, before an error.
absl::Status AtMessage(size_t number, const absl::Status& error);

}  // namespace botarena
