// A thin front for CLI11, whose header is too slow to include everywhere.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace botarena {

// Each target must outlive Parse. What it holds beforehand is its default.
class Flags {
 public:
  // The `max` of a Count that has no upper limit of its own.
  static constexpr int kNoLimit = std::numeric_limits<int>::max();

  Flags(const std::string& program, const std::string& summary);

  // Adds a subcommand. Parse then requires one of the subcommands.
  Flags Command(const std::string& name, const std::string& summary);
  // Makes the subcommand optional. Call this after the last Command.
  void AllowNoCommand();
  void Example(const std::string& example);
  bool WasChosen() const;

  // A `name` without dashes is positional. `shape` stands for the value in the
  // help.
  void Text(const std::string& name, const std::string& shape,
            std::string& target, const std::string& help);
  void RequiredText(const std::string& name, const std::string& shape,
                    std::string& target, const std::string& help);
  // May be given several times, each with one value.
  void Repeated(const std::string& name, const std::string& shape,
                std::vector<std::string>& target, const std::string& help);
  // May be given several times, each with one value or more.
  void List(const std::string& name, const std::string& shape,
            std::vector<std::string>& target, const std::string& help);
  void Count(const std::string& name, int& target, int min, int max,
             const std::string& help);
  void Count(const std::string& name, std::optional<int>& target, int min,
             int max, const std::string& help);
  void Real(const std::string& name, const std::string& shape, double& target,
            double min, double max, const std::string& help);
  void Seed(const std::string& name, std::optional<int64_t>& target,
            const std::string& help);
  void Switch(const std::string& name, bool& target, const std::string& help);

  // The exit status if the program should end now, having printed the help, the
  // version or what is wrong.
  std::optional<int> Parse(int argc, char** argv);

 private:
  Flags(std::shared_ptr<CLI::App> root, CLI::App* app)
      : root_(std::move(root)), app_(app) {}

  // Adds a flag that `read` parses. If `read` returns false, the error says
  // that the flag takes `expected`.
  void AddCheckedFlag(const std::string& name, const std::string& shape,
                      const std::string& help, const std::string& expected,
                      const std::function<bool(const std::string&)>& read);

  std::shared_ptr<CLI::App> root_;
  CLI::App* app_;
};

// Prints an error's message, if it has one. Returns 0 for OK, 2 for bad usage
// or input, and otherwise 1.
int ExitStatus(const std::string& program, const absl::Status& status);

}  // namespace botarena
