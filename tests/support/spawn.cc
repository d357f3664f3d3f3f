#include "tests/support/spawn.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>

namespace botarena::test {

std::string ProgramPath(const std::string& name) {
  return BOTARENA_BIN_DIR "/" + name;
}

Spawned::Spawned(const Invocation& invocation) {
  std::vector<std::string> words = {"env", "-u", "ARENA_TOKEN", "-u",
                                    "ARENA_SERVER"};
  words.insert(words.end(), invocation.environment.begin(),
               invocation.environment.end());
  words.insert(words.end(), invocation.words.begin(), invocation.words.end());
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(
      &actions, 0, files_.Write("in", invocation.input).c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, files_.Write("out", "").c_str(),
                                   O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 2, files_.Write("err", "").c_str(),
                                   O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  const int error =
      posix_spawnp(&pid_, "env", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::runtime_error("cannot start " + invocation.words[0]);
}

Spawned::~Spawned() {
  Signal(SIGKILL);
  Reap(0);
}

void Spawned::Signal(int signal) const {
  if (!status_) kill(pid_, signal);
}

Exit Spawned::Wait() {
  Reap(0);
  return {status_.value_or(-1), Out(), Err()};
}

std::string Spawned::Out() const { return Slurp(files_.path() / "out"); }

std::string Spawned::Err() const { return Slurp(files_.path() / "err"); }

std::string Spawned::AwaitErr(const std::string& prefix) {
  std::string rest;
  Await(prefix, [&] {
    const bool has_ended = Reap(WNOHANG);
    const std::string text = Err();
    const size_t begin = text.find(prefix);
    const size_t end = text.find('\n', begin);
    if (end == std::string::npos) {
      if (has_ended) throw std::runtime_error("it ended, saying: " + text);
      return false;
    }
    rest = text.substr(begin + prefix.size(), end - begin - prefix.size());
    return true;
  });
  return rest;
}

bool Spawned::Reap(int options) {
  if (int status = 0; !status_ && waitpid(pid_, &status, options) == pid_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_.has_value();
}

void Await(const std::string& what, const std::function<bool()>& has_happened) {
  const auto start = std::chrono::steady_clock::now();
  while (!has_happened()) {
    const auto waited = std::chrono::steady_clock::now() - start;
    if (waited > std::chrono::minutes(2))
      throw std::runtime_error("gave up waiting for: " + what);
    // Many checks run a program, and would take a core from what they await.
    std::this_thread::sleep_for(std::clamp<std::chrono::nanoseconds>(
        waited / 4, std::chrono::milliseconds(5),
        std::chrono::milliseconds(100)));
  }
}

}  // namespace botarena::test
