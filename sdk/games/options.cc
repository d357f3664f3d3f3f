#include "sdk/games/options.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

std::string Folded(absl::string_view text) {
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
}

absl::StatusOr<std::string> Canonical(const OptionSpec& spec,
                                      const std::string& value) {
  if (!spec.choices.empty()) {
    if (std::ranges::count(spec.choices, value) > 0) return value;
    return UnknownName(spec.name, value, spec.choices);
  }
  int number = 0;
  if (!absl::SimpleAtoi(value, &number) || number < spec.min ||
      number > spec.max) {
    return Invalid("the option ", spec.name, " is a whole number from ",
                   spec.min, " to ", spec.max, ", not ", Quoted(value));
  }
  return absl::StrCat(number);
}

}  // namespace

std::string OptionSpec::DescribeValues() const {
  return choices.empty() ? absl::StrCat(min, "..", max)
                         : absl::StrJoin(choices, "|");
}

absl::StatusOr<Options> Options::Resolve(const std::vector<OptionSpec>& specs,
                                         const OptionValues& given) {
  Options options;
  std::vector<std::string> names;
  for (const OptionSpec& spec : specs) {
    options.values_[spec.name] = spec.default_value;
    names.push_back(spec.name);
  }
  for (const auto& [name, value] : given) {
    const auto spec = std::ranges::find(specs, Folded(name), &OptionSpec::name);
    if (spec == specs.end()) return UnknownName("option", name, names);
    ARENA_ASSIGN_OR_RETURN(options.values_[spec->name],
                           Canonical(*spec, Folded(value)));
  }
  for (const OptionSpec& spec : specs) {
    if (spec.omit_default && options.values_[spec.name] == spec.default_value) {
      options.omitted_.insert(options.values_.extract(spec.name));
    }
  }
  return options;
}

const std::string& Options::Choice(const std::string& name) const {
  return (omitted_.contains(name) ? omitted_ : values_).at(name);
}

int Options::Number(const std::string& name) const {
  return std::stoi(Choice(name));
}

}  // namespace botarena
