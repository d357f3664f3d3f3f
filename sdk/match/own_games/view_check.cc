#include "sdk/match/own_games/view_check.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/match.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

using nlohmann::json;

struct ShapeKind {
  const char* name;
  size_t fewest_numbers;
  const char* example;
};

constexpr ShapeKind kShapeKinds[] = {
    {"rect", 4, R"("rect": [X, Y, WIDTH, HEIGHT])"},
    {"circle", 3, R"("circle": [X, Y, RADIUS])"},
    {"line", 2, R"("line": [X, Y, X, Y, ...])"},
    {"polygon", 6, R"("polygon": [X, Y, X, Y, X, Y, ...])"},
    {"image", 4, R"("image": [X, Y, WIDTH, HEIGHT, "FILE"])"},
    {"text", 2, R"("text": [X, Y, "WORDS"])"}};

absl::Status CheckShape(const json& shape, const Files& files) {
  for (const auto& [name, fewest_numbers, example] : kShapeKinds) {
    if (!shape.is_object() || !shape.contains(name)) continue;
    const json parts =
        json::array({shape[name], shape.value("at", json())}).flatten();
    if (std::ranges::count_if(parts, &json::is_number) <
        static_cast<int>(fewest_numbers)) {
      return Invalid(" has too few numbers; write it as ", example);
    }
    if (name != absl::string_view("image")) return absl::OkStatus();
    const auto file = std::ranges::find_if(parts, &json::is_string);
    const std::string path =
        file == parts.end() ? ""
                            : CleanPath(file->get<std::string>()).value_or("");
    if (IsImage(path) && files.contains(path)) return absl::OkStatus();
    return Invalid(" names ", Quoted(path),
                   ", which is no image in the game's folder; write it as ",
                   example);
  }
  return Invalid(
      " must be an object with one of rect, circle, line, polygon, text and "
      "image");
}

}  // namespace

bool IsImage(absl::string_view path) {
  return std::ranges::any_of(
      std::initializer_list<const char*>{".png", ".jpg", ".jpeg", ".gif",
                                         ".webp", ".svg"},
      [path](const char* ending) {
        return absl::EndsWithIgnoreCase(path, ending);
      });
}

absl::Status CheckView(const v1::text::View& view, const GameFile& game,
                       const Files& files) {
  if (view.json().empty()) return absl::OkStatus();
  const json members = json::parse(view.json());
  for (const auto& member : members.items()) {
    if (member.key() == "size" || member.key() == "shapes" ||
        member.key() == "data")
      continue;
    return Invalid(Printable(member.key(), 60),
                   " is ignored; a view has text, size, shapes and data");
  }
  if (!members.contains("shapes")) {
    if (!members.contains("data") || !game.renderer.empty() ||
        !view.text().empty())
      return absl::OkStatus();
    return Invalid("data is drawn by nothing; name a renderer in game.toml");
  }
  const json size = members.value("size", json());
  const auto is_length = [](const json& side) {
    return side.is_number() && side > 0;
  };
  if (!size.is_array() || size.size() != 2 ||
      !std::ranges::all_of(size, is_length)) {
    return Invalid("size must be [WIDTH, HEIGHT] in a view that has shapes");
  }
  const json& shapes = members["shapes"];
  if (!shapes.is_array()) return Invalid("shapes must be a list");
  for (size_t i = 0; i < shapes.size(); ++i) {
    const absl::Status checked = CheckShape(shapes[i], files);
    if (!checked.ok()) return Invalid("shapes[", i, "]", checked.message());
  }
  return absl::OkStatus();
}

}  // namespace botarena
