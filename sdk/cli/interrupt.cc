#include "sdk/cli/interrupt.h"

#include <semaphore.h>

#include <csignal>
#include <thread>

namespace botarena {
namespace {

// Posting one is among the few things that a signal handler may do.
sem_t interrupted;

std::stop_token Listen() {
  sem_init(&interrupted, 0, 0);
  struct sigaction action = {};
  action.sa_handler = [](int /*signal*/) { sem_post(&interrupted); };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int signal : {SIGINT, SIGTERM})
    sigaction(signal, &action, nullptr);
  // Under nohup it stays ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN)
    sigaction(SIGHUP, &action, nullptr);

  std::stop_source source;
  std::thread([source]() mutable {
    while (sem_wait(&interrupted) != 0) {
    }
    source.request_stop();
  }).detach();
  return source.get_token();
}

}  // namespace

std::stop_token Interruption() {
  static const std::stop_token kToken = Listen();
  return kToken;
}

}  // namespace botarena
