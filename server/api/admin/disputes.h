// Changes what counts on a ladder, at the organiser's word.
#pragma once

#include <functional>
#include <string>

#include "botarena/v1/admin.pb.h"
#include "server/engine/services.h"
#include "server/store/corrections.h"

namespace botarena::server {

// One line of text, as a correction's reason must be.
absl::Status CheckReason(const std::string& reason);

// Does what Admin.Correct does. It stops waiting for a build once `is_gone`.
absl::StatusOr<v1::Report> Correct(Services& services,
                                   const v1::CorrectRequest& request,
                                   const std::function<bool()>& is_gone);

}  // namespace botarena::server
