// A round's pairwise totals, kept in memory: a large round has millions, which
// take longer to read than to fit.
#pragma once

#include <cstdint>
#include <vector>

#include "sdk/stats/bradley_terry.h"
#include "server/store/results.h"

namespace botarena::server {

class PairTable {
 public:
  // Reads the totals that the matches after `known_serial` have changed, up to
  // `newest_serial` at least.
  absl::Status Update(Sql& sql, int64_t round_id, int64_t known_serial,
                      int64_t newest_serial);

  // The totals among these versions, each given by its index in the list.
  std::vector<PairTotal> Among(const std::vector<int64_t>& version_ids) const;

 private:
  // In order of their ids.
  std::vector<PairResults> pairs_;
};

}  // namespace botarena::server
