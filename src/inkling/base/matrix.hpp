#pragma once

#include <span>
#include <vector>

#include <Eigen/Core>

namespace inkling {

using Index = Eigen::Index;
using Indices = std::vector<Index>;
using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

inline std::span<const double> view(const Vector& vector) {
  return {vector.data(), static_cast<std::size_t>(vector.size())};
}

inline std::span<const double> view(const Matrix& matrix, Index column) {
  return {matrix.data() + column * matrix.rows(), static_cast<std::size_t>(matrix.rows())};
}

/// `values[i]` for each i of `indices`.
template <class Values>
std::vector<typename Values::value_type> pick(const Values& values, std::span<const Index> indices) {
  std::vector<typename Values::value_type> picked;
  picked.reserve(indices.size());
  for (const Index i : indices) picked.push_back(values[i]);
  return picked;
}

}  // namespace inkling
