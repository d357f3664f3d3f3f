// Measures a sandbox from inside, where /proc shows nothing else.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace botarena::warden {

// What all processes but the warden use together.
struct Usage {
  int64_t processes = 0;
  int64_t threads = 0;
  int64_t disk_bytes = 0;
  // With the files, which are held in memory, but without shared anonymous
  // mappings, whose pages a process can hold without showing them.
  int64_t memory_bytes = 0;
};

// What the files in `folder` take, unless it is read-only.
int64_t BytesWrittenIn(const char* folder);

// The first `given_bytes` in the working folder do not count.
Usage MeasureUsage(int64_t given_bytes);

// The nanoseconds that each process has run. While they stay the same so does
// the usage, which costs far more to measure.
using RunTimes = std::map<std::string, int64_t>;
RunTimes ReadRunTimes();

}  // namespace botarena::warden
