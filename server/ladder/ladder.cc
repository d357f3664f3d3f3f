#include "server/ladder/ladder.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "sdk/base/clock.h"
#include "sdk/base/digest.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/support/calendar.h"

namespace botarena::server {

namespace {

// Of an own game's seats, options and level.
std::string HashOfOwnSetup(const v1::Setup& setup) {
  constexpr size_t kDigits = 16;
  const OptionValues sorted(setup.options().begin(), setup.options().end());
  return Sha256(
             absl::StrCat(
                 setup.seats(), " ", setup.has_seed(), " ", setup.seed(), " ",
                 Sha256(absl::StrJoin(sorted, "\n", absl::PairFormatter("="))),
                 setup.referee_level()))
      .substr(0, kDigits);
}

}  // namespace

absl::StatusOr<DefinitionParts> SplitDefinition(absl::string_view definition) {
  const std::pair<std::string, std::string> game_and_rest =
      absl::StrSplit(definition, absl::MaxSplits(' ', 1));
  OptionValues values;
  for (const auto word : absl::StrSplit(game_and_rest.second, ' ')) {
    values.insert(std::pair<std::string, std::string>(
        absl::StrSplit(word, absl::MaxSplits('=', 1))));
  }
  DefinitionParts parts;
  // Its times are in milliseconds.
  ARENA_ASSIGN_OR_RETURN(
      parts.clock,
      ParseClock(absl::StrReplaceAll(values["clock"], {{",", "ms,"}}) + "ms"));
  int rules_version = 0;
  if (!absl::SimpleAtoi(values["rules"], &rules_version)) {
    return absl::DataLossError("a round's definition is damaged");
  }
  for (const char* key : {"", "rules", "clock", "level"}) values.erase(key);
  parts.setup.set_game(game_and_rest.first);
  parts.setup.set_rules_version(rules_version);
  *parts.setup.mutable_options() = {values.begin(), values.end()};
  return parts;
}

absl::StatusOr<Ladder> Ladder::Make(std::string name, const Game& game,
                                    const OptionValues& options) {
  ARENA_RETURN_IF_ERROR(CheckName("ladder", name));
  Ladder ladder = {.name = std::move(name), .game = &game};
  ladder.terms->Set({.admits = {v1::ENTRY_CONNECTED, v1::ENTRY_UPLOAD}});
  const GameFacts& facts = ladder.game->facts();
  ARENA_ASSIGN_OR_RETURN(const Options resolved,
                         Options::Resolve(facts.options, options));
  ladder.setup.set_game(facts.name);
  ladder.setup.set_game_version(facts.version);
  ladder.setup.mutable_options()->insert(resolved.values().begin(),
                                         resolved.values().end());
  ARENA_ASSIGN_OR_RETURN(ladder.clock, ParseClock(facts.clock));
  return ladder;
}

std::optional<int64_t> Ladder::DeadlineFor(
    std::optional<int64_t> account_id) const {
  std::optional<int64_t> deadline =
      terms->Read([](const LadderTerms& now) { return now.closes; });
  return state->Read([&](const RoundState& now) {
    for (const auto& [id, until] : now.extensions) {
      if (deadline && account_id.value_or(id) == id)
        deadline = std::max(*deadline, until);
    }
    return now.closed && deadline.value_or(*now.closed) >= *now.closed
               ? now.closed
               : deadline;
  });
}

bool Ladder::IsClosed(std::optional<int64_t> account_id) const {
  const std::optional<int64_t> deadline = DeadlineFor(account_id);
  return retired ||
         (deadline &&
          (UnixMillis() >= *deadline ||
           state->Read([](const RoundState& now) { return now.closed; })));
}

bool Ladder::IsSuperseded() const {
  return terms->Read([](const LadderTerms& now) { return now.is_superseded; });
}

bool Ladder::Admits(v1::Entry entry) const {
  return terms->Read([entry](const LadderTerms& now) {
    return std::ranges::count(now.admits, entry) > 0;
  });
}

absl::Status Ladder::CheckAdmits(v1::Entry entry,
                                 std::optional<int64_t> account_id) const {
  if (IsClosed(account_id)) {
    return absl::FailedPreconditionError(
        absl::StrCat("the ladder ", name, " has closed"));
  }
  if (Admits(entry)) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "the ladder ", name, " does not admit ",
      entry == v1::ENTRY_MOVES    ? "move files"
      : entry == v1::ENTRY_UPLOAD ? "uploads"
                                  : "connected bots",
      entry == v1::ENTRY_MOVES && !fixed_level ? ", as it has no fixed level"
                                               : ""));
}

