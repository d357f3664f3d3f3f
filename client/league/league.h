// What a league's folder remembers. See docs/workbench.md.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "botarena/v1/match.pb.h"
#include "sdk/games/options.h"
#include "sdk/process/descriptor.h"

namespace botarena::client {

// What all matches of a league have in common.
struct LeagueTerms {
  bool operator==(const LeagueTerms&) const = default;

  std::string game;
  int rules_version = 0;
  OptionValues options;
  int seats = 0;
  std::string clock;
  // As for --seed and --level.
  std::vector<std::string> seeds;
  std::string level;
  // A hash of the files that `level` names.
  std::string level_hash;
};

struct LeagueBot {
  // Never used again, so a later bot of this name has none of its results.
  int id = 0;
  std::string name;
  // The BOT as it was typed, and a hash of its program at that time.
  std::string typed;
  std::string version;
  // The BOT that runs the kept copy, and its working folder within the
  // league's.
  std::string command;
  std::string folder;
};

struct LeagueResult {
  int64_t level = 0;
  // The ids of the bots, by seat; kHouse for one of the house's.
  std::vector<int> bots;
  // Names the opponents and the step of a gauntlet. Otherwise empty.
  std::string gauntlet;
  // A file in the folder of records.
  std::string record;
  v1::Match match;
};

inline constexpr int kHouse = 0;

// Each change is written when it returns, so a killed process loses none.
class League {
 public:
  static constexpr int kMostBots = 200;

  // Reads the folder, which may be absent or empty. Only one process at a time
  // can open it `to_change`.
  static absl::StatusOr<League> Open(const std::filesystem::path& folder,
                                     bool to_change);

  bool is_new() const { return terms_.game.empty(); }
  const LeagueTerms& terms() const { return terms_; }
  const std::vector<LeagueBot>& bots() const { return bots_; }
  // Also those of bots that have been removed.
  const std::vector<LeagueResult>& results() const { return results_; }
  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path records_folder() const { return folder_ / "records"; }
  // Ignores letter case. The error lists the bots.
  absl::StatusOr<LeagueBot> Find(const std::string& name) const;

  void SetTerms(LeagueTerms terms) { terms_ = std::move(terms); }
  // Keeps a copy of the program that `words` start, unless they are empty.
  // Returns the names of the copied files.
  absl::StatusOr<std::vector<std::string>> Add(
      LeagueBot bot, const std::string& protocol,
      const std::vector<std::string>& words);
  absl::Status Remove(int id);
  absl::Status Append(LeagueResult result);

 private:
  absl::Status ReadIndex();
  absl::Status ReadResults();
  absl::Status WriteIndex() const;

  std::filesystem::path folder_;
  LeagueTerms terms_;
  std::vector<LeagueBot> bots_;
  int last_id_ = kHouse;
  std::vector<LeagueResult> results_;
  // Open and locked if the league may be changed.
  child::Descriptor results_file_;
};

}  // namespace botarena::client
