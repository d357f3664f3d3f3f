#include "server/ranking/standings.h"

#include <algorithm>
#include <tuple>

namespace botarena::server {

RatedVersion ToRatedVersion(const Row& row) {
  RatedVersion version = {.id = row.Long(0)};
  version.standing.set_bot(row.Text(1));
  version.standing.set_version(row.Text(2));
  version.standing.set_entry(static_cast<v1::Entry>(row.Int(3)));
  return version;
}

std::vector<RatedVersion> RankNewest(std::vector<RatedVersion> versions) {
  const auto name = [](const RatedVersion& version) {
    return std::string_view(version.standing.bot());
  };
  std::ranges::sort(versions, {}, [&](const RatedVersion& version) {
    return std::tuple(name(version), -version.id);
  });
  versions.erase(std::ranges::unique(versions, {}, name).begin(),
                 versions.end());

  for (RatedVersion& version : versions) {
    version.standing.set_provisional(version.standing.matches() <
                                     kMatchesToSettle);
  }
  std::ranges::stable_sort(versions, {}, [](const RatedVersion& version) {
    const v1::Standing& standing = version.standing;
    return std::tuple(standing.provisional(), -standing.low(),
                      -standing.rating());
  });
  int rank = 0;
  for (RatedVersion& version : versions) version.standing.set_rank(++rank);
  return versions;
}

}  // namespace botarena::server
