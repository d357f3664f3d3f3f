// Messages to and from the JSON and the queries of the HTTP port.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "google/protobuf/struct.pb.h"
#include "server/web/http.h"

namespace botarena::server {

// On one line, with the proto's own field names, zeros included.
std::string ToJson(const google::protobuf::Message& message);
std::string JsonString(absl::string_view text);
// Of items that are JSON already.
std::string JsonList(const std::vector<std::string>& items);

// Writes its members in the order given. Names are not escaped.
class JsonObject {
 public:
  JsonObject& Json(absl::string_view name, absl::string_view json);
  JsonObject& Text(absl::string_view name, absl::string_view text);
  JsonObject& Number(absl::string_view name, int number);
  JsonObject& Flag(absl::string_view name, bool flag);

  std::string ToString() const;
  HttpResponse ToResponse() const;

 private:
  std::string members_;
};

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
