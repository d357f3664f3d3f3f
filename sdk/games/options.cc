#include "sdk/games/options.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

constexpr size_t kLongestText = 1000;

bool IsSameWord(absl::string_view typed, absl::string_view word) {
  return absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(typed), word);
}

bool HasLimits(const OptionSpec& spec) {
  return spec.min > -OptionSpec::kLargest || spec.max < OptionSpec::kLargest;
}

absl::StatusOr<std::string> CanonicalNumber(const OptionSpec& spec,
                                            const std::string& value) {
  const bool is_whole = spec.kind == OptionSpec::Kind::kWhole;
  int64_t whole = 0;
  double number = 0;
  if ((!is_whole || absl::SimpleAtoi(value, &whole)) &&
      absl::SimpleAtod(value, &number) && number >= spec.min &&
      number <= spec.max) {
    return FormatNumber(number);
  }
  return Invalid("the option ", spec.name,
                 is_whole ? " is a whole number" : " is a number",
                 HasLimits(spec)
                     ? absl::StrCat(" from ", FormatNumber(spec.min), " to ",
                                    FormatNumber(spec.max))
                     : "",
                 ", not ", Quoted(value));
}

absl::StatusOr<std::string> Canonical(const OptionSpec& spec,
                                      const std::string& typed) {
  const std::string value(absl::StripAsciiWhitespace(typed));
  if (!spec.choices.empty()) {
    for (const std::string& choice : spec.choices) {
      if (IsSameWord(value, choice)) return choice;
    }
    return UnknownName(spec.name, value, spec.choices);
  }
  if (spec.kind != OptionSpec::Kind::kText) return CanonicalNumber(spec, value);
  if (Printable(value, kLongestText) == value) return value;
  return Invalid("the option ", spec.name, " is one line of up to ",
                 kLongestText, " characters");
}

}  // namespace

std::string OptionSpec::DescribeValues() const {
  if (!choices.empty()) return absl::StrJoin(choices, "|");
  if (kind == Kind::kText) return "TEXT";
  const auto end = [](double limit) {
    return std::abs(limit) < kLargest ? FormatNumber(limit) : "";
  };
  return HasLimits(*this) ? absl::StrCat(end(min), "..", end(max)) : "NUMBER";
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
    const auto spec =
        std::ranges::find_if(specs, [&typed = name](const OptionSpec& each) {
          return IsSameWord(typed, each.name);
        });
    if (spec == specs.end()) return UnknownName("option", name, names);
    ARENA_ASSIGN_OR_RETURN(options.values_[spec->name],
                           Canonical(*spec, value));
  }
  for (const OptionSpec& spec : specs) {
    if (spec.omit_default && options.values_[spec.name] == spec.default_value) {
      options.omitted_.insert(options.values_.extract(spec.name));
    }
  }
  return options;
}

std::string DescribeOptions(const OptionValues& options) {
  return absl::StrJoin(options, " ", absl::PairFormatter("="));
}

const std::string& Options::Choice(const std::string& name) const {
  return (omitted_.contains(name) ? omitted_ : values_).at(name);
}

int Options::Number(const std::string& name) const {
  return std::stoi(Choice(name));
}

}  // namespace botarena
