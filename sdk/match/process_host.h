// Where a bot's program runs: directly on this host, or in a sandbox.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "botarena/v1/envelope.pb.h"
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

  // What an author does to have the program spoken to in `protocol`.
  virtual std::string HowToChoose(const std::string& protocol) const = 0;
};

}  // namespace botarena::child
