// Searches for the best values of noisy parameters. See docs/ratings.md.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "sdk/base/random.h"

namespace botarena {

// Fits a smooth model of strength to all comparisons so far, and draws new
// points from where that model is high. Each coordinate is from 0 to 1.
class Tuner {
 public:
  using Point = std::vector<double>;

  static constexpr int kMostParameters = 24;

  // `start` is the best until there are results.
  Tuner(Point start, int64_t seed);
  ~Tuner();

  // Two points that are worth comparing.
  std::array<Point, 2> Propose();
  // `first` did better than `second` by `lead`, from -1 to 1.
  void Add(const Point& first, const Point& second, double lead);
  Point Best();

 private:
  class Model;

  Point Draw();
  // Draws each coordinate afresh. At a `temperature` of 0 it takes the best.
  void Sweep(Point& point, double temperature);

  std::unique_ptr<Model> model_;
  Point start_;
  // The model's peak, as last found.
  Point peak_;
  // The number of comparisons at which the model is next fitted.
  int next_fit_;
  Random random_;
};

}  // namespace botarena
