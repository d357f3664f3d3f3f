// Uploads of tests/bots/meanmax_chaser.c, and the workers that run them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sdk/cpp/client.h"
#include "tests/support/spawn.h"

namespace botarena::test {

// Its source, after the lines of `preamble`.
std::string ChaserSource(const std::string& preamble = "");

// Enters it on `meanmax` under a new account, and returns the submission's id.
std::string UploadChaser(Client& client, const std::string& name,
                         const std::string& preamble = "");

Client ConnectTo(const std::string& address);

// Every ranked match that has ended, newest first.
std::vector<v1::Match> AllMatches(const Client& client);

// A worker with one core, once it is connected.
std::unique_ptr<Spawned> StartWorker(const std::string& name,
                                     const std::string& address,
                                     const std::string& token_file,
                                     std::vector<std::string> flags = {});

}  // namespace botarena::test
