// A gRPC echo: the most that the transport could carry.
#pragma once

namespace botarena::test {

// Answers each message of a Play stream with the PlayResponse that is on
// standard input, from one completion queue, until the process is killed.
// Prints "listening on ADDRESS" on standard error.
void ServeEcho();

}  // namespace botarena::test
