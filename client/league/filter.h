// The tests of --where, and the tags that they read.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/league/league.h"

namespace botarena::client {

using Results = std::vector<const LeagueResult*>;

// Such as "size>20". A match passes if its own tag does, or any seat's.
class TagTest {
 public:
  // The key must be one that `results` have, unless there are none.
  static absl::StatusOr<TagTest> Parse(const std::string& text,
                                       const Results& results);

  Results Filter(Results results) const;

 private:
  bool Accepts(const std::string& value) const;

  std::string key_;
  std::string relation_;
  std::string value_;
};

// For each tag that varies, the tests that split `results` into a few groups.
// Each group has one test or two.
std::map<std::string, std::vector<std::vector<std::string>>> GroupsByTag(
    const Results& results);

}  // namespace botarena::client
