// Tells a broken tool of the host from a program that fails.
#pragma once

#include <stop_token>
#include <string>

#include "absl/status/status.h"
#include "botarena/work/work.pb.h"
#include "sdk/process/process.h"
#include "server/worker/sandbox.h"

namespace botarena::server {

// Whether this is how a shell, a wrapper or the dynamic loader ends when it
// cannot start a program.
bool MeansNotStarted(child::Process::Exit exit);

// Fails if `word` names a tool that the host has lost, or that cannot start.
// It runs in a sandbox with no arguments, input or files, so that no upload has
// a say in the result. Any other word passes.
absl::Status TryTool(const Sandbox& sandbox, const std::string& word,
                     const work::Allowance& allowance,
                     const std::stop_token& stop);

// For a build `script` that has failed. As TryTool for its first word, and it
// also fails if that is a compiler that cannot build an empty program.
absl::Status TryBuildTool(const Sandbox& sandbox, const std::string& script,
                          const work::Allowance& allowance,
                          const std::stop_token& stop);

}  // namespace botarena::server
