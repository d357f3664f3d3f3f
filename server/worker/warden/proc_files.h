// Reads the sandbox's own /proc, which shows nothing outside it.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace botarena::warden {

// The first 4 KiB of a file. Empty if its process has gone.
std::string ReadHead(const std::string& path);

// 0 if `text` does not have `label`.
int64_t NumberAfter(std::string_view label, const std::string& text);

// The numbers of the processes or threads in `folder`, but for the warden's.
std::vector<std::string> TasksIn(const std::string& folder);

// The nanoseconds that a process has run, with its threads that have ended.
// Empty if it has gone.
std::optional<int64_t> ReadRunTime(pid_t process);

}  // namespace botarena::warden
