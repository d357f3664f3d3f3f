#include "server/engine/admission.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::server {
namespace {

absl::Status ChooseLevel(const v1::Practice& practice, AdmittedJoin& admitted) {
  v1::Setup& setup = admitted.setup;
  const std::vector<OptionSpec>& specs = admitted.ladder->game->facts().options;
  for (const auto& [name, value] : practice.options()) {
    ARENA_RETURN_IF_ERROR(Options::Resolve(specs, {{name, value}}).status());
    for (const OptionSpec& spec : specs) {
      if (absl::EqualsIgnoreCase(spec.name, absl::StripAsciiWhitespace(name))) {
        (*setup.mutable_options())[spec.name] = value;
      }
    }
  }
  const bool keeps_level =
      admitted.level && practice.level_case() == v1::Practice::LEVEL_NOT_SET;
  if (practice.has_seed()) {
    setup.set_seed(practice.seed());
  } else if (practice.has_level_file()) {
    ARENA_RETURN_IF_ERROR(
        WithContext("the level", SetLevelFile(admitted.ladder->game->facts(),
                                              practice.level_file(), setup)));
  } else if (keeps_level) {
    v1::Setup fixed = *admitted.level->setup;
    *fixed.mutable_options() = setup.options();
    setup = std::move(fixed);
  }
  admitted.level.reset();
  // Even a generated level is tried once, since options may not go together.
  ARENA_ASSIGN_OR_RETURN(const Level level,
                         WithContext("the level", admitted.LevelAfter(0)));
  if (keeps_level || setup.has_level_file()) admitted.level = level;
  return absl::OkStatus();
}

absl::Status ChooseOpponents(const v1::Practice& practice,
                             AdmittedJoin& admitted) {
  const Game& game = *admitted.ladder->game;
  const int others = admitted.ladder->seats() - 1;
  if (practice.opponents_size() > others ||
      (!practice.room().empty() && practice.opponents_size() == others)) {
    return Invalid(game.facts().name, " has ", Counted(others + 1, "seat"),
                   ", too few for those opponents or guests");
  }
  for (const std::string& name : practice.opponents()) {
    const BuiltinBot*& opponent = admitted.opponents.emplace_back();
    if (absl::EqualsIgnoreCase(name, "self")) continue;
    ARENA_ASSIGN_OR_RETURN(opponent, FindBuiltinBot(game, name));
  }
  if (practice.room().empty()) {
    if (practice.opponents_size() == others || admitted.ladder->HasFiller())
      return absl::OkStatus();
    return Invalid(game.facts().name,
                   " has no bot of its own; practise in a room, or "
                   "with the opponent self in each other seat");
  }
  admitted.room = absl::AsciiStrToLower(practice.room());
  return CheckName("room", practice.room());
}

absl::Status ArrangePractice(const v1::Practice& practice,
                             AdmittedJoin& admitted) {
  admitted.ranked = false;
  admitted.recorded = !practice.unrecorded();
  admitted.with_par &= practice.with_par();
  if (admitted.with_par && !admitted.recorded) {
    return Invalid("an unrecorded match cannot have a par");
  }
  if (practice.has_clock()) {
    ARENA_RETURN_IF_ERROR(CheckClock(practice.clock()));
    admitted.clock = practice.clock();
  }
  ARENA_RETURN_IF_ERROR(ChooseOpponents(practice, admitted));
  return ChooseLevel(practice, admitted);
}

absl::StatusOr<AdmittedJoin> DefaultsFor(const Config& config,
                                         int64_t account_id,
                                         const v1::Join& join) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config.ladders->Find(join.ladder()));
  if (join.matches() < -1) return Invalid("matches must be at least -1");
  if (join.parallel() < 0 || join.parallel() > kMostParallel) {
    return Invalid("a stream plays from 1 to ", kMostParallel,
                   " matches at once");
  }
  AdmittedJoin admitted = {.ladder = ladder,
                           .entrant = {account_id, join.bot(), join.version()},
                           .parallel = std::max(join.parallel(), 1),
                           .has_handshake = !join.without_handshake(),
                           .with_par = ladder->HasPar(),
                           .clock = ladder->clock,
                           .setup = ladder->setup,
                           .draw_seed = config.draw_seed,
                           .level = ladder->fixed_level};
  if (join.matches() >= 0) admitted.matches = std::max(join.matches(), 1);
  return admitted;
}

}  // namespace

absl::StatusOr<Level> AdmittedJoin::LevelAfter(int64_t matches_before) const {
  if (level) return *level;
  v1::Setup next = setup;
  if (setup.has_seed()) {
    // Unsigned, so that the largest seed is followed by the smallest.
    next.set_seed(static_cast<int64_t>(static_cast<uint64_t>(setup.seed()) +
                                       matches_before));
  } else if (!setup.has_level_file()) {
    if (ranked) return LoadRankedLevel(*ladder->game, setup, draw_seed());
    next.set_seed(draw_seed());
  }
  return LoadLevel(*ladder->game, std::move(next));
}

absl::StatusOr<AdmittedJoin> AdmitPractice(const Config& config,
                                           int64_t account_id,
                                           const v1::Join& join) {
  ARENA_ASSIGN_OR_RETURN(AdmittedJoin admitted,
                         DefaultsFor(config, account_id, join));
  ARENA_RETURN_IF_ERROR(ArrangePractice(join.practice(), admitted));
  return admitted;
}

absl::StatusOr<AdmittedJoin> Admission::Admit(const Caller& caller,
                                              const v1::Join& join) {
  ARENA_ASSIGN_OR_RETURN(const int64_t account_id,
                         Authenticate(store_, caller.token));
  ARENA_RETURN_IF_ERROR(joins_.Take(account_id, SteadyNow()));
  ARENA_ASSIGN_OR_RETURN(AdmittedJoin admitted,
                         DefaultsFor(config_, account_id, join));
  const Ladder* ladder = admitted.ladder;
  admitted.entrant.by_owner = config_.IsOwnerKey(caller.key);

  if (join.has_practice()) {
    ARENA_RETURN_IF_ERROR(CheckEntrant(store_, admitted.entrant));
    ARENA_RETURN_IF_ERROR(ArrangePractice(join.practice(), admitted));
  } else {
    ARENA_RETURN_IF_ERROR(
        CheckMayEnter(store_, *ladder, account_id, v1::ENTRY_CONNECTED));
    ARENA_RETURN_IF_ERROR(store_.WriteAndWait([&](Sql& sql) {
      return Enrol(sql, ladder->name,
                   config_.LimitsFor(admitted.entrant.by_owner),
                   admitted.entrant);
    }));
  }
  return admitted;
}

}  // namespace botarena::server
