// Runs the project's programs, and others, as child processes.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/fixtures.h"

namespace botarena::test {

// The path of one of the project's programs, such as "arena".
std::string ProgramPath(const std::string& name);

struct Invocation {
  std::vector<std::string> words;
  // NAME=VALUE, beyond this process's own.
  std::vector<std::string> environment;
  std::string input;
};

struct Exit {
  // 128 plus the signal, if one ended it.
  int status = 0;
  std::string out;
  std::string err;
};

// A running program, which is killed with the object.
class Spawned {
 public:
  explicit Spawned(const Invocation& invocation);
  ~Spawned();

  pid_t pid() const { return pid_; }
  void Signal(int signal) const;
  Exit Wait();

  // What it has printed so far.
  std::string Out() const;
  std::string Err() const;
  // The rest of the first line of standard error that has `prefix`, once there
  // is one. Throws if the program ends first.
  std::string AwaitErr(const std::string& prefix);

 private:
  bool Reap(int options);

  TemporaryFolder files_;
  pid_t pid_ = 0;
  std::optional<int> status_;
};

inline Exit RunToEnd(const Invocation& invocation) {
  return Spawned(invocation).Wait();
}

// Polls for something that another process or thread brings about. Throws after
// two minutes.
void Await(const std::string& what, const std::function<bool()>& has_happened);

}  // namespace botarena::test
