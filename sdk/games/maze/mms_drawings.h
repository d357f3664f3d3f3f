// Turns an mms solver's colours, texts and walls into shapes for its log.
#pragma once

#include <map>
#include <string>

#include "absl/strings/string_view.h"

namespace botarena::maze {

class MmsDrawings {
 public:
  MmsDrawings(int width, int height) : width_(width), height_(height) {}

  // Ignores any other command, and a cell outside the maze.
  void Obey(absl::string_view command, absl::string_view arguments);
  // A line for each shape that has changed since the last call.
  std::string TakeChanges();

 private:
  int width_;
  int height_;
  // The members of each shape, by id. An empty text is no shape.
  std::map<std::string, std::string> drawn_;
  std::map<std::string, std::string> changed_;
};

}  // namespace botarena::maze
