// The flags that `arena play` and every SDK bot have in common.
#pragma once

#include <string>
#include <vector>

#include "sdk/cli/level_flags.h"
#include "sdk/cpp/client.h"

namespace botarena {

void DeclareServer(Flags& flags, std::string& server);

// The ladder called `name`. The error lists the server's ladders.
absl::StatusOr<v1::Ladder> FindLadder(const Client& client,
                                      const std::string& name);

struct JoinFlags {
  std::string name;
  std::string version;
  // 0 means no end.
  int matches = 1;
  int parallel = 1;
  bool practice = false;
  LevelFlags level;
  std::string clock;
  std::vector<std::string> opponents;
  std::string room;
  bool with_par = false;
  bool unrecorded = false;

  // Declares all but --name, which only `arena play` requires.
  void Declare(Flags& flags);

  absl::StatusOr<v1::Join> ToJoin(const v1::Ladder& ladder) const;
};

}  // namespace botarena
