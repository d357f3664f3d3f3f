#include "client/support/parameters.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::client {

absl::StatusOr<Parameters::Parameter> Parameters::ParseOne(
    const std::string& spec) {
  const auto read = [](absl::string_view text, double& number) {
    return absl::SimpleAtod(text, &number) && std::abs(number) < 1e15;
  };
  const std::pair<std::string, std::string> named =
      absl::StrSplit(spec, absl::MaxSplits('=', 1));
  std::vector<absl::string_view> parts = absl::StrSplit(named.second, ',');
  const std::vector<absl::string_view> ends = absl::StrSplit(parts[0], "..");
  Parameter parameter = {std::string(absl::StripAsciiWhitespace(named.first))};
  parameter.is_whole =
      parts.size() > 1 &&
      absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(parts.back()), "int");
  if (parameter.is_whole) parts.pop_back();
  if (parameter.name.empty() || ends.size() != 2 || parts.size() > 2 ||
      absl::StrContains(parts[0], "...") || !read(ends[0], parameter.low) ||
      !read(ends[1], parameter.high) ||
      (parts.size() == 2 && !read(parts[1], parameter.start))) {
    return Invalid(
        "--param takes NAME=LOW..HIGH[,START][,int], such as depth=1..9,4,int, "
        "not ",
        Quoted(spec));
  }
  if (parts.size() == 1) parameter.start = (parameter.low + parameter.high) / 2;
  if (parameter.low >= parameter.high || parameter.start < parameter.low ||
      parameter.start > parameter.high)
    return Invalid("in ", Quoted(spec),
                   ", LOW must be under HIGH, with any START between them");
  if (parameter.is_whole && (parameter.low != std::round(parameter.low) ||
                             parameter.high != std::round(parameter.high)))
    return Invalid("in ", Quoted(spec), ", int needs a whole LOW and HIGH");
  return parameter;
}

absl::StatusOr<Parameters> Parameters::Parse(
    const std::vector<std::string>& specs, const std::string& command) {
  if (specs.empty() || specs.size() > Tuner::kMostParameters)
    return Invalid("give from 1 to ", Tuner::kMostParameters,
                   " of --param NAME=LOW..HIGH");
  Parameters all;
  all.command_ = command;
  for (const std::string& spec : specs) {
    ARENA_ASSIGN_OR_RETURN(const Parameter one, ParseOne(spec));
    if (std::ranges::count(all.parameters_, one.name, &Parameter::name) > 0)
      return Invalid("--param ", Printable(one.name), " is given twice");
    if (!absl::StrContains(command, "{" + one.name + "}"))
      return Invalid("the command of --bot has no {", Printable(one.name), "}");
    all.parameters_.push_back(one);
  }
  // The bot would get it as it stands, and might read it as 0.
  const std::string filled = all.CommandAt(all.Start());
  for (size_t at = filled.find('{'); at != filled.npos;
       at = filled.find('{', at + 1)) {
    const auto end = std::find_if_not(
        filled.begin() + static_cast<int>(at) + 1, filled.end(),
        [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
    const std::string name(filled.begin() + static_cast<int>(at) + 1, end);
    if (!name.empty() && end != filled.end() && *end == '}' &&
        (at == 0 || filled[at - 1] != '$'))
      return Invalid("the command's {", name, "} has no --param");
  }
  return all;
}

Tuner::Point Parameters::Start() const {
  Tuner::Point point;
  for (const Parameter& it : parameters_)
    point.push_back((it.start - it.low) / (it.high - it.low));
  return point;
}

std::vector<std::pair<std::string, double>> Parameters::ValuesAt(
    const Tuner::Point& point) const {
  std::vector<std::pair<std::string, double>> values;
  for (size_t i = 0; i < parameters_.size(); ++i) {
    const Parameter& it = parameters_[i];
    // To a ten-thousandth of the range.
    const double scale =
        it.is_whole ? 1
                    : std::pow(10, std::max(0.0, 4 - std::floor(std::log10(
                                                         it.high - it.low))));
    // The sum turns a -0 into 0.
    values.emplace_back(
        it.name,
        std::round(std::lerp(it.low, it.high, point[i]) * scale) / scale + 0.0);
  }
  return values;
}

std::string Parameters::CommandAt(const Tuner::Point& point) const {
  std::vector<std::pair<std::string, std::string>> replacements;
  for (const auto& [name, value] : ValuesAt(point))
    replacements.emplace_back("{" + name + "}",
                              absl::StrFormat("%.15g", value));
  return absl::StrReplaceAll(command_, replacements);
}

}  // namespace botarena::client
