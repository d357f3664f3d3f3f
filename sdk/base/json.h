// JSON that has no message of its own. Only the two programs include this, so
// that a bot needs no JSON library.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "absl/strings/str_replace.h"
#include "sdk/base/proto_json.h"

namespace botarena {

// Keeps its members in the order given.
using Json = nlohmann::ordered_json;

inline Json ToJson(const google::protobuf::Message& message) {
  return Json::parse(ToJsonText(message), nullptr, /*allow_exceptions=*/false);
}

// On one line, in ASCII, with U+FFFD for whatever was not UTF-8. As in a
// message's JSON, "<" is escaped, so that it opens no tag in a page.
inline std::string ToJsonText(const Json& json) {
  return absl::StrReplaceAll(
      json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace),
      {{"<", "\\u003c"}});
}

}  // namespace botarena
