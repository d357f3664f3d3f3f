#include "sdk/cli/level_flags.h"

#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {

void LevelFlags::Declare(Flags& flags) {
  flags.Text("--level", "FILE", file, "A level file");
  flags.Seed("--seed", seed, "Generate the level from this seed");
  DeclareSettings(flags);
}

void LevelFlags::DeclareSettings(Flags& flags) {
  flags.Repeated("--set", "KEY=VALUE", settings,
                 "Set a game's option; see `arena games`");
}

absl::StatusOr<v1::Setup> LevelFlags::ToSetup() const {
  if (seed && !file.empty()) return Invalid("give --level or --seed, not both");
  v1::Setup setup;
  for (const std::string& setting : settings) {
    const size_t equals = setting.find('=');
    if (equals == std::string::npos) {
      return Invalid("--set takes KEY=VALUE, not ", Quoted(setting));
    }
    (*setup.mutable_options())[setting.substr(0, equals)] =
        setting.substr(equals + 1);
  }
  if (seed) setup.set_seed(*seed);
  if (!file.empty()) {
    ARENA_ASSIGN_OR_RETURN(*setup.mutable_level_file(),
                           ReadInput(file, kMaxFileBytes));
  }
  return setup;
}

absl::StatusOr<Level> LevelFlags::Load(const Game& game, int seats) const {
  LevelFlags chosen = *this;
  if (game.facts().is_own() && !file.empty()) chosen.seed.reset();
  ARENA_ASSIGN_OR_RETURN(v1::Setup setup, chosen.ToSetup());
  const OptionValues options =
      variant.OptionsWith({setup.options().begin(), setup.options().end()});
  *setup.mutable_options() = {options.begin(), options.end()};
  ARENA_RETURN_IF_ERROR(ResolveOptions(game, setup).status());
  setup.set_seats(seats);
  if (file.empty()) {
    if (!seed) return Invalid("give a level: --level FILE or --seed N");
    return LoadLevel(game, setup);
  }
  ARENA_RETURN_IF_ERROR(WithContext(
      file,
      SetLevelFile(game.facts(), std::string(setup.level_file()), setup)));
  if (seed) setup.set_seed(*seed);
  return WithContext(file, LoadLevel(game, setup));
}

void DeclareClock(Flags& flags, std::string& spec) {
  flags.Text("--clock", "SPEC", spec,
             "READY,FIRST,FRAME,BANK, such as 10s,1s,50ms,1s, or off");
}

}  // namespace botarena
