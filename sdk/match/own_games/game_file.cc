#include "sdk/match/own_games/game_file.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/base/toml/section.h"
#include "sdk/games/text_game.h"
#include "sdk/match/child_bot.h"
#include "sdk/process/archive/file_tree.h"
#include "sdk/process/shell_words.h"

namespace botarena {
namespace {

using Protocol = GameFile::Protocol;

constexpr int kGameFileVersion = 1;
constexpr char kDefaultClock[] = "10s,1s,100ms,1s";
// The referee announces each answer's time, which no bank lengthens.
constexpr char kCodinGameClock[] = "1s,1s,50ms,0";
constexpr size_t kMostOptionsOrBots = 100;

// Gives an error the line and the name of `key`.
absl::Status AtKey(const Section& section, const std::string& key,
                   const absl::Status& status) {
  return section.At(key.c_str(), WithContext(Printable(key), status));
}

// The nearest to a folder's name that CheckName takes.
std::string NameAfter(std::string folder_name) {
  std::ranges::replace_if(
      folder_name,
      [](char c) { return !absl::ascii_isalnum(c) && c != '.' && c != '_'; },
      '-');
  folder_name.erase(0, folder_name.find_first_not_of("-._"));
  return folder_name.empty() ? "game" : folder_name.substr(0, kLongestName);
}

absl::Status ReadSeats(Section& top, int usual, GameFacts& facts) {
  const toml::node* node = top.Any("seats");
  const toml::array* pair = node != nullptr ? node->as_array() : nullptr;
  const auto count = [](const toml::node* number) {
    const int64_t seats = number->value_exact<int64_t>().value_or(0);
    return seats >= 1 && seats <= kMostSeats ? static_cast<int>(seats) : 0;
  };
  if (pair != nullptr && pair->size() == 2) {
    facts.seats = count(pair->get(0));
    facts.most_seats = count(pair->get(1));
  } else {
    facts.seats = facts.most_seats = node != nullptr ? count(node) : usual;
  }
  if (facts.seats > 0 && facts.seats <= facts.most_seats)
    return absl::OkStatus();
  return top.At("seats",
                Invalid("seats must be a number from 1 to ", kMostSeats,
                        ", or the fewest and the most, such as [2, 4]"));
}

// Reads `key` as the option's default, whose type is the option's.
void ReadDefault(Section& section, const char* key, OptionSpec& spec) {
  spec.default_value = section.Scalar(key).value_or("");
  const toml::node* node = section.Any(key);
  if (node == nullptr) return;
  if (node->is_boolean()) spec.choices = {"true", "false"};
  if (node->is_string()) spec.kind = OptionSpec::Kind::kText;
  if (node->is_floating_point()) spec.kind = OptionSpec::Kind::kReal;
}

absl::StatusOr<OptionSpec> ReadOption(Section& options,
                                      const std::string& name) {
  constexpr double kLargest = OptionSpec::kLargest;
  ARENA_RETURN_IF_ERROR(
      options.At(name.c_str(), CheckName("game option", name)));
  OptionSpec spec = {.name = name, .min = -kLargest, .max = kLargest};
  if (!options.Any(name.c_str())->is_table()) {
    ReadDefault(options, name.c_str(), spec);
    ARENA_RETURN_IF_ERROR(options.error());
  } else {
    Section table = options.Table(name.c_str()).value();
    ReadDefault(table, "default", spec);
    spec.help = table.Text("help").value_or("");
    spec.min = table.Real("min", -kLargest, kLargest).value_or(spec.min);
    spec.max = table.Real("max", -kLargest, kLargest).value_or(spec.max);
    spec.choices = table.Texts("choices").value_or(spec.choices);
    if (const absl::Status read = table.Finish(); !read.ok()) {
      return Invalid(read.message(), " (in the option ", name, ")");
    }
    if (table.Any("default") == nullptr) {
      return AtKey(options, name, Invalid("an option needs a default"));
    }
  }
  const absl::StatusOr<Options> usual =
      Options::Resolve({spec}, {{name, spec.default_value}});
  ARENA_RETURN_IF_ERROR(
      options.At(name.c_str(), WithContext("a wrong default", usual.status())));
  spec.default_value = usual->Choice(name);
  return spec;
}

absl::StatusOr<GameFile::Bot> ReadBot(Section& bots, const std::string& name) {
  static const TextGame kAnyGame({.name = "the game", .version = "any"});
  ARENA_RETURN_IF_ERROR(bots.At(name.c_str(), CheckName("bot", name)));
  if (!bots.Any(name.c_str())->is_string()) {
    return AtKey(
        bots, name,
        Invalid("this is under [bots], where each key is a bot's command in "
                "quotes; the game's own keys go above the first table"));
  }
  const std::string command = bots.Text(name.c_str()).value_or("");
  ARENA_RETURN_IF_ERROR(bots.error());
  ARENA_RETURN_IF_ERROR(
      AtKey(bots, name, SplitBotCommand(kAnyGame, command).status()));
  return GameFile::Bot{name, command};
}

// Reads each entry of the table `key`, whose keys are the writer's own.
template <typename Entry>
absl::Status ReadEach(Section& top, const char* key,
                      absl::StatusOr<Entry> (*read)(Section&,
                                                    const std::string&),
                      std::vector<Entry>& entries) {
  std::optional<Section> table = top.Table(key);
  if (!table) return absl::OkStatus();
  const std::vector<std::string> names = table->Keys();
  if (names.size() > kMostOptionsOrBots) {
    return AtKey(top, key, Invalid("there may be up to ", kMostOptionsOrBots));
  }
  for (const std::string& name : names) {
    ARENA_ASSIGN_OR_RETURN(entries.emplace_back(), read(*table, name));
  }
  return table->Finish();
}

absl::Status ReadFacts(Section& top, const std::string& folder_name,
                       Protocol protocol, GameFacts& facts) {
  facts.name = top.Text("name").value_or(NameAfter(folder_name));
  ARENA_RETURN_IF_ERROR(AtKey(top, "name", CheckName("game", facts.name)));
  facts.summary = Printable(top.Text("summary").value_or(""));
  facts.higher_is_better = top.Bool("higher_is_better").value_or(true);
  facts.rules_version = static_cast<int>(
      top.Number("rules_version", 1, 1'000'000'000).value_or(1));
  facts.frames_per_second = top.Real("frames_per_second", 0.25, 1000)
                                .value_or(facts.frames_per_second);
  facts.clock = top.Text("clock").value_or(
      protocol == Protocol::kCodinGame ? kCodinGameClock : kDefaultClock);
  ARENA_RETURN_IF_ERROR(AtKey(top, "clock", ParseClock(facts.clock).status()));
  ARENA_RETURN_IF_ERROR(
      ReadSeats(top, protocol == Protocol::kScorer ? 1 : 2, facts));
  return ReadEach(top, "options", ReadOption, facts.options);
}

absl::Status ReadPath(Section& top, const char* key, std::string& path) {
  const absl::StatusOr<std::string> clean =
      CleanPath(top.Text(key).value_or(""));
  path = clean.value_or("");
  return AtKey(top, key, clean.status());
}

absl::Status ReadCommand(Section& top, const char* key,
                         std::vector<std::string>& words) {
  const auto split = child::SplitWords(top.Text(key).value_or(""));
  if (split.ok()) words = *split;
  return AtKey(top, key, split.status());
}

absl::Status ReadLevelSource(Section& top, GameFile& file) {
  ARENA_RETURN_IF_ERROR(ReadCommand(top, "generator", file.generator));
  ARENA_RETURN_IF_ERROR(ReadPath(top, "levels", file.levels));
  if (file.generator.empty()) return absl::OkStatus();
  if (!file.levels.empty()) {
    return AtKey(top, "levels",
                 Invalid("give this or generator, and not both"));
  }
  if (NamesValue(file.generator, "seed")) return absl::OkStatus();
  return AtKey(top, "generator", Invalid("the command must have {seed} in it"));
}

// Reads the keys that only one protocol has.
absl::Status ReadProtocolKeys(Section& top, GameFile& file) {
  file.seeded = top.Bool("seeded").value_or(false);
  file.hides_nothing = top.Bool("hides_nothing").value_or(false);
  file.criteria = top.Text("criteria").value_or("");
  for (const auto& [key, protocol, name] :
       {std::tuple("seeded", Protocol::kBrutaltester, "brutaltester"),
        {"hides_nothing", Protocol::kCodinGame, "codingame"},
        {"criteria", Protocol::kCodinGame, "codingame"}}) {
    if (top.Any(key) == nullptr || file.protocol == protocol) continue;
    return AtKey(top, key,
                 Invalid("this is only for protocol = \"", name, "\""));
  }
  return absl::OkStatus();
}

absl::Status CheckCommands(const Section& top, const GameFile& file) {
  if (file.referee.empty()) {
    return top.At("referee", Invalid("referee must give a command, such as "
                                     "referee = \"python3 referee.py\""));
  }
  const std::vector<OptionSpec>& options = file.facts.options;
  for (const OptionSpec& option : options) {
    // Whoever asks for a match sets its options.
    if (option.kind == OptionSpec::Kind::kText && option.choices.empty() &&
        (NamesValue(file.referee, option.name) ||
         NamesValue(file.generator, option.name))) {
      return top.At("options",
                    Invalid("the option ", option.name,
                            " goes into a command, so it needs choices"));
    }
  }
  if (NamesValue(file.referee, "league") &&
      std::ranges::count(options, "league", &OptionSpec::name) == 0) {
    return AtKey(top, "referee",
                 Invalid("{league} needs an option, such as options.league = "
                         "{ default = 4, min = 1, max = 4 }"));
  }
  if (file.protocol != Protocol::kScorer) return absl::OkStatus();
  if (file.facts.most_seats > 1) {
    return AtKey(top, "seats", Invalid("a scorer's game has one seat"));
  }
  if (NamesValue(file.referee, "output")) return absl::OkStatus();
  return AtKey(top, "referee",
               Invalid("a scorer's command names its files, as in "
                       "\"./score {input} {output}\""));
}

}  // namespace

absl::StatusOr<GameFile> ReadGameFile(const std::string& text,
                                      const std::string& folder_name) {
  ARENA_ASSIGN_OR_RETURN(const toml::table table, ParseToml(text));
  Section top(table);
  if (top.Number("version", 1, 1'000'000) > kGameFileVersion) {
    return AtKey(top, "version",
                 Invalid("this release reads only version ", kGameFileVersion,
                         "; use a newer Bot Arena"));
  }
  GameFile file;
  file.protocol = static_cast<Protocol>(
      top.Choice("protocol", {"arena", "codingame", "brutaltester", "scorer"})
          .value_or(0));
  ARENA_RETURN_IF_ERROR(top.error());
  ARENA_RETURN_IF_ERROR(ReadFacts(top, folder_name, file.protocol, file.facts));
  ARENA_RETURN_IF_ERROR(ReadCommand(top, "referee", file.referee));
  ARENA_RETURN_IF_ERROR(ReadProtocolKeys(top, file));
  ARENA_RETURN_IF_ERROR(ReadLevelSource(top, file));
  file.build = top.Text("build").value_or("");
  ARENA_RETURN_IF_ERROR(ReadPath(top, "rules", file.rules));
  ARENA_RETURN_IF_ERROR(ReadPath(top, "renderer", file.renderer));
  file.reuse = top.Bool("reuse").value_or(false);
  if (const auto step_ms = top.Number("step_ms", 1, 600'000)) {
    file.step_time = std::chrono::milliseconds(*step_ms);
  }
  ARENA_RETURN_IF_ERROR(ReadEach(top, "bots", ReadBot, file.bots));
  ARENA_RETURN_IF_ERROR(top.Finish());
  ARENA_RETURN_IF_ERROR(CheckCommands(top, file));
  return file;
}

bool NamesValue(const std::vector<std::string>& command,
                const std::string& name) {
  return std::ranges::any_of(command, [&name](const std::string& word) {
    return absl::StrContains(word, "{" + name + "}");
  });
}

}  // namespace botarena
