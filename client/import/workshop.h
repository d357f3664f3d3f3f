// A temporary folder in which an import runs tools such as javac.
#pragma once

#include <filesystem>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sdk/match/own_games/referee_program.h"
#include "sdk/process/archive/file_tree.h"

namespace botarena::client {

// Reads a folder of someone's project, without hidden files, links and
// node_modules. A folder that is absent is empty.
absl::StatusOr<Files> ReadProjectFolder(const std::filesystem::path& folder);

class Workshop {
 public:
  // `stop` ends its tools.
  static absl::StatusOr<std::unique_ptr<Workshop>> Open(std::stop_token stop);
  ~Workshop();

  // Returns the path of a new folder within it, which holds `files`.
  absl::StatusOr<std::filesystem::path> Add(const Files& files);

  // A tool that fails is no error.
  absl::StatusOr<ProgramOutput> Run(const std::vector<std::string>& words,
                                    const std::filesystem::path& folder) const;

 private:
  Workshop(std::filesystem::path root, std::stop_token stop)
      : root_(std::move(root)), stop_(std::move(stop)) {}

  const std::filesystem::path root_;
  const std::stop_token stop_;
  int folders_ = 0;
};

}  // namespace botarena::client
