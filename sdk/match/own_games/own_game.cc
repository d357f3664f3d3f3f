#include "sdk/match/own_games/own_game.h"

#include <utility>

#include "sdk/base/cores.h"
#include "sdk/base/status.h"
#include "sdk/match/own_games/arena_protocol.h"
#include "sdk/match/own_games/program_rules.h"

namespace botarena {
namespace {

// No clock runs for a game's own bots, but one that hangs must not stop a
// match.
constexpr Duration kLongestThought = std::chrono::seconds(10);

GameFacts WithVersion(GameFacts facts, const std::string& version) {
  facts.version = version;
  return facts;
}

}  // namespace

OwnGame::OwnGame(GameFile file, const std::string& version)
    : TextGame(WithVersion(file.facts, version)), file_(std::move(file)) {
  Players players = {.filler_name =
                         file_.bots.empty() ? "" : file_.bots[0].name};
  for (const GameFile::Bot& bot : file_.bots) {
    players.bots.push_back(
        {bot.name, bot.command, [this, command = CommandOf(bot)] {
           return ChildBotIn(
               runner_(command.words, AnnouncedProtocol(command.protocol),
                       stop_),
               *this, command.protocol,
               std::max(kLongestThought, file_.step_time));
         }});
  }
  set_players(std::move(players));
}

std::vector<std::vector<std::string>> OwnGame::Commands() const {
  std::vector<std::vector<std::string>> commands = {file_.referee};
  for (const GameFile::Bot& bot : file_.bots)
    commands.push_back(CommandOf(bot).words);
  return commands;
}

void OwnGame::RunWith(FolderRunner runner, std::stop_token stop) {
  runner_ = std::move(runner);
  stop_ = std::move(stop);
}

std::unique_ptr<Rules> OwnGame::MakeRules(Level level, Waiting waiting) const {
  return ProgramRules(*this, *level.setup, std::move(waiting));
}

std::unique_ptr<RefereeProgram> OwnGame::NewReferee(
    const v1::Setup& /*setup*/) const {
  return LineReferee(runner_, file_.referee, OpenArenaProtocol);
}

std::unique_ptr<RefereeProgram> OwnGame::TakeIdleReferee() const {
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) return nullptr;
  std::unique_ptr<RefereeProgram> referee = std::move(idle_.back());
  idle_.pop_back();
  return referee;
}

void OwnGame::KeepOrEnd(std::unique_ptr<RefereeProgram> referee) const {
  const std::lock_guard lock(mutex_);
  if (file_.reuse && std::ssize(idle_) < 2L * CountCores())
    idle_.push_back(std::move(referee));
}

BotCommand OwnGame::CommandOf(const GameFile::Bot& bot) const {
  // ReadGameFile has checked it.
  return SplitBotCommand(*this, bot.command).value();
}

absl::Status AtMessage(size_t number, const absl::Status& error) {
  return WithContext(absl::StrCat("at the referee's message ", number), error);
}

}  // namespace botarena
