// What a worker and the warden of one of its sandboxes agree on.
#pragma once

#include <sys/types.h>

namespace botarena::warden {

// A socket of packets, on which the warden sends notices. When the worker's end
// closes, the sandbox ends.
inline constexpr int kControlFd = 3;
// A file that holds the program's seccomp filter.
inline constexpr int kFilterFd = 4;

// The program's working folder, and its scratch folder.
inline constexpr char kBotFolder[] = "/bot";
inline constexpr char kScratchFolder[] = "/tmp";

// Whom the program runs as if the worker is root, to whom the kernel would
// apply no limit on processes.
inline constexpr uid_t kNobody = 65534;

struct Notice {
  enum Kind {
    // The first, sent by the program's own process before it is loaded, with a
    // descriptor of kBotFolder. The process leads the only group that the
    // program can have.
    kStarted,
    // The program has had a second thread or process.
    kMultiplied,
    // Each of the rest is the last. `value` is the errno, status or signal.
    kCannotRun,
    kExited,
    kKilled,
    kOverMemory,
    kOverProcesses,
    kOverDisk,
  };

  Kind kind = kStarted;
  int value = 0;
};

}  // namespace botarena::warden
