// A game's options: what it accepts, and the values chosen for a match.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sdk/base/random.h"

namespace botarena {

// An option is one of `choices` or, with no choices, a value of its `kind`. A
// number is from `min` to `max`.
struct OptionSpec {
  enum class Kind { kWhole, kReal, kText };
  // Beyond this a double no longer holds every whole number.
  static constexpr double kLargest = 0x1p53;

  std::string name;
  std::string help;
  std::string default_value;
  std::vector<std::string> choices;
  double min = 0;
  double max = 0;
  // Leaves the default out of setups and results. Set it on an option that is
  // added to a released game: a ladder whose options change begins a new round.
  bool omit_default = false;
  Kind kind = Kind::kWhole;

  // "all|board", "1..9" or "TEXT".
  std::string DescribeValues() const;
};

using OptionValues = std::map<std::string, std::string>;

// A valid value for every option of one game.
class Options {
 public:
  // Checks `given` against `specs`, ignoring letter case and outer spaces, and
  // fills in the defaults.
  static absl::StatusOr<Options> Resolve(const std::vector<OptionSpec>& specs,
                                         const OptionValues& given);

  // `name` must be one of the specs' names.
  const std::string& Choice(const std::string& name) const;
  int Number(const std::string& name) const;

  // The values, except the defaults of options with `omit_default`.
  const OptionValues& values() const { return values_; }

 private:
  OptionValues values_;
  OptionValues omitted_;
};

// "a=1 b=2".
std::string DescribeOptions(const OptionValues& options);

// The option `generator`, which every game that can hide its level lists.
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
