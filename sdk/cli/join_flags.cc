#include "sdk/cli/join_flags.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "sdk/base/clock.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

absl::StatusOr<v1::Practice> ToPractice(const JoinFlags& flags,
                                        const v1::Ladder& ladder) {
  ARENA_ASSIGN_OR_RETURN(const v1::Setup setup, flags.level.ToSetup());
  // Only the server knows an own game's options.
  if (!ladder.has_own_game()) {
    ARENA_ASSIGN_OR_RETURN(const Game* game, FindGame(ladder.game()));
    ARENA_RETURN_IF_ERROR(ResolveOptions(*game, setup).status());
  }
  v1::Practice practice;
  *practice.mutable_options() = setup.options();
  if (setup.has_seed()) practice.set_seed(setup.seed());
  if (setup.has_level_file()) practice.set_level_file(setup.level_file());
  if (!flags.clock.empty()) {
    ARENA_ASSIGN_OR_RETURN(*practice.mutable_clock(), ParseClock(flags.clock));
  }
  for (const std::string& name : flags.opponents) practice.add_opponents(name);
  practice.set_room(flags.room);
  practice.set_with_par(flags.with_par);
  practice.set_unrecorded(flags.unrecorded);
  return practice;
}

// Loads the level file here, since an error from the server could not name it.
absl::Status CheckLevelFile(const LevelFlags& level, const v1::Ladder& ladder,
                            const v1::Practice& practice) {
  if (!practice.has_level_file() || ladder.has_own_game())
    return absl::OkStatus();
  v1::Setup setup;
  setup.set_game(ladder.game());
  *setup.mutable_options() = ladder.options();
  for (const auto& [name, value] : practice.options()) {
    (*setup.mutable_options())[absl::AsciiStrToLower(name)] = value;
  }
  setup.set_level_file(practice.level_file());
  return WithContext(level.file, LoadLevel(setup).status());
}

}  // namespace

void DeclareServer(Flags& flags, std::string& server) {
  flags.Text(
      "--server", "HOST:PORT", server,
      absl::StrCat("Or tls://HOST:PORT ($ARENA_SERVER, the last login, or ",
                   kDefaultServer, ")"));
}

absl::StatusOr<v1::Ladder> FindLadder(const Client& client,
                                      const std::string& name) {
  v1::ListLaddersRequest all;
  all.set_with_retired(true);
  ARENA_ASSIGN_OR_RETURN(const v1::LadderList list, client.ListLadders(all));
  std::vector<std::string> names;
  for (const v1::Ladder& ladder : list.ladders()) {
    if (absl::EqualsIgnoreCase(ladder.name(), name)) return ladder;
    names.push_back(ladder.name());
  }
  return absl::NotFoundError(UnknownName("ladder", name, names).message());
}

void JoinFlags::Declare(Flags& flags) {
  flags.Text("--bot-version", "V", version,
             "Results are kept by version (a hash of the program)");
  flags.Count("--matches", matches, 0, Flags::kNoLimit,
              "How many to play; 0 for no end (1)");
  flags.Count("--parallel", parallel, 1, 1024, "How many at once (1)");
  flags.Switch("--practice", practice,
               "Play unranked. The flags below need this");
  level.Declare(flags);
  DeclareClock(flags, clock);
  flags.List("--opponent", "BOT", opponents,
             "For another seat: builtin:NAME or self");
  flags.Text("--room", "NAME", room, "Wait for friends who name the same room");
  flags.Switch("--par", with_par, "Have par computed");
  flags.Switch("--unrecorded", unrecorded, "Have nothing stored");
}

absl::StatusOr<v1::Join> JoinFlags::ToJoin(const v1::Ladder& ladder) const {
  v1::Join join;
  join.set_ladder(ladder.name());
  join.set_bot(Printable(name));
  join.set_version(Printable(version));
  join.set_matches(matches == 0 ? -1 : matches);
  join.set_parallel(parallel);
  ARENA_ASSIGN_OR_RETURN(const v1::Practice chosen, ToPractice(*this, ladder));
  if (practice) {
    ARENA_RETURN_IF_ERROR(CheckLevelFile(level, ladder, chosen));
    *join.mutable_practice() = chosen;
  } else if (chosen.ByteSizeLong() > 0) {
    return Invalid(
        "in ranked play the ladder chooses the level, the options, "
        "the clock and the company; add --practice");
  }
  return join;
}

}  // namespace botarena
