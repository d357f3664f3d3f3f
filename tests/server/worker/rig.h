// A real worker, driven as a server drives it, and small bots to give it.
#pragma once

#include <sys/types.h>

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "botarena/work/work.pb.h"
#include "sdk/base/clock.h"
#include "sdk/process/archive/file_tree.h"
#include "server/worker/worker.h"

namespace botarena::test {

struct Program {
  work::Recipe recipe;
  Files files;
};

// A Mean Max bot that runs the Python code `deed` in its first frame. There,
// log(...) prints a line on standard error, and attempt(function, arguments...)
// logs "done" or the errno's name. Its command line holds `mark`.
Program BotThat(const std::string& deed, const std::string& mark = "");
// An upload that does the same while it is built.
Program BuildThat(const std::string& deed, const std::string& mark = "");

// A word that is in no command line on this host.
std::string NewMark();
// The processes whose command lines hold `mark`: a bot's, and its sandbox's.
std::vector<pid_t> ProcessesMarked(const std::string& mark);
// A field of /proc/PID/status, such as "State".
std::string StatusOf(pid_t pid, const std::string& field);
// Waits for a marked process whose status has this field.
pid_t AwaitProcess(const std::string& mark, const std::string& field,
                   const std::string& value);

// A deed that takes the name "thinking", and waits for SIGUSR1.
inline constexpr char kThink[] = R"py(
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
os.write(os.open("/proc/self/comm", os.O_WRONLY), b"thinking")
signal.sigwait([signal.SIGUSR1]))py";

// Far more than any bot here needs, however busy the host is.
inline constexpr Duration kAmpleTime = std::chrono::seconds(60);

class Rig {
 public:
  explicit Rig(server::WorkerHost& worker_host, int core = 0);

  // For the jobs that follow.
  work::Allowance& allowance() { return allowance_; }

  work::Report::Built Build(const Program& upload);

  // Begins a match of built programs, whose seats count from 0.
  void Seat(const std::string& game, const std::vector<Program>& programs);
  // Begins a match of Mean Max, and has every seat get ready.
  void Begin(const std::vector<Program>& programs);
  // These throw on a fault.
  work::Report::Answer Ask(const v1::Start& start);
  work::Report::Answer Ask(const v1::Frame& frame);
  v1::Move Play(uint32_t seat, Duration time = kAmpleTime);
  void End();

  // Ask and Play in two halves.
  void SendStart(uint32_t seat);
  void SendFrame(uint32_t seat, Duration time = kAmpleTime);
  work::Report Receive();

 private:
  work::Report::Answer ReceiveAnswer();

  work::Allowance allowance_;
  std::mutex mutex_;
  std::condition_variable reported_;
  // Both guarded by mutex_.
  std::deque<work::Report> reports_;
  std::map<std::string, std::string> artifacts_;
  server::Worker worker_;
};

}  // namespace botarena::test
