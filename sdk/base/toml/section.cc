#include "sdk/base/toml/section.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/time/civil_time.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {

using toml::node_type;

absl::StatusOr<toml::table> ParseToml(const std::string& text) {
  ARENA_ASSIGN_OR_RETURN(const auto lines, SplitLines(text));
  try {
    return toml::parse(absl::StrJoin(lines, "\n"));
  } catch (const toml::parse_error& error) {
    return Invalid("line ", error.source().begin.line, ", column ",
                   error.source().begin.column, ": ", error.what());
  }
}

std::optional<std::string> Section::Text(const char* key) {
  const toml::node* node = Take(key, node_type::string, "text in quotes");
  if (node == nullptr) return std::nullopt;
  return std::string(absl::StripAsciiWhitespace(node->as_string()->get()));
}

std::optional<std::vector<std::string>> Section::Texts(const char* key) {
  constexpr char kExpected[] = "a list in brackets, of texts in quotes";
  const toml::node* node = Take(key, node_type::array, kExpected);
  if (node == nullptr) return std::nullopt;
  std::vector<std::string> texts;
  for (const toml::node& item : *node->as_array()) {
    if (!item.is_string()) Fail(key, Invalid(key, " must be ", kExpected));
    texts.emplace_back(absl::StripAsciiWhitespace(item.value_or("")));
  }
  return texts;
}

std::optional<int> Section::Choice(const char* key,
                                   const std::vector<std::string>& choices) {
  const std::optional<std::string> value = Text(key);
  return value ? IndexOf(key, *value, choices) : std::nullopt;
}

std::optional<std::vector<int>> Section::Choices(
    const char* key, const std::vector<std::string>& choices) {
  const toml::node* node = Take(key, node_type::array, "a list in brackets");
  if (node == nullptr) return std::nullopt;
  std::vector<int> indices;
  for (const toml::node& item : *node->as_array()) {
    if (const auto index = IndexOf(key, item.value_or(""), choices)) {
      indices.push_back(*index);
    }
  }
  return indices;
}

std::optional<int64_t> Section::Number(const char* key, int64_t min,
                                       int64_t max) {
  const toml::node* node = Take(key, node_type::integer, "a whole number");
  if (node == nullptr) return std::nullopt;
  const int64_t number = node->as_integer()->get();
  if (number >= min && number <= max) return number;
  Fail(key, Invalid(key, " must be from ", min, " to ", max));
  return std::nullopt;
}

std::optional<bool> Section::Bool(const char* key) {
  const toml::node* node = Take(key, node_type::boolean, "true or false");
  return node != nullptr ? node->value<bool>() : std::nullopt;
}

std::optional<int64_t> Section::Date(const char* key) {
  constexpr char kExpected[] =
      "a date, time and zone without quotes, such as 2030-06-01T18:00:00Z";
  const toml::node* node = Take(key, node_type::date_time, kExpected);
  if (node == nullptr) return std::nullopt;
  const auto& [date, time, zone] = node->as_date_time()->get();
  if (!zone) {
    Fail(key, Invalid(key, " must be ", kExpected));
    return std::nullopt;
  }
  const absl::CivilSecond utc(date.year, date.month, date.day, time.hour,
                              time.minute - zone->minutes, time.second);
  return (utc - absl::CivilSecond(1970)) * 1000;
}

std::optional<double> Section::Real(const char* key, double min, double max) {
  const toml::node* found = Find(key);
  const bool is_whole = found != nullptr && found->is_integer();
  const toml::node* node =
      Take(key, is_whole ? node_type::integer : node_type::floating_point,
           "a number");
  if (node == nullptr) return std::nullopt;
  const std::optional<double> number = node->value<double>();
  if (number && *number >= min && *number <= max) return number;
  Fail(key, Invalid(key, " must be from ", FormatNumber(min), " to ",
                    FormatNumber(max)));
  return std::nullopt;
}

