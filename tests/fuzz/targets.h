// Every parser of strangers' input, as a function to fuzz.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace botarena::test {

struct FuzzTarget {
  std::string name;
  // Returns whether the input was accepted. Throws if what was made of it
  // breaks a rule.
  std::function<bool(absl::string_view input)> run;
  // Inputs that are accepted, for the fuzzer to start from.
  std::function<std::vector<std::string>()> seeds;
};

// Level files, move files, the text protocols and records.
std::vector<FuzzTarget> GameTargets();
// The addresses and bodies of HTTP requests.
std::vector<FuzzTarget> HttpTargets();
// Archives, and their bot.toml.
std::vector<FuzzTarget> UploadTargets();

// game.toml, and a referee's messages.
std::vector<FuzzTarget> OwnGameTargets();

inline std::vector<FuzzTarget> AllFuzzTargets() {
  std::vector<FuzzTarget> all = GameTargets();
  for (const FuzzTarget& target : HttpTargets()) all.push_back(target);
  for (const FuzzTarget& target : UploadTargets()) all.push_back(target);
  for (const FuzzTarget& target : OwnGameTargets()) all.push_back(target);
  return all;
}

inline void Require(bool holds, const char* rule) {
  if (!holds) throw std::logic_error(rule);
}

}  // namespace botarena::test
