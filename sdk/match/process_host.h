// Where a bot's or a referee's program runs: directly on this host, or in a
// sandbox.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "botarena/v1/envelope.pb.h"
#include "sdk/base/status.h"
#include "sdk/process/process.h"

namespace botarena::child {

// Holds one run of one program.
class ProcessHost {
 public:
  virtual ~ProcessHost() = default;

  // The process is valid until End, which kills all that it started.
  virtual absl::StatusOr<Process*> Start() = 0;
  virtual void End() = 0;

  // Called around each wait for an answer.
  virtual void BeginTurn() {}
  virtual void EndTurn() {}
  // The most time that the host may have taken from this turn so far.
  virtual Duration Lag() { return Duration(0); }

  // The resignation of a program that the host has stopped.
  virtual std::optional<v1::Move> Verdict() { return std::nullopt; }
  // Only after Process::Event::kExited.
  virtual Process::Exit Exit() = 0;

  // An error if the host is to blame for the program's end.
  virtual absl::Status fault() const { return absl::OkStatus(); }

  // What an author does to have the program spoken to in `protocol`.
  virtual std::string HowToChoose(const std::string& protocol) const = 0;
};

// Runs the program directly.
class LocalProcessHost final : public ProcessHost {
 public:
  LocalProcessHost(Launch launch, std::stop_token stop)
      : launch_(std::move(launch)), stop_(std::move(stop)) {}

  absl::StatusOr<Process*> Start() override {
    ARENA_ASSIGN_OR_RETURN(process_, Process::Spawn(launch_, stop_));
    return process_.get();
  }
  void End() override { process_.reset(); }
  Process::Exit Exit() override { return process_->exit(); }
  std::string HowToChoose(const std::string& protocol) const override {
    return absl::StrCat("write ", protocol, ":COMMAND");
  }

 private:
  Launch launch_;
  std::stop_token stop_;
  std::unique_ptr<Process> process_;
};

}  // namespace botarena::child
