#include "server/worker/warden/usage.h"

#include <sys/statvfs.h>

#include <algorithm>

#include "server/worker/warden/notice.h"
#include "server/worker/warden/proc_files.h"

namespace botarena::warden {
namespace {

// The kernel's own memory for a file, and the most that a socket buffers.
constexpr int64_t kBytesPerFile = 1024;
constexpr int64_t kBytesPerSocket = 512 * 1024;

int64_t MemoryIn(const std::string& status) {
  int64_t kilobytes = 0;
  for (const char* label :
       {"\nRssAnon:", "\nVmSwap:", "\nVmPTE:", "\nHugetlbPages:"}) {
    kilobytes += NumberAfter(label, status);
  }
  return kilobytes * 1024;
}

// A process whose first thread has exited shows its memory only in the others.
int64_t MemoryOfThreads(const std::string& process) {
  const std::string folder = "/proc/" + process + "/task/";
  for (const std::string& thread : TasksIn(folder)) {
    if (const int64_t bytes = MemoryIn(ReadHead(folder + thread + "/status"))) {
      return bytes;
    }
  }
  return 0;
}

}  // namespace

int64_t BytesWrittenIn(const char* folder) {
  struct statvfs disk;
  if (statvfs(folder, &disk) != 0 || (disk.f_flag & ST_RDONLY) != 0) return 0;
  return (disk.f_blocks - disk.f_bfree) * disk.f_frsize +
         (disk.f_files - disk.f_ffree) * kBytesPerFile;
}

Usage MeasureUsage(int64_t given_bytes) {
  Usage usage;
  usage.disk_bytes =
      std::max<int64_t>(BytesWrittenIn(kBotFolder) - given_bytes, 0) +
      BytesWrittenIn(kScratchFolder);
  usage.memory_bytes =
      usage.disk_bytes +
      kBytesPerSocket *
          NumberAfter("sockets: used", ReadHead("/proc/net/sockstat"));
  for (const std::string& process : TasksIn("/proc")) {
    const std::string status = ReadHead("/proc/" + process + "/status");
    const int64_t bytes = MemoryIn(status);
    ++usage.processes;
    usage.threads += NumberAfter("\nThreads:", status);
    usage.memory_bytes += bytes > 0 ? bytes : MemoryOfThreads(process);
  }
  return usage;
}

RunTimes ReadRunTimes() {
  RunTimes times;
  for (const std::string& process : TasksIn("/proc")) {
    times[process] = ReadRunTime(std::stoi(process)).value_or(0);
  }
  return times;
}

}  // namespace botarena::warden
