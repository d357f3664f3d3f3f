#include "sdk/stats/tuner.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace botarena {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// A parameter's effect is a parabola plus some ever fainter waves.
constexpr int kWaves = 8;
constexpr int kTerms = 2 + kWaves;
// The log of the evidence that waves need.
constexpr double kDoubtOfWaves = 2;
// How large the product of two parameters is expected to be, beside a parabola.
constexpr double kInteraction = 0.5;
constexpr int kGridSteps = 100;
// A proposal falls short of the best by about this many deviations of the
// noise.
constexpr double kExploration = 1.0;
// The comparisons for each parameter that are drawn from everywhere.
constexpr int kBlindTrials = 10;
constexpr double kMirroredShare = 0.7;
constexpr int kSweeps = 3;
// Keeps one upset from throwing the fit.
constexpr double kFlattestSlope = 0.1;

using Terms = Eigen::Matrix<double, kTerms, 1>;

// Each is scaled by how large it is expected to be.
Terms TermsAt(double x) {
  Terms terms;
  terms[0] = 0.6 * (2 * x - 1);
  terms[1] = (2 * x - 1) * (2 * x - 1);
  for (int wave = 1; wave <= kWaves; ++wave)
    terms[1 + wave] =
        0.6 * std::cos(std::numbers::pi * wave * x) / (wave * wave);
  return terms;
}

}  // namespace

// A Bayesian regression, in which a lead is expected to be the tanh of the
// difference of two strengths. For wins and losses that is the model of Elo.
class Tuner::Model {
 public:
  explicit Model(int parameters)
      : parameters_(parameters),
        weights_(VectorXd::Zero(parameters * kTerms +
                                parameters * (parameters - 1) / 2)) {}

  int count() const { return static_cast<int>(leads_.size()); }
  // The deviation of a lead; 0 until there has been a fit.
  double noise() const { return noise_; }

  void Add(const Point& first, const Point& second, double lead) {
    const VectorXd difference = Features(first) - Features(second);
    differences_.insert(differences_.end(), difference.begin(),
                        difference.end());
    leads_.push_back(lead);
  }

  // Takes one of Newton's steps. The results themselves choose the ratio of
  // signal to noise, and how far the strength is from a parabola.
  void Improve() {
    const Eigen::Map<const MatrixXd> differences(differences_.data(),
                                                 weights_.size(), count());
    const Eigen::Map<const Eigen::ArrayXd> leads(leads_.data(), count());
    if (leads.isZero()) return;
    const Eigen::ArrayXd gaps = differences.transpose() * weights_;
    const Eigen::ArrayXd roots =
        (1 - gaps.tanh().square()).max(kFlattestSlope).sqrt();
    const VectorXd targets = roots * gaps + (leads - gaps.tanh()) / roots;
    const MatrixXd weighted = differences * roots.matrix().asDiagonal();
    const MatrixXd products = weighted * weighted.transpose();
    const VectorXd moments = weighted * targets;

    double best_evidence = -HUGE_VAL;
    for (const double waviness : {0.0, 0.25, 1.0}) {
      for (const double signal : {0.15, 0.5, 1.5, 5.0, 20.0}) {
        VectorXd scales = VectorXd::Constant(weights_.size(), signal);
        for (Eigen::Index i = 0; i < parameters_; ++i)
          scales.segment<kWaves>(i * kTerms + 2) *= waviness;
        const auto scale = scales.asDiagonal();
        const Eigen::LLT<MatrixXd> factors(
            MatrixXd::Identity(scales.size(), scales.size()) +
            scale * products * scale);
        const VectorXd weights = scale * factors.solve(scale * moments);
        const double variance =
            (targets.squaredNorm() - weights.dot(moments)) / count();
        const double evidence =
            -count() * std::log(variance) / 2 -
            factors.matrixLLT().diagonal().array().log().sum() -
            kDoubtOfWaves * waviness;
        if (!(evidence > best_evidence)) continue;
        best_evidence = evidence;
        weights_ = weights;
        noise_ = std::sqrt(variance);
      }
    }
  }

  double Strength(const Point& point) const {
    return Features(point).dot(weights_);
  }

