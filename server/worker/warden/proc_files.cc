#include "server/worker/warden/proc_files.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>

namespace botarena::warden {

std::string ReadHead(const std::string& path) {
  char text[4096];
  const int fd = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (fd < 0) return "";
  const ssize_t size = std::max<ssize_t>(read(fd, text, sizeof text), 0);
  close(fd);
  return {text, text + size};
}

int64_t NumberAfter(std::string_view label, const std::string& text) {
  const size_t place = text.find(label);
  return place == text.npos ? 0 : std::atoll(&text[place + label.size()]);
}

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

std::optional<int64_t> ReadRunTime(pid_t process) {
  clockid_t clock;
  timespec time;
  if (clock_getcpuclockid(process, &clock) != 0 ||
      clock_gettime(clock, &time) != 0) {
    return std::nullopt;
  }
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

}  // namespace botarena::warden
