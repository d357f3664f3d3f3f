// A game's options: what it accepts, and the values chosen for a match.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace botarena {

// An option is one of `choices` or, with no choices, a whole number from `min`
// to `max`.
struct OptionSpec {
  std::string name;
  std::string help;
  std::string default_value;
  std::vector<std::string> choices;
  int min = 0;
  int max = 0;
  // Leaves the default out of setups and results. Set it on an option that is
  // added to a released game: a ladder whose options change begins a new round.
  bool omit_default = false;

  // "all|board" or "1..9".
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

  // Without the defaults that are omitted.
  const OptionValues& values() const { return values_; }

 private:
  OptionValues values_;
  OptionValues omitted_;
};

}  // namespace botarena
