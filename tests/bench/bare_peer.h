// The least that it takes to talk to a program, for the relays that the
// benchmarks compare the arena with.
#pragma once

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "sdk/process/descriptor.h"
#include "tests/support/fixtures.h"

namespace botarena::test {

// A child on two blocking pipes. It must exit at the end of its input.
class BarePeer {
 public:
  explicit BarePeer(std::string program, std::string argument = "",
                    char* const* environment = environ) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input_.reader.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output_.writer.get(),
                                     STDOUT_FILENO);
    char* words[] = {program.data(),
                     argument.empty() ? nullptr : argument.data(), nullptr};
    posix_spawn(&pid_, words[0], &files, nullptr, words, environment);
    posix_spawn_file_actions_destroy(&files);
    output_.writer.Close();
  }
  ~BarePeer() {
    input_.writer.Close();
    waitpid(pid_, nullptr, 0);
  }

  void Say(absl::string_view text) const {
    std::ignore = write(input_.writer.get(), text.data(), text.size());
  }
  void Hear(int64_t lines = 1) {
    while (lines > 0) {
      const ssize_t count =
          read(output_.reader.get(), heard_.data(), heard_.size());
      if (count <= 0) throw std::runtime_error("a program stopped answering");
      lines -= std::count(heard_.begin(), heard_.begin() + count, '\n');
    }
  }

 private:
  child::Channel input_ = Must(child::OpenPipe());
  child::Channel output_ = Must(child::OpenPipe());
  std::array<char, 4096> heard_;
  pid_t pid_ = 0;
};

}  // namespace botarena::test
