#include <stdexcept>

#include "botarena/v1/queries.pb.h"
#include "sdk/base/text.h"
#include "server/web/fields.h"
#include "server/web/maze_body.h"
#include "server/web/messages.h"
#include "tests/fuzz/targets.h"

namespace botarena::test {
namespace {

// What is accepted goes on to the database and to proto strings.
bool IsAccepted(const absl::StatusOr<server::Fields>& fields) {
  if (!fields.ok()) return false;
  for (const auto& [name, value] : *fields) {
    if (RepairUtf8(value) != value || value.find('\0') != std::string::npos) {
      throw std::logic_error("a field is not text: " + Quoted(value));
    }
  }
  return true;
}

bool ReadTarget(absl::string_view target) {
  const size_t mark = target.find('?');
  const auto segments = server::SegmentsOf(target.substr(0, mark));
  if (!segments.ok()) return false;
  const auto names = server::NamesIn("/{first}/{rest...}", *segments);
  const auto query = server::ReadForm(target.substr(mark + 1));
  v1::ListMatchesRequest request;
  return names && IsAccepted(*names) && IsAccepted(query) &&
         server::SetFields(*query, request).ok();
}

bool ReadBody(absl::string_view body) {
  return IsAccepted(server::ReadFields(body, server::EncodingOf(body, "")));
}

bool ReadMove(absl::string_view body) {
  google::protobuf::Value value;
  const auto object = server::ReadJsonObject(body);
  if (!object.ok()) return false;
  *value.mutable_struct_value() = *object;
  v1::Move move;
  return server::ReadJsonValue(value, move).ok();
}

bool ReadAsEachPart(absl::string_view input) {
  const bool as_target = ReadTarget(input);
  const bool as_body = ReadBody(input);
  return ReadMove(input) || as_target || as_body;
}

std::vector<std::string> Parts() {
  return {"/api/v1/matches?bot=a%20b&outcome=timeout&limit=5&live=true",
          "token=T&cmd=guess&matrix=6c%2D11",
          "token: T\r\ncmd: left\n",
          R"({"token": "T\u00e9", "seed": -12, "cmd": null})",
          R"({"frame": 1, "maze": {"action": "GUESS", "map": "6c-11"}})",
          R"({"resign": {"reason": "enough"}})"};
}

}  // namespace

std::vector<FuzzTarget> HttpTargets() {
  return {{"http", ReadAsEachPart, Parts}};
}

}  // namespace botarena::test
