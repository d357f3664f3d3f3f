// The referee of light cycles. It reads a JSON object on each line, and prints
// one in reply. It needs nlohmann's JSON library (nlohmann-json3-dev).
#include <algorithm>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <random>
#include <ranges>
#include <set>
#include <sstream>
#include <string>
#include <vector>

using nlohmann::json;
using std::to_string;
using Cell = std::pair<int, int>;

const std::map<std::string, Cell> kSteps = {
    {"UP", {0, -1}}, {"DOWN", {0, 1}}, {"LEFT", {-1, 0}}, {"RIGHT", {1, 0}}};

struct Game {
  explicit Game(const json& start)
      : size(std::stoi(start["options"]["size"].get<std::string>())) {
    // The seats begin opposite each other, so that none has more room.
    std::mt19937_64 dice(std::stoll(start["seed"].get<std::string>()));
    const int x = 1 + dice() % (size / 2 - 1), y = 1 + dice() % (size / 2 - 1);
    const int far = size - 1;
    trails = {{{x, y}}, {{far - x, far - y}}, {{far - y, x}}, {{y, far - x}}};
    trails.resize(start["seats"]);
    for (int seat = 0; seat < std::ssize(trails); ++seat) riding.insert(seat);
  }

  // Moves all cycles at once, and returns the seats that the rules put out.
  json Play(const json& answers) {
    json out = json::array();
    std::map<int, Cell> targets;
    for (const json& answer : answers) {
      // It crashed or ran out of time, which the arena records.
      if (answer.contains("failed")) continue;
      const int seat = answer["seat"];
      std::string word = answer["lines"][0];
      std::erase_if(word, [](unsigned char c) { return std::isspace(c); });
      for (char& c : word) c = std::toupper(static_cast<unsigned char>(c));
      if (const auto step = kSteps.find(word); step != kSteps.end()) {
        const auto [x, y] = trails[seat].back();
        targets[seat] = {x + step->second.first, y + step->second.second};
      } else {
        out.push_back({{"seat", seat},
                       {"outcome", "illegal_move"},
                       {"reason", "a move is UP, DOWN, LEFT or RIGHT"}});
      }
    }
    riding.clear();
    for (const auto& [seat, cell] : targets) {
      if (const char* reason = CrashAt(cell, targets)) {
        out.push_back(
            {{"seat", seat}, {"outcome", "lost"}, {"reason", reason}});
      } else {
        riding.insert(seat);
      }
    }
    for (const int seat : riding) trails[seat].push_back(targets[seat]);
    is_first_turn = false;
    return out;
  }

  const char* CrashAt(Cell cell, const std::map<int, Cell>& targets) const {
    const auto [x, y] = cell;
    if (std::min(x, y) < 0 || std::max(x, y) >= size) return "it hit the wall";
    if (std::ranges::count(std::views::join(trails), cell) > 0)
      return "it hit a trail";
    if (std::ranges::count(std::views::values(targets), cell) > 1)
      return "it hit another cycle";
    return nullptr;
  }

  std::string InputFor(int seat) const {
    std::ostringstream text;
    if (is_first_turn)
      text << size << ' ' << trails.size() << ' ' << seat << '\n';
    for (int other = 0; other < std::ssize(trails); ++other) {
      const auto [x, y] =
          riding.contains(other) ? trails[other].back() : Cell(-1, -1);
      text << x << ' ' << y << '\n';
    }
    return text.str();
  }

  // Text for terminals, and shapes for browsers. A shape with an id glides.
  json View() const {
    std::string text;
    for (int i = 1; i <= size * size; ++i) text += i % size == 0 ? ".\n" : ". ";
    json shapes = {{{"rect", {0, 0, size, size}}, {"color", "#0b1020"}}};
    for (int seat = 0; seat < std::ssize(trails); ++seat) {
      std::vector<double> points;
      for (const auto& [x, y] : trails[seat]) {
        text[2 * (y * size + x)] =
            Cell(x, y) == trails[seat].back() ? '0' + seat : "ox+="[seat];
        points.insert(points.end(), {x + 0.5, y + 0.5});
      }
      json trail = {{"color", "seat" + to_string(seat)},
                    {"opacity", riding.contains(seat) ? 1 : 0.35}};
      json cycle = trail;
      trail.update({{"line", points},
                    {"width", 0.45},
                    {"id", "trail" + to_string(seat)}});
      cycle.update({{"circle", {points.end()[-2], points.back(), 0.45}},
                    {"id", "cycle" + to_string(seat)}});
      shapes.insert(shapes.end(), {trail, cycle});
    }
    return {{"text", text}, {"size", {size, size}}, {"shapes", shapes}};
  }

  int size;
  std::vector<std::vector<Cell>> trails;
  std::set<int> riding;
  bool is_first_turn = true;
};

json Read() {
  std::string line;
  std::getline(std::cin, line);
  return json::parse(line);
}

int main() {
  Game game(Read()["start"]);
  json out = json::array();
  while (true) {
    json message = {{"out", out}, {"view", game.View()}};
    for (const auto& trail : game.trails)
      message["scores"].push_back(trail.size() - 1);
    if (game.riding.size() < 2) {
      message["end"]["tags"]["size"] = game.size;
      std::cout << message << std::endl;
      return 0;
    }
    for (const int seat : game.riding) {
      message["ask"].push_back(
          {{"seat", seat}, {"input", game.InputFor(seat)}});
    }
    std::cout << message << std::endl;
    out = game.Play(Read()["answers"]);
  }
}