  // The strength along one coordinate, up to a constant.
  std::array<double, kGridSteps + 1> Profile(const Point& point,
                                             int index) const {
    static const auto kGrid = [] {
      std::array<Terms, kGridSteps + 1> grid;
      for (int i = 0; i <= kGridSteps; ++i)
        grid[i] = TermsAt(1.0 * i / kGridSteps);
      return grid;
    }();
    double slope = 0;
    for (int other = 0; other < parameters_; ++other) {
      if (other != index)
        slope += weights_[PairIndex(index, other)] * PairFactor(point[other]);
    }
    std::array<double, kGridSteps + 1> profile;
    for (int i = 0; i <= kGridSteps; ++i) {
      profile[i] =
          kGrid[i].dot(weights_.segment<kTerms>(Eigen::Index{index} * kTerms)) +
          slope * PairFactor(1.0 * i / kGridSteps);
    }
    return profile;
  }

 private:
  int PairIndex(int a, int b) const {
    const int high = std::max(a, b);
    return parameters_ * kTerms + high * (high - 1) / 2 + std::min(a, b);
  }

  // Among many parameters, each pair is expected to matter less.
  double PairFactor(double x) const {
    return (2 * x - 1) * std::sqrt(kInteraction / std::sqrt(parameters_ - 1));
  }

  VectorXd Features(const Point& point) const {
    VectorXd features(weights_.size());
    for (int a = 0; a < parameters_; ++a) {
      features.segment<kTerms>(Eigen::Index{a} * kTerms) = TermsAt(point[a]);
      for (int b = 0; b < a; ++b)
        features[PairIndex(a, b)] = PairFactor(point[a]) * PairFactor(point[b]);
    }
    return features;
  }

  int parameters_;
  VectorXd weights_;
  double noise_ = 0;
  // For each comparison, a column of the features' differences, and the lead.
  std::vector<double> differences_;
  std::vector<double> leads_;
};

Tuner::Tuner(Point start, int64_t seed)
    : model_(std::make_unique<Model>(start.size())),
      start_(std::move(start)),
      peak_(start_),
      next_fit_(kBlindTrials * static_cast<int>(start_.size())),
      random_(seed) {}

Tuner::~Tuner() = default;

std::array<Tuner::Point, 2> Tuner::Propose() {
  if (model_->count() >= next_fit_) {
    next_fit_ = model_->count() * 21 / 20 + 1;
    model_->Improve();
  }
  std::array<Point, 2> points = {Draw(), Draw()};
  if (model_->noise() == 0 || random_.Fraction() > kMirroredShare)
    return points;
  // Mirror images tell most about where the peak is, and the others about its
  // shape.
  Sweep(peak_, 0);
  for (size_t i = 0; i < peak_.size(); ++i)
    points[1][i] = std::clamp(2 * peak_[i] - points[0][i], 0.0, 1.0);
  return points;
}

Tuner::Point Tuner::Draw() {
  Point point = start_;
  for (double& x : point) x = random_.Fraction();
  if (model_->noise() == 0) return point;
  // On a parabola, each coordinate then loses half the temperature.
  const double temperature = 2 * kExploration * model_->noise() / point.size();
  for (int sweep = 0; sweep < kSweeps; ++sweep) Sweep(point, temperature);
  return point;
}

void Tuner::Add(const Point& first, const Point& second, double lead) {
  model_->Add(first, second, lead);
}

Tuner::Point Tuner::Best() {
  constexpr int kClimbs = 30;
  for (int step = 0; step < 3; ++step) model_->Improve();
  if (model_->noise() == 0) return start_;
  Point best = start_;
  for (Point point : {start_, Draw(), Draw()}) {
    for (int climb = 0; climb < kClimbs; ++climb) Sweep(point, 0);
    if (model_->Strength(point) > model_->Strength(best)) best = point;
  }
  return best;
}

void Tuner::Sweep(Point& point, double temperature) {
  for (int index = 0; index < std::ssize(point); ++index) {
    auto profile = model_->Profile(point, index);
    // With Gumbel's noise, the highest is a draw in proportion to its
    // exponential.
    for (double& strength : profile) {
      if (temperature > 0)
        strength -= temperature * std::log(-std::log(random_.Fraction()));
    }
    point[index] = static_cast<double>(std::ranges::max_element(profile) -
                                       profile.begin()) /
                   kGridSteps;
  }
}

}  // namespace botarena
