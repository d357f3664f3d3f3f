// Reads the body of a request to /maze, which CodeAbbey's programs send in
// three formats and under any content type.
#pragma once

#include "server/web/http.h"

namespace botarena::server {

enum class Encoding { kForm, kLines, kJson };

// The body outweighs its content `type`, since curl labels every body a form.
Encoding EncodingOf(absl::string_view body, absl::string_view type);

// Reads a form, lines of "name: value", or a flat JSON object.
absl::StatusOr<Fields> ReadFields(absl::string_view body, Encoding encoding);

}  // namespace botarena::server
