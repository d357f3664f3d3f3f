// A flood-fill solver that knows only the mms simulator's protocol. It drives
// to the centre and home again until a trip teaches it nothing, then exits.
// Its cell (0,0) is the south-west one, and its y grows northward.
#include <array>
#include <cstdlib>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

namespace {

// North, east, south, west.
constexpr std::array<int, 4> kDx = {0, 1, 0, -1};
constexpr std::array<int, 4> kDy = {1, 0, -1, 0};
constexpr int kCutOff = -1;

void Tell(const std::string& command) { std::cout << command << std::endl; }

std::string Ask(const std::string& command) {
  Tell(command);
  std::string answer;
  if (!(std::cin >> answer)) std::exit(0);
  return answer;
}

void Do(const std::string& command) {
  if (Ask(command) == "ack") return;
  std::cerr << command << " failed\n";
  std::exit(1);
}

class Mouse {
 public:
  Mouse(int width, int height)
      : width_(width),
        height_(height),
        walls_(width * height),
        visited_(width * height) {}

  std::vector<int> Centre() const {
    const int west = (width_ - 1) / 2, east = width_ / 2;
    const int south = (height_ - 1) / 2 * width_, north = height_ / 2 * width_;
    return {south + west, south + east, north + west, north + east};
  }

  int cells_visited() const { return cells_visited_; }

  // False if the walls cut it off from all of `targets`.
  bool DriveTo(const std::vector<int>& targets) {
    for (;;) {
      Sense();
      const std::vector<int> distance = Flood(targets);
      if (distance[cell_] <= 0) return distance[cell_] == 0;
      for (const int quarters : {0, 1, 3, 2}) {
        const int next = Beyond(cell_, (heading_ + quarters) % 4);
        if (next == kCutOff || distance[next] >= distance[cell_]) continue;
        Turn(quarters);
        Do("moveForward");
        cell_ = next;
        break;
      }
    }
  }

 private:
  // The next cell, unless the rim or a known wall is in the way.
  int Beyond(int cell, int way) const {
    const int x = cell % width_ + kDx[way];
    const int y = cell / width_ + kDy[way];
    const bool outside = x < 0 || x >= width_ || y < 0 || y >= height_;
    return outside || walls_[cell][way] ? kCutOff : y * width_ + x;
  }

  void Sense() {
    if (visited_[cell_]) return;
    visited_[cell_] = true;
    ++cells_visited_;
    Tell("setColor " + std::to_string(cell_ % width_) + " " +
         std::to_string(cell_ / width_) + " g");
    int way = heading_;
    for (const char* side : {"Front", "Right", "Back", "Left"}) {
      const int next = Beyond(cell_, way);
      if (next != kCutOff && Ask(std::string("wall") + side) == "true") {
        walls_[cell_][way] = walls_[next][(way + 2) % 4] = true;
      }
      way = (way + 1) % 4;
    }
  }

  std::vector<int> Flood(const std::vector<int>& targets) const {
    std::vector<int> distance(walls_.size(), kCutOff);
    std::queue<int> waiting;
    for (const int target : targets) {
      distance[target] = 0;
      waiting.push(target);
    }
    for (; !waiting.empty(); waiting.pop()) {
      for (int way = 0; way < 4; ++way) {
        const int next = Beyond(waiting.front(), way);
        if (next == kCutOff || distance[next] != kCutOff) continue;
        distance[next] = distance[waiting.front()] + 1;
        waiting.push(next);
      }
    }
    return distance;
  }

  void Turn(int quarters) {
    heading_ = (heading_ + quarters) % 4;
    if (quarters == 3) return Do("turnLeft");
    for (int i = 0; i < quarters; ++i) Do("turnRight");
  }

  int width_;
  int height_;
  std::vector<std::array<bool, 4>> walls_;
  std::vector<bool> visited_;
  int cells_visited_ = 0;
  int cell_ = 0;
  int heading_ = 0;
};

}  // namespace

int main() {
  const int width = std::stoi(Ask("mazeWidth"));
  const int height = std::stoi(Ask("mazeHeight"));
  Mouse mouse(width, height);
  int known = 0;
  while (mouse.DriveTo(mouse.Centre()) && mouse.cells_visited() > known) {
    mouse.DriveTo({0});
    known = mouse.cells_visited();
  }
  return 0;
}
