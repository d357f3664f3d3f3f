#include "sdk/cli/flags.h"

#include <CLI/CLI.hpp>
#include <iostream>

#include "absl/strings/numbers.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/base/version.h"

namespace botarena {
namespace {

constexpr size_t kLongestError = 2000;
constexpr int kHelpColumn = 28;

// The command that the arguments led to.
const CLI::App& Innermost(const CLI::App& app) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  return chosen.empty() ? app : Innermost(*chosen.front());
}

// Answers an argument that nothing took with the valid ones.
absl::Status ExplainLeftover(const CLI::App& app, const std::string& leftover) {
  std::vector<std::string> valid;
  if (leftover.starts_with('-')) {
    for (const CLI::Option* option : app.get_options()) {
      if (option->nonpositional()) valid.push_back(option->get_name());
    }
    return UnknownName("flag", leftover, valid);
  }
  for (const CLI::App* command : app.get_subcommands({})) {
    valid.push_back(command->get_name());
  }
  return valid.empty() ? Invalid("unexpected argument ", Quoted(leftover))
                       : UnknownName("command", leftover, valid);
}

std::string DescribeCount(int min, int max) {
  return absl::StrCat("a whole number from ", min, " to ", max);
}

bool ReadCount(const std::string& text, int min, int max, int& count) {
  return absl::SimpleAtoi(text, &count) && count >= min && count <= max;
}

}  // namespace

Flags::Flags(const std::string& program, const std::string& summary)
    : root_(std::make_shared<CLI::App>(summary, program)), app_(root_.get()) {
  app_->set_version_flag("--version", Version());
  app_->get_formatter()->column_width(kHelpColumn);
}

Flags Flags::Command(const std::string& name, const std::string& summary) {
  app_->require_subcommand(1);
  CLI::App* command = app_->add_subcommand(name, summary);
  command->require_subcommand(0, 0);
  return {root_, command};
}

void Flags::AllowNoCommand() { app_->require_subcommand(0, 1); }

void Flags::Example(const std::string& example) {
  app_->footer("Example:\n  " + example);
}

bool Flags::WasChosen() const { return app_->parsed(); }

void Flags::Text(const std::string& name, const std::string& shape,
                 std::string& target, const std::string& help) {
  app_->add_option(name, target, help)->type_name(shape);
}

void Flags::RequiredText(const std::string& name, const std::string& shape,
                         std::string& target, const std::string& help) {
  app_->add_option(name, target, help)->type_name(shape)->required();
}

void Flags::Repeated(const std::string& name, const std::string& shape,
                     std::vector<std::string>& target,
                     const std::string& help) {
  app_->add_option(name, target, help)
      ->type_name(shape)
      ->allow_extra_args(false);
}

void Flags::List(const std::string& name, const std::string& shape,
                 std::vector<std::string>& target, const std::string& help) {
  app_->add_option(name, target, help)->type_name(shape);
}

void Flags::Count(const std::string& name, int& target, int min, int max,
                  const std::string& help) {
  AddCheckedFlag(name, "N", help, DescribeCount(min, max),
                 [&target, min, max](const std::string& text) {
                   return ReadCount(text, min, max, target);
                 });
}

void Flags::Count(const std::string& name, std::optional<int>& target, int min,
                  int max, const std::string& help) {
  AddCheckedFlag(name, "N", help, DescribeCount(min, max),
                 [&target, min, max](const std::string& text) {
                   return ReadCount(text, min, max, target.emplace());
                 });
}

void Flags::Real(const std::string& name, const std::string& shape,
                 double& target, double min, double max,
                 const std::string& help) {
  AddCheckedFlag(name, shape, help,
                 absl::StrCat("a number from ", min, " to ", max),
                 [&target, min, max](const std::string& text) {
                   return absl::SimpleAtod(text, &target) && target >= min &&
                          target <= max;
                 });
}

void Flags::Seed(const std::string& name, std::optional<int64_t>& target,
                 const std::string& help) {
  AddCheckedFlag(name, "N", help, "a signed 64-bit whole number",
                 [&target](const std::string& text) {
                   return absl::SimpleAtoi(text, &target.emplace());
                 });
}

void Flags::Switch(const std::string& name, bool& target,
                   const std::string& help) {
  app_->add_flag(name, target, help);
}

std::optional<int> Flags::Parse(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
    return std::nullopt;
  } catch (const CLI::Success& request) {
    return app_->exit(request);
  } catch (const CLI::ParseError& error) {
    const CLI::App& command = Innermost(*app_);
    const std::vector<std::string> leftovers = app_->remaining(true);
    if (argc == 1) std::cerr << app_->help();
    // After a bad value, the arguments that follow are left over too.
    const bool is_stray =
        !leftovers.empty() &&
        dynamic_cast<const CLI::ValidationError*>(&error) == nullptr;
    return ExitStatus(app_->get_name(),
                      is_stray ? ExplainLeftover(command, leftovers.front())
                               : Invalid(error.what(), "; see --help"));
  }
}

void Flags::AddCheckedFlag(
    const std::string& name, const std::string& shape, const std::string& help,
    const std::string& expected,
    const std::function<bool(const std::string&)>& read) {
  const auto check = [name, expected, read](const std::string& text) {
    if (read(text)) return;
    throw CLI::ValidationError(
        absl::StrCat(name, " takes ", expected, ", not ", Quoted(text)));
  };
  app_->add_option_function<std::string>(name, check, help)->type_name(shape);
}

int ExitStatus(const std::string& program, const absl::Status& status) {
  if (status.ok()) return 0;
  if (!status.message().empty()) {
    std::cerr << program << ": " << Printable(status.message(), kLongestError)
              << "\n";
  }
  return absl::IsInvalidArgument(status) ? 2 : 1;
}

}  // namespace botarena
