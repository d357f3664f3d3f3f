// Messages as JSON, in Protobuf's mapping.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"

namespace botarena {

// On one line, with the proto's own field names, zeros included.
std::string ToJsonText(const google::protobuf::Message& message);

inline constexpr int kDeepestJson = 32;
// Refuses text whose lists and objects are nested more deeply.
absl::Status CheckJsonDepth(absl::string_view text);

enum class UnknownFields { kIgnore, kRefuse };

// Reads a stranger's JSON object. The error may run over several lines, of
// which the later ones quote the input.
absl::Status ParseJsonObject(absl::string_view text, UnknownFields unknown,
                             google::protobuf::Message& message);

}  // namespace botarena
