// Dense vectors and matrices.
#pragma once

#include <vector>

namespace botarena::stats {

using Vector = std::vector<double>;
// By rows.
using Matrix = std::vector<Vector>;

double Dot(const Vector& a, const Vector& b);

// The inverse of a symmetric, positive definite matrix. Reads only the diagonal
// and what is below it.
Matrix Inverse(Matrix matrix);

}  // namespace botarena::stats
