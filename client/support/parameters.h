// The numbers in a bot's command that `arena tune` varies.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "sdk/stats/tuner.h"

namespace botarena::client {

class Parameters {
 public:
  // Each of `specs` is NAME=LOW..HIGH[,START][,int], and `command` has a {NAME}
  // for each.
  static absl::StatusOr<Parameters> Parse(const std::vector<std::string>& specs,
                                          const std::string& command);

  // By default, the middle of each range.
  Tuner::Point Start() const;
  // By name, rounded as the command has them.
  std::vector<std::pair<std::string, double>> ValuesAt(
      const Tuner::Point& point) const;
  std::string CommandAt(const Tuner::Point& point) const;

 private:
  struct Parameter {
    std::string name;
    double low = 0;
    double high = 0;
    double start = 0;
    bool is_whole = false;
  };

  static absl::StatusOr<Parameter> ParseOne(const std::string& spec);

  std::string command_;
  std::vector<Parameter> parameters_;
};

}  // namespace botarena::client
