// A game that an organiser brings as a folder, with a referee that is a
// program.
#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "sdk/games/text_game.h"
#include "sdk/match/child_bot.h"
#include "sdk/match/own_games/game_file.h"
#include "sdk/match/own_games/level_set.h"
#include "sdk/match/own_games/referee_program.h"
#include "sdk/match/rules.h"

namespace botarena {

// Thread-safe after RunWith.
class OwnGame final : public TextGame, public RulesMaker {
 public:
  // `version` is as in v1::GameInfo.
  OwnGame(GameFile file, const std::string& version);

  const GameFile& file() const { return file_; }
  // Those of the referee, the generator and the bots.
  std::vector<std::vector<std::string>> Commands() const;

  // Says where the folder's programs run. Call it once, before any match.
  // `stop` ends the game's own bots.
  void RunWith(FolderRunner runner, LevelSet levels, std::stop_token stop = {});

  std::unique_ptr<Rules> MakeRules(Level level, Waiting waiting) const override;

  // The rest is for RefereeRun.
  // Gives `setup` its seed's level, if the game has levels and it has none. An
  // error is as a RefereeProgram's, and `log` then gets the generator's.
  absl::Status AddLevel(v1::Setup& setup, const Patience& patience,
                        std::string& log) const;
  std::unique_ptr<RefereeProgram> NewReferee(const v1::Setup& setup) const;
  // One that has ended a match with the same command, or null.
  std::unique_ptr<RefereeProgram> TakeIdleReferee(const v1::Setup& setup) const;
  // Takes a referee that has ended its match.
  void KeepOrEnd(std::unique_ptr<RefereeProgram> referee,
                 const v1::Setup& setup) const;

 private:
  struct IdleReferee {
    std::vector<std::string> command;
    std::unique_ptr<RefereeProgram> program;
  };

  BotCommand CommandOf(const GameFile::Bot& bot) const;

  const GameFile file_;
  FolderRunner runner_;
  LevelSet levels_;
  std::stop_token stop_;
  mutable std::atomic<bool> has_scored_ = false;
  mutable std::mutex mutex_;
  // Guarded by mutex_. The newest is first.
  mutable std::list<IdleReferee> idle_;
};

// Puts the number of a referee's message, from 1, before an error.
absl::Status AtMessage(size_t number, const absl::Status& error);

}  // namespace botarena