v1::Scale Ladder::scale() const {
  if (seats() > 1) return v1::SCALE_ELO;
  if (fixed_level) return v1::SCALE_BEST_SCORE;
  return HasPar() ? v1::SCALE_PERCENT_OF_PAR : v1::SCALE_MEAN_SCORE;
}

std::string Ladder::Definition() const {
  OptionValues sorted(setup.options().begin(), setup.options().end());
  if (kept_game) {
    sorted = {{"better", game->facts().higher_is_better ? "higher" : "lower"},
              {"scale", v1::Scale_Name(scale())},
              {"setup", HashOfOwnSetup(OwnSetup())}};
  }
  return absl::StrCat(setup.game(), " rules=", game->facts().rules_version, " ",
                      absl::StrJoin(sorted, " ", absl::PairFormatter("=")),
                      " clock=", clock.ready_ms(), ",", clock.first_frame_ms(),
                      ",", clock.frame_ms(), ",", clock.bank_ms(),
                      fixed_level ? " level=" + LevelKey(*fixed_level) : "");
}

absl::Status Ladder::SetDefinition(absl::string_view definition) {
  ARENA_ASSIGN_OR_RETURN(const DefinitionParts parts,
                         SplitDefinition(definition));
  clock = parts.clock;
  if (kept_game) return absl::OkStatus();
  setup = parts.setup;
  ARENA_ASSIGN_OR_RETURN(game, FindRules(setup.game(), setup.rules_version()));
  return absl::OkStatus();
}

v1::Ladder Ladder::Describe(int64_t account_id) const {
  v1::Ladder described;
  described.set_name(name);
  described.set_game(setup.game());
  *described.mutable_options() = setup.options();
  *described.mutable_clock() = clock;
  const RoundState now = state->Get();
  described.set_round(now.round);
  const LadderTerms rules = terms->Get();
  for (const v1::Entry entry : rules.admits) described.add_admits(entry);
  described.set_by_invitation(!rules.accounts.empty());
  described.set_challenges(rules.challenges && Admits(v1::ENTRY_UPLOAD));
  described.set_fixed_level(fixed_level.has_value());
  if (const auto time = DeadlineFor(account_id)) {
    *described.mutable_closes() = ToTimestamp(*time);
  }
  if (now.closing_round) {
    *described.mutable_closing_round() = *now.closing_round;
  }
  described.set_closed(IsClosed(account_id));
  if (const auto last = DeadlineFor({});
      last && last > rules.closes && !IsClosed())
    *described.mutable_extended_until() = ToTimestamp(*last);
  described.set_stuck(now.stuck);
  described.mutable_languages()->Add(now.languages.begin(),
                                     now.languages.end());
  described.set_retired(retired);
  described.set_seats(seats());
  described.set_scale(scale());
  if (kept_game) *described.mutable_own_game() = InfoOf(game->facts());
  return described;
}

absl::StatusOr<std::vector<Ladder>> DefaultLadders() {
  std::vector<Ladder> ladders;
  for (const Game* game : AllGames()) {
    for (const DefaultLadder& preset : game->facts().ladders) {
      ARENA_ASSIGN_OR_RETURN(ladders.emplace_back(),
                             Ladder::Make(preset.name, *game, preset.options));
    }
  }
  return ladders;
}

std::string LevelKey(const Level& level) {
  const GameFacts& facts = level.game->facts();
  return absl::StrCat(
      facts.name, "-",
      level.start ? absl::StrCat(absl::Hex(HashOf(*level.start)))
                  : HashOfOwnSetup(*level.setup),
      facts.rules_version > 1 ? absl::StrCat("-v", facts.rules_version) : "");
}

absl::Status SealedError() {
  return absl::PermissionDeniedError(
      "until its ladder closes, moves on this level are shown to their owner "
      "alone, and its best play to nobody");
}

}  // namespace botarena::server
