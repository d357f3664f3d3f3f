#include "server/worker/warden/usage.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <string>
#include <string_view>
#include <vector>

#include "server/worker/warden/notice.h"

namespace botarena::warden {
namespace {

// The kernel's own memory for a file, and the most that a socket buffers.
constexpr int64_t kBytesPerFile = 1024;
constexpr int64_t kBytesPerSocket = 512 * 1024;

// Empty if the process has gone.
std::string ReadHead(const std::string& path) {
  std::string text(4096, '\0');
  const int fd = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (fd < 0) return "";
  text.resize(std::max<ssize_t>(read(fd, text.data(), text.size()), 0));
  close(fd);
  return text;
}

int64_t NumberAfter(std::string_view label, const std::string& text) {
  const size_t place = text.find(label);
  return place == text.npos ? 0 : std::atoll(&text[place + label.size()]);
}

// The numbers of the processes or threads in `folder`, but for the warden's.
std::vector<std::string> TasksIn(const std::string& folder) {
  std::vector<std::string> tasks;
  DIR* listing = opendir(folder.c_str());
  if (listing == nullptr) return tasks;
  while (const dirent* entry = readdir(listing)) {
    if (std::atoi(entry->d_name) > 1) tasks.emplace_back(entry->d_name);
  }
  closedir(listing);
  return tasks;
}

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

int64_t BytesWrittenIn(const char* folder) {
  struct statvfs disk;
  if (statvfs(folder, &disk) != 0 || (disk.f_flag & ST_RDONLY) != 0) return 0;
  return (disk.f_blocks - disk.f_bfree) * disk.f_frsize +
         (disk.f_files - disk.f_ffree) * kBytesPerFile;
}

}  // namespace

Usage MeasureUsage() {
  Usage usage;
  usage.disk_bytes =
      BytesWrittenIn(kBotFolder) + BytesWrittenIn(kScratchFolder);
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
    clockid_t clock;
    timespec time = {};
    if (clock_getcpuclockid(std::stoi(process), &clock) == 0) {
      clock_gettime(clock, &time);
    }
    times[process] = time.tv_sec * 1'000'000'000 + time.tv_nsec;
  }
  return times;
}

bool HasMultiplied() {
  // It ends with the newest task's number in this namespace.
  return !ReadHead("/proc/loadavg").ends_with(" 2\n");
}

}  // namespace botarena::warden
