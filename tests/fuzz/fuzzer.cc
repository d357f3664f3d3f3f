// libFuzzer's entry points, for the target that $ARENA_FUZZ names. Its seeds
// are written to the corpus, which is the last argument.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "sdk/base/files.h"
#include "tests/fuzz/targets.h"
#include "tests/support/fixtures.h"

namespace botarena::test {
namespace {

// Without a valid name it lists the targets, and ends the program.
FuzzTarget ChooseTarget() {
  const char* name = std::getenv("ARENA_FUZZ");
  for (const FuzzTarget& target : AllFuzzTargets()) {
    if (name != nullptr && target.name == name) return target;
  }
  for (const FuzzTarget& target : AllFuzzTargets()) {
    std::cout << target.name << std::endl;
  }
  std::exit(name == nullptr ? 0 : 2);
}

const FuzzTarget& Target() {
  static const FuzzTarget kTarget = ChooseTarget();
  return kTarget;
}

void Sow(const std::filesystem::path& corpus) {
  const std::vector<std::string> seeds = Target().seeds();
  if (!std::filesystem::is_directory(corpus)) return;
  for (size_t i = 0; i < seeds.size(); ++i) {
    Must(WriteFile(corpus / ("seed-" + std::to_string(i)), seeds[i]));
  }
}

}  // namespace
}  // namespace botarena::test

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  botarena::test::Sow((*argv)[*argc - 1]);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  botarena::test::Target().run({reinterpret_cast<const char*>(data), size});
  return 0;
}
