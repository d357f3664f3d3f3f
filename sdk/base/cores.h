#pragma once

#include <sched.h>

namespace botarena {

// The cores that this process may run on; at least 1.
inline int CountCores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0
             ? CPU_COUNT(&allowed)
             : 1;
}

}  // namespace botarena
