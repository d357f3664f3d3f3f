// Starting a tournament, and showing a staged one.
#pragma once

#include "botarena/v1/admin.pb.h"
#include "server/engine/services.h"

namespace botarena::server {

// These do what the calls of the same names do. See admin_service.proto.
absl::StatusOr<v1::Tournament> StartTournament(
    Services& services, const v1::StartTournamentRequest& request);
absl::StatusOr<v1::Tournament> GetTournament(Services& services,
                                             const std::string& ladder_name,
                                             const std::string& name);
absl::StatusOr<v1::Tournament> Show(Services& services,
                                    const v1::ShowRequest& request);

}  // namespace botarena::server
