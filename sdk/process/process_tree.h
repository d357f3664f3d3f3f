// Ends a child together with every process that it started.
#pragma once

#include <sys/types.h>

#include "sdk/process/descriptor.h"

namespace botarena::child {

// A descriptor that becomes readable when process `pid` has ended. Not open if
// there is no such process.
Descriptor WatchProcess(pid_t pid);

// Has the kernel kill process group `group` as soon as either end of `pipe`
// closes, which happens however this process ends. Never write to the pipe.
void TieToLifeline(pid_t group, const Channel& pipe);

// Kills `leader`, an unreaped child that leads a session, with its descendants
// and their sessions, and waits briefly until they are gone. An orphan that has
// left those sessions is found if its standard error is still `error_pipe`.
void KillProcessTree(pid_t leader, const Descriptor& error_pipe);

}  // namespace botarena::child
