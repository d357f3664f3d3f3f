// Rides towards the longest stretch of free cells.
//
// To do better: count the free cells that each step leaves within reach.
#include <iostream>
#include <set>
#include <utility>
#include <vector>

struct Step {
  const char* name;
  int dx, dy;
};

constexpr Step kSteps[] = {
    {"UP", 0, -1}, {"RIGHT", 1, 0}, {"DOWN", 0, 1}, {"LEFT", -1, 0}};

int main() {
  int size, seats, me;
  std::cin >> size >> seats >> me;
  std::set<std::pair<int, int>> free;
  for (int i = 0; i < size * size; ++i) free.insert({i % size, i / size});
  std::vector<std::pair<int, int>> heads(seats);
  while (std::cin) {
    for (auto& head : heads) {
      std::cin >> head.first >> head.second;
      free.erase(head);
    }
    const auto [x, y] = heads[me];
    const char* best = "UP";
    int longest = 0;
    for (const auto& [name, dx, dy] : kSteps) {
      int cells = 0;
      while (free.contains({x + dx * (cells + 1), y + dy * (cells + 1)}))
        ++cells;
      if (cells > longest) {
        longest = cells;
        best = name;
      }
    }
    std::cout << best << std::endl;
  }
}
