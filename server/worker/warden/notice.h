// What a worker and the warden of one of its sandboxes agree on.
#pragma once

#include <sys/types.h>

#include <cstdint>

namespace botarena::warden {

// A socket of packets, on which the warden sends notices. Any packet from the
// worker asks for kTimes. When the worker's end closes, the sandbox ends.
inline constexpr int kControlFd = 3;
// Files that hold the program's seccomp filter: one that puts some calls to the
// warden, and one for a host that does not allow that.
inline constexpr int kFilterFd = 4;
inline constexpr int kPlainFilterFd = 5;

// The program's working folder, and its scratch folder.
inline constexpr char kBotFolder[] = "/bot";
inline constexpr char kScratchFolder[] = "/tmp";
// If the sandbox has this folder, the working folder begins as a copy of it.
inline constexpr char kUploadFolder[] = "/upload";

// The program's user, which the sandbox calls "bot". If the worker is root it
// is that outside too, since the kernel does not limit root's processes.
inline constexpr uid_t kNobody = 65534;

// Of all the program's threads and processes together, since it started.
struct Times {
  // Time on a core. It may be too high, but never too low.
  int64_t running_ns = 0;
  // Time waiting for their core, even while another of them had it.
  int64_t waiting_ns = 0;
  // The least time for which something else must have kept them from it.
  int64_t surely_kept_ns = 0;
};

struct Notice {
  enum Kind {
    // The first, sent by the program's own process before it is loaded, with a
    // descriptor of kBotFolder. The process leads the only group that the
    // program can have.
    kStarted,
    // The answer to the worker's question.
    kTimes,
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
  // With kTimes, kExited and kKilled.
  Times times;
};

}  // namespace botarena::warden
