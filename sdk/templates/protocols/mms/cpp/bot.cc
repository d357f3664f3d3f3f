// Heads for the middle, always into the open cell that it has visited least.
//
// To do better: remember the walls and flood the maze, then send ackReset and
// drive the best route.
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <utility>

// North, east, south and west.
constexpr int kEast[] = {0, 1, 0, -1};
constexpr int kNorth[] = {1, 0, -1, 0};
constexpr const char* kSides[] = {"wallFront", "wallRight", "wallBack",
                                  "wallLeft"};

std::string Ask(const std::string& command) {
  std::cout << command << std::endl;
  std::string answer;
  if (!(std::cin >> answer)) std::exit(0);
  return answer;
}

int main() {
  const int width = std::stoi(Ask("mazeWidth"));
  const int height = std::stoi(Ask("mazeHeight"));
  const auto off_middle = [&](int x, int y) {
    return std::abs(2 * x + 1 - width) / 2 + std::abs(2 * y + 1 - height) / 2;
  };
  std::map<std::pair<int, int>, int> visits;
  for (int x = 0, y = 0, heading = 0; off_middle(x, y) > 0;) {
    ++visits[{x, y}];
    std::cout << "setColor " << x << ' ' << y << " g\n";
    std::map<int, int> turns_by_cost;
    for (int turns = 0; turns < 4; ++turns) {
      const int way = (heading + turns) % 4;
      const int to_x = x + kEast[way], to_y = y + kNorth[way];
      if (Ask(kSides[turns]) == "false")
        turns_by_cost.emplace(
            1000 * visits[{to_x, to_y}] + off_middle(to_x, to_y), turns);
    }
    const int turns = turns_by_cost.begin()->second;
    if (turns == 3) Ask("turnLeft");
    for (int i = 0; i < turns % 3; ++i) Ask("turnRight");
    Ask("moveForward");
    heading = (heading + turns) % 4;
    x += kEast[heading];
    y += kNorth[heading];
  }
}
