// The option `generator`, which every game that can hide its level lists.
#pragma once

#include "sdk/games/options.h"
#include "sdk/games/support/random.h"

namespace botarena {

inline constexpr char kGeneratorOption[] = "generator";
inline constexpr char kSecureGenerator[] = "secure";

inline OptionSpec GeneratorOption() {
  return {.name = kGeneratorOption,
          .help =
              "how a seed becomes a level; ranked matches that hide theirs use "
              "secure, which no bot can predict",
          .default_value = "classic",
          .choices = {"classic", kSecureGenerator},
          .omit_default = true};
}

inline Generator GeneratorOf(const Options& options) {
  return options.Choice(kGeneratorOption) == kSecureGenerator
             ? Generator::kSecure
             : Generator::kClassic;
}

}  // namespace botarena