std::optional<std::string> Section::Scalar(const char* key) {
  const toml::node* node = Any(key);
  if (node == nullptr) return std::nullopt;
  if (const auto* text = node->as_string()) return text->get();
  if (const auto* whole = node->as_integer()) return absl::StrCat(whole->get());
  if (const auto* real = node->as_floating_point())
    return FormatNumber(real->get());
  if (const auto* truth = node->as_boolean())
    return truth->get() ? "true" : "false";
  Fail(key, Invalid(Printable(key),
                    " must be a number, true, false or text in quotes"));
  return std::nullopt;
}

std::map<std::string, std::string> Section::Values(const char* key) {
  std::map<std::string, std::string> values;
  if (std::optional<Section> table = Table(key)) {
    for (const std::string& name : table->Keys()) {
      values[name] = table->Scalar(name.c_str()).value_or("");
    }
    error_.Update(table->Finish());
  }
  return values;
}

std::optional<Section> Section::Table(const char* key) {
  const toml::node* node = Take(key, node_type::table, "a [table]");
  if (node == nullptr) return std::nullopt;
  return Section(*node->as_table());
}

std::vector<Section> Section::Tables(const char* key) {
  constexpr char kExpected[] = "written as [[tables]], with two brackets";
  std::vector<Section> sections;
  if (const toml::node* node = Take(key, node_type::array, kExpected)) {
    for (const toml::node& item : *node->as_array()) {
      if (item.is_table()) {
        sections.emplace_back(*item.as_table());
      } else {
        Fail(key, Invalid(key, " must be ", kExpected));
      }
    }
  }
  return sections;
}

std::vector<std::string> Section::Keys() const {
  std::multimap<toml::source_position, std::string> by_place;
  for (const auto& [key, value] : table_)
    by_place.emplace(value.source().begin, key.str());
  const auto keys = std::views::values(by_place);
  return {keys.begin(), keys.end()};
}

const toml::node* Section::Any(const char* key) {
  const std::string name = absl::AsciiStrToLower(key);
  if (std::ranges::count(known_, name) == 0) known_.push_back(name);
  return Find(key);
}

absl::Status Section::Finish() const {
  ARENA_RETURN_IF_ERROR(error_);
  std::set<std::string> seen;
  for (const auto& [key, value] : table_) {
    const std::string name = absl::AsciiStrToLower(std::string(key.str()));
    if (std::ranges::count(known_, name) == 0) {
      return At(name.c_str(), UnknownName("setting", name, known_));
    }
    if (!seen.insert(name).second) {
      return At(name.c_str(),
                Invalid(name, " is given twice, in different letter case"));
    }
  }
  return absl::OkStatus();
}

absl::Status Section::At(const char* key, const absl::Status& status) const {
  const toml::node* node = Find(key);
  const toml::source_region& source = node ? node->source() : table_.source();
  return WithContext(absl::StrCat("line ", source.begin.line), status);
}

const toml::node* Section::Find(const char* key) const {
  for (const auto& [name, value] : table_) {
    if (absl::EqualsIgnoreCase(std::string(name.str()), key)) return &value;
  }
  return nullptr;
}

const toml::node* Section::Take(const char* key, node_type type,
                                const char* expected) {
  const toml::node* node = Any(key);
  if (node == nullptr || node->type() == type) return node;
  Fail(key, Invalid(Printable(key), " must be ", expected));
  return nullptr;
}

std::optional<int> Section::IndexOf(const char* key, const std::string& value,
                                    const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(
      choices, absl::AsciiStrToLower(absl::StripAsciiWhitespace(value)));
  if (found != choices.end()) return found - choices.begin();
  Fail(key, UnknownName(absl::StrCat("value of ", key), value, choices));
  return std::nullopt;
}

void Section::Fail(const char* key, const absl::Status& status) {
  error_.Update(At(key, status));
}

}  // namespace botarena
