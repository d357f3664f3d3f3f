#include "client/league/filter.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::client {
namespace {

// A tag with more values is split into thirds, if they are numbers.
constexpr size_t kMostGroups = 6;

// Calls `visit` with the key and the value of each tag, detail and option.
void ForEachTag(const v1::Match& match, const auto& visit) {
  const auto visit_all = [&visit](const google::protobuf::Struct& tags) {
    for (const auto& [key, value] : tags.fields()) {
      visit(key, value.has_number_value() ? FormatNumber(value.number_value())
                 : value.has_bool_value()
                     ? (value.bool_value() ? "true" : "false")
                     : value.string_value());
    }
  };
  visit_all(match.tags());
  for (const v1::SeatResult& seat : match.seats()) visit_all(seat.details());
  for (const auto& [key, value] : match.options()) {
    if (!match.tags().fields().contains(key)) visit(key, value);
  }
  if (!match.tags().fields().contains("frames"))
    visit("frames", absl::StrCat(match.frames()));
  if (match.has_seed() && !match.tags().fields().contains("seed"))
    visit("seed", absl::StrCat(match.seed()));
}

std::map<std::string, std::vector<std::string>> ValuesByTag(
    const Results& results) {
  std::map<std::string, std::vector<std::string>> values;
  for (const LeagueResult* result : results) {
    ForEachTag(result->match,
               [&values](const std::string& key, const std::string& value) {
                 values[key].push_back(value);
               });
  }
  return values;
}

std::vector<std::vector<std::string>> ThirdsOf(
    const std::string& key, const std::vector<std::string>& values) {
  std::vector<double> numbers;
  for (const std::string& value : values) {
    if (!absl::SimpleAtod(value, &numbers.emplace_back()) ||
        std::isnan(numbers.back()))
      return {};
  }
  std::ranges::sort(numbers);
  const std::string low = FormatNumber(numbers[numbers.size() / 3]);
  const std::string high = FormatNumber(numbers[numbers.size() * 2 / 3]);
  return {{key + "<" + low},
          {key + ">=" + low, key + "<=" + high},
          {key + ">" + high}};
}

}  // namespace

absl::StatusOr<TagTest> TagTest::Parse(const std::string& text,
                                       const Results& results) {
  const size_t begin = std::min(text.find_first_of("<>=!"), text.size());
  const size_t end =
      std::min(text.find_first_not_of("<>=!", begin), text.size());
  TagTest test;
  test.key_ = std::string(absl::StripAsciiWhitespace(text.substr(0, begin)));
  test.relation_ = text.substr(begin, end - begin);
  test.value_ = std::string(absl::StripAsciiWhitespace(text.substr(end)));
  const std::set<std::string> relations = {"=",  "==", "!=", "<",
                                           "<=", ">",  ">="};
  double number = 0;
  if (test.key_.empty() || !relations.contains(test.relation_) ||
      (test.relation_.find_first_of("<>") == 0 &&
       !absl::SimpleAtod(test.value_, &number))) {
    return Invalid("--where takes a test such as 'size>20' or parity=0, not ",
                   Quoted(text), "; a shell needs quotes around < and >");
  }
  std::set<std::string> keys;
  for (const LeagueResult* result : results) {
    bool is_known = false;
    ForEachTag(result->match,
               [&](const std::string& key, const std::string& /*value*/) {
                 keys.insert(key);
                 is_known |= absl::EqualsIgnoreCase(key, test.key_);
               });
    if (is_known) return test;
  }
  if (results.empty()) return test;
  return UnknownName("tag", test.key_, {keys.begin(), keys.end()});
}

Results TagTest::Filter(Results results) const {
  std::erase_if(results, [this](const LeagueResult* result) {
    bool passes = false;
    ForEachTag(result->match,
               [&](const std::string& key, const std::string& value) {
                 passes |= absl::EqualsIgnoreCase(key, key_) && Accepts(value);
               });
    return !passes;
  });
  return results;
}

bool TagTest::Accepts(const std::string& value) const {
  double own = 0;
  double wanted = 0;
  const bool are_numbers =
      absl::SimpleAtod(value, &own) && absl::SimpleAtod(value_, &wanted);
  const bool is_equal =
      are_numbers ? own == wanted : absl::EqualsIgnoreCase(value, value_);
  if (relation_ == "!=") return !is_equal;
  if (is_equal) return relation_.ends_with('=');
  return are_numbers && relation_[0] == (own < wanted ? '<' : '>');
}

std::map<std::string, std::vector<std::vector<std::string>>> GroupsByTag(
    const Results& results) {
  std::map<std::string, std::vector<std::vector<std::string>>> groups;
  for (const auto& [key, values] : ValuesByTag(results)) {
    const std::set<std::string> kinds(values.begin(), values.end());
    if (key == "seed" || kinds.size() < 2) continue;
    if (kinds.size() > kMostGroups) {
      if (auto thirds = ThirdsOf(key, values); !thirds.empty())
        groups[key] = std::move(thirds);
      continue;
    }
    for (const std::string& value : kinds)
      groups[key].push_back({absl::StrCat(key, "=", value)});
  }
  return groups;
}

}  // namespace botarena::client
