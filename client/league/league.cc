#include "client/league/league.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <algorithm>
#include <fstream>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "client/league/kept_program.h"
#include "sdk/base/files.h"
#include "sdk/base/json.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/process/shell_words.h"

namespace botarena::client {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LeagueTerms, game, rules_version, options,
                                   seats, clock, seeds, level, level_hash)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LeagueBot, id, name, typed, version, command,
                                   folder)

namespace {

namespace fs = std::filesystem;

constexpr int kFormat = 1;
constexpr char kIndexFile[] = "league.json";
constexpr char kResultsFile[] = "results.jsonl";
constexpr size_t kLargestIndex = 64 << 20;

// Runs `read` on the JSON in `text`.
absl::Status ReadJson(const std::string& text, const auto& read) {
  ARENA_RETURN_IF_ERROR(CheckJsonDepth(text));
  try {
    return read(nlohmann::json::parse(text));
  } catch (const nlohmann::json::exception& error) {
    return Invalid("it is damaged: ", Printable(error.what()));
  }
}

absl::Status ReadResult(const nlohmann::json& json, int seats,
                        LeagueResult& result) {
  result = {json.at("level"), json.at("bots"), json.at("gauntlet"),
            json.at("record")};
  ARENA_RETURN_IF_ERROR(ParseJsonObject(json.at("match").dump(),
                                        UnknownFields::kIgnore, result.match));
  if (std::ssize(result.bots) == seats && result.match.seats_size() == seats &&
      result.level >= 0)
    return absl::OkStatus();
  return Invalid("it is no result of this league");
}

}  // namespace

absl::StatusOr<League> League::Open(const fs::path& folder, bool to_change) {
  League league;
  std::error_code error;
  league.folder_ = fs::absolute(folder, error).lexically_normal();
  const fs::path results = folder / kResultsFile;
  if (to_change) {
    create_directories(folder, error);
    league.results_file_ = child::Descriptor(
        open(results.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
    if (!league.results_file_.is_open())
      return Invalid("cannot write ", Printable(results.native()), ": ",
                     DescribeErrno(errno));
    if (flock(league.results_file_.get(), LOCK_EX | LOCK_NB) != 0)
      return absl::FailedPreconditionError(
          "another `arena league` is playing in that folder; --no-play shows "
          "its standings");
  }
  if (exists(folder / kIndexFile, error))
    ARENA_RETURN_IF_ERROR(
        WithContext((folder / kIndexFile).native(), league.ReadIndex()));
  ARENA_RETURN_IF_ERROR(WithContext(results.native(), league.ReadResults()));
  return league;
}

absl::Status League::ReadIndex() {
  ARENA_ASSIGN_OR_RETURN(const std::string text,
                         ReadInput(folder_ / kIndexFile, kLargestIndex));
  return ReadJson(text, [this](const nlohmann::json& json) {
    if (json.at("format") != kFormat)
      return Invalid("it is of a later release's format");
    terms_ = json.at("terms");
    bots_ = json.at("bots");
    last_id_ = json.at("last_id");
    return absl::OkStatus();
  });
}

absl::Status League::ReadResults() {
  std::ifstream file(folder_ / kResultsFile, std::ios::binary);
  off_t whole_bytes = 0;
  std::string line;
  for (int number = 1; std::getline(file, line); ++number) {
    // A killed process did not finish this line. One that is whole has only
    // lost its ending to an editor.
    if (file.eof() && !nlohmann::json::accept(line) &&
        !absl::StrContains(line, '\r')) {
      const bool is_mended = !results_file_.is_open() ||
                             ftruncate(results_file_.get(), whole_bytes) == 0;
      return is_mended ? absl::OkStatus() : child::SystemError("mend it");
    }
    whole_bytes += std::ssize(line) + 1;
    for (const absl::string_view part :
         absl::StrSplit(line, '\r', absl::SkipWhitespace())) {
      ARENA_RETURN_IF_ERROR(WithContext(
          absl::StrCat("line ", number),
          ReadJson(std::string(part), [this](const nlohmann::json& json) {
            return ReadResult(json, terms_.seats, results_.emplace_back());
          })));
    }
    if (file.eof() && results_file_.is_open() &&
        write(results_file_.get(), "\n", 1) != 1)
      return child::SystemError("mend it");
  }
  return absl::OkStatus();
}

absl::Status League::WriteIndex() const {
  const nlohmann::json json = {{"format", kFormat},
                               {"terms", terms_},
                               {"bots", bots_},
                               {"last_id", last_id_}};
  return WriteFile(
      folder_ / kIndexFile,
      json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) +
          "\n");
}

absl::StatusOr<LeagueBot> League::Find(const std::string& name) const {
  std::vector<std::string> names;
  for (const LeagueBot& bot : bots_) {
    if (absl::EqualsIgnoreCase(bot.name, name)) return bot;
    names.push_back(bot.name);
  }
  return UnknownName("bot", name, names);
}

absl::StatusOr<std::vector<std::string>> League::Add(
    LeagueBot bot, const std::string& protocol,
    const std::vector<std::string>& words) {
  if (bots_.size() == kMostBots)
    return Invalid("a league has at most ", kMostBots, " bots; see --remove");
  bot.id = ++last_id_;
  bot.command = bot.typed;
  KeptProgram kept;
  if (!words.empty()) {
    const fs::path place =
        fs::path("bots") / absl::StrCat(bot.id, "-", bot.name);
    ARENA_ASSIGN_OR_RETURN(kept, KeepProgram(words, folder_ / place, folder_));
    bot.command = absl::StrCat(protocol, ":", child::JoinWords(kept.words));
    bot.folder = (place / kept.folder).lexically_normal();
  }
  bots_.push_back(std::move(bot));
  ARENA_RETURN_IF_ERROR(WriteIndex());
  return kept.files;
}

absl::Status League::Remove(int id) {
  std::erase_if(bots_, [id](const LeagueBot& bot) { return bot.id == id; });
  return WriteIndex();
}

absl::Status League::Append(LeagueResult result) {
  const std::string line = ToJsonText(Json{{"level", result.level},
                                           {"bots", result.bots},
                                           {"gauntlet", result.gauntlet},
                                           {"record", result.record},
                                           {"match", ToJson(result.match)}}) +
                           "\n";
  if (write(results_file_.get(), line.data(), line.size()) != std::ssize(line))
    return child::SystemError("store a result");
  results_.push_back(std::move(result));
  return absl::OkStatus();
}

}  // namespace botarena::client
