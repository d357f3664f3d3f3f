// Reads messages from the JSON and the queries of requests.
#pragma once

#include "google/protobuf/struct.pb.h"
#include "server/web/http.h"

namespace botarena::server {

absl::StatusOr<google::protobuf::Struct> ReadJsonObject(absl::string_view text);

// Reads `value` as `message`, and refuses fields that it does not have.
absl::Status ReadJsonValue(const google::protobuf::Value& value,
                           google::protobuf::Message& message);

// Strings and whole numbers as text. Null is left out, and the rest refused.
absl::StatusOr<Fields> FlatFields(const google::protobuf::Struct& object);

// Sets the message's text, number, bool and enum fields by name. An empty value
// sets nothing, and an enum's may be short: "timeout" is OUTCOME_TIMEOUT.
absl::Status SetFields(const Fields& fields,
                       google::protobuf::Message& message);

}  // namespace botarena::server
