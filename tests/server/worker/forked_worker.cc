#include "tests/server/worker/forked_worker.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <exception>
#include <thread>
#include <utility>

namespace botarena::test {

ForkedWorker::ForkedWorker(const std::function<std::string(Rig&)>& job,
                           const std::function<void()>& prepare)
    : pid_(fork()) {
  if (pid_ != 0) return;
  std::string result;
  try {
    if (prepare) prepare();
    const auto worker_host = Must(server::WorkerHost::Open());
    Rig rig(*worker_host);
    result = job(rig);
  } catch (const std::exception& error) {
    result = error.what();
  }
  folder_.Write("result", result);
  _exit(EXIT_SUCCESS);
}

void ForkedWorker::StandStill(Duration time) const {
  kill(pid_, SIGSTOP);
  waitpid(pid_, nullptr, WUNTRACED);
  std::this_thread::sleep_for(time);
  kill(pid_, SIGCONT);
}

void ForkedWorker::Kill() {
  if (pid_ <= 0) return;
  kill(pid_, SIGKILL);
  waitpid(std::exchange(pid_, 0), nullptr, 0);
}

std::string ForkedWorker::AwaitResult() {
  waitpid(std::exchange(pid_, 0), nullptr, 0);
  return Slurp(folder_.path() / "result");
}

}  // namespace botarena::test
