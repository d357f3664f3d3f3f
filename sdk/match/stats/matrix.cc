#include "sdk/match/stats/matrix.h"

#include <cmath>
#include <cstddef>
#include <numeric>

namespace botarena::stats {
namespace {

double DotBetween(const Vector& a, const Vector& b, size_t from, size_t to) {
  return std::transform_reduce(a.data() + from, a.data() + to, b.data() + from,
                               0.0);
}

// Replaces the lower triangle by its Cholesky factor.
void Factorise(Matrix& rows) {
  for (size_t i = 0; i < rows.size(); ++i) {
    for (size_t j = 0; j <= i; ++j) {
      const double rest = rows[i][j] - DotBetween(rows[i], rows[j], 0, j);
      rows[i][j] = j == i ? std::sqrt(rest) : rest / rows[j][j];
    }
  }
}

}  // namespace

double Dot(const Vector& a, const Vector& b) {
  return DotBetween(a, b, 0, a.size());
}

Matrix Inverse(Matrix matrix) {
  const size_t size = matrix.size();
  Factorise(matrix);
  // Of the factor's inverse.
  Matrix columns(size, Vector(size));
  for (size_t j = 0; j < size; ++j) {
    for (size_t i = j; i < size; ++i) {
      columns[j][i] =
          ((i == j ? 1 : 0) - DotBetween(matrix[i], columns[j], j, i)) /
          matrix[i][i];
    }
  }
  for (size_t i = 0; i < size; ++i) {
    for (size_t j = 0; j <= i; ++j) {
      matrix[i][j] = matrix[j][i] = DotBetween(columns[i], columns[j], i, size);
    }
  }
  return matrix;
}

}  // namespace botarena::stats
