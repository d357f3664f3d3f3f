// A bare gRPC echo: the most that the transport could carry.
#pragma once

namespace botarena::test {

// Answers each message of a Play stream with `bytes` opaque bytes, from one
// completion queue, until the process is killed. Prints "listening on ADDRESS"
// on standard error.
void ServeEcho(int bytes);

}  // namespace botarena::test
