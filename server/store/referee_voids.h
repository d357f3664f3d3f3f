// Sets aside a version that keeps making an own game's referee fail.
#pragma once

#include <string>
#include <vector>

#include "server/store/accounts.h"
#include "server/store/sql.h"

namespace botarena::server {

// What such a version's owner is told.
inline constexpr char kWhySetAside[] =
    "this version is set aside, as the referee keeps failing in its matches; "
    "enter another, or tell the organiser";

// Counts a ranked match that its referee made void. `suspects` are seats.
// One is set aside, and the organiser told, once it has been a suspect far
// more often than chance and the other versions' rate explain.
absl::Status CountRefereeVoid(Sql& sql, const std::string& ladder,
                              int64_t round_id,
                              const std::vector<Entrant>& entrants,
                              const std::vector<int>& suspects);

absl::StatusOr<bool> IsSetAside(Sql& sql, int64_t version_id);

// Brings back the versions of `bot` or, if it is empty, of all. A ladder whose
// closing round has begun is left as it is.
absl::Status ForgetRefereeVoids(Sql& sql, const std::string& ladder,
                                const std::string& bot = "");

}  // namespace botarena::server
