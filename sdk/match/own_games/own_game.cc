#include "sdk/match/own_games/own_game.h"

#include <utility>

#include "absl/strings/str_replace.h"
#include "sdk/base/cores.h"
#include "sdk/base/status.h"
#include "sdk/match/own_games/arena_protocol.h"
#include "sdk/match/own_games/brutaltester_protocol.h"
#include "sdk/match/own_games/codingame_protocol.h"
#include "sdk/match/own_games/program_rules.h"
#include "sdk/match/own_games/scorer.h"

namespace botarena {
namespace {

// No clock runs for a game's own bots, but one that hangs must not stop a
// match.
constexpr Duration kLongestThought = std::chrono::seconds(10);

GameFacts WithVersion(GameFacts facts, const std::string& version) {
  facts.version = version;
  return facts;
}

// Puts the match's options for "{NAME}", and `values` too.
std::vector<std::string> FillIn(std::vector<std::string> words,
                                const v1::Setup& setup,
                                OptionValues values = {}) {
  for (const auto& [name, value] : setup.options())
    values.emplace("{" + name + "}", value);
  for (std::string& word : words) absl::StrReplaceAll(values, &word);
  return words;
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
  if (!file_.generator.empty()) commands.push_back(file_.generator);
  for (const GameFile::Bot& bot : file_.bots)
    commands.push_back(CommandOf(bot).words);
  return commands;
}

void OwnGame::RunWith(FolderRunner runner, LevelSet levels,
                      std::stop_token stop) {
  levels_ = std::move(levels);
  runner_ = std::move(runner);
  stop_ = std::move(stop);
}

std::unique_ptr<Rules> OwnGame::MakeRules(Level level, Waiting waiting) const {
  return ProgramRules(*this, *level.setup, std::move(waiting));
}

absl::Status OwnGame::AddLevel(v1::Setup& setup, const Patience& patience,
                               std::string& log) const {
  if (setup.has_referee_level()) return absl::OkStatus();
  if (!levels_.empty()) setup.set_referee_level(levels_.At(setup.seed()));
  if (file_.generator.empty()) return absl::OkStatus();
  // A negative seed would look like a flag.
  const OptionValues seed = {
      {"{seed}", absl::StrCat(static_cast<uint64_t>(setup.seed()))}};
  ARENA_ASSIGN_OR_RETURN(
      ProgramOutput output,
      RunToEnd("the generator", runner_, FillIn(file_.generator, setup, seed),
               "", patience));
  if (!output.exit.succeeded() || output.text.empty()) {
    log = std::move(output.log);
    return absl::AbortedError(
        absl::StrCat("the generator ", output.exit.Describe(),
                     output.text.empty() ? ", and printed no level" : ""));
  }
  setup.set_referee_level(std::move(output.text));
  return absl::OkStatus();
}

std::unique_ptr<RefereeProgram> OwnGame::NewReferee(
    const v1::Setup& setup) const {
  const std::vector<std::string> command = FillIn(file_.referee, setup);
  switch (file_.protocol) {
    case GameFile::Protocol::kCodinGame:
      return LineReferee(
          runner_, command,
          std::bind_front(OpenCodinGameProtocol, std::cref(file_)));
    case GameFile::Protocol::kBrutaltester:
      return LineReferee(
          runner_, command,
          std::bind_front(OpenBrutaltesterProtocol, std::cref(file_)));
    case GameFile::Protocol::kScorer:
      return ScorerReferee(runner_, command, has_scored_);
    case GameFile::Protocol::kArena:
      break;
  }
  return LineReferee(runner_, command, OpenArenaProtocol);
}

std::unique_ptr<RefereeProgram> OwnGame::TakeIdleReferee(
    const v1::Setup& setup) const {
  if (!file_.reuse) return nullptr;
  const std::vector<std::string> command = FillIn(file_.referee, setup);
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(idle_, command, &IdleReferee::command);
  if (found == idle_.end()) return nullptr;
  std::unique_ptr<RefereeProgram> referee = std::move(found->program);
  idle_.erase(found);
  return referee;
}

void OwnGame::KeepOrEnd(std::unique_ptr<RefereeProgram> referee,
                        const v1::Setup& setup) const {
  if (!file_.reuse) return;
  // It is ended once the lock has been released.
  std::unique_ptr<RefereeProgram> oldest;
  const std::lock_guard lock(mutex_);
  idle_.push_front({FillIn(file_.referee, setup), std::move(referee)});
  if (std::ssize(idle_) <= 2L * CountCores()) return;
  oldest = std::move(idle_.back().program);
  idle_.pop_back();
}

BotCommand OwnGame::CommandOf(const GameFile::Bot& bot) const {
  // ReadGameFile has checked it.
  return SplitBotCommand(*this, bot.command).value();
}

absl::Status AtMessage(size_t number, const absl::Status& error) {
  return WithContext(absl::StrCat("at the referee's message ", number), error);
}

}  // namespace botarena
