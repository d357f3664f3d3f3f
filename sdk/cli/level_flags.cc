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
  flags.Settings("--set", settings, "Set a game's option; see `arena games`");
}

absl::StatusOr<v1::Setup> LevelFlags::ToSetup(const std::string& game) const {
  if (seed && !file.empty()) return Invalid("give --level or --seed, not both");
  v1::Setup setup;
  setup.set_game(game);
  for (const std::string& setting : settings) {
    const size_t equals = setting.find('=');
    if (equals == std::string::npos) {
      return Invalid("--set takes KEY=VALUE, not ", Quoted(setting));
    }
    (*setup.mutable_options())[setting.substr(0, equals)] =
        setting.substr(equals + 1);
  }
  ARENA_RETURN_IF_ERROR(ResolveOptions(setup).status());
  if (seed) setup.set_seed(*seed);
  if (!file.empty()) {
    ARENA_ASSIGN_OR_RETURN(*setup.mutable_level_file(),
                           ReadInput(file, kMaxFileBytes));
  }
  return setup;
}

absl::StatusOr<Level> LevelFlags::Load(const std::string& game) const {
  ARENA_ASSIGN_OR_RETURN(const v1::Setup setup, ToSetup(game));
  if (seed) return LoadLevel(setup);
  if (file.empty()) return Invalid("give a level: --level FILE or --seed N");
  return WithContext(file, LoadLevel(setup));
}

void DeclareClock(Flags& flags, std::string& spec) {
  flags.Text("--clock", "SPEC", spec,
             "READY,FIRST,FRAME,BANK, such as 10s,1s,50ms,1s, or off");
}

}  // namespace botarena
