#pragma once

#include <vector>

#include "inkling/base/matrix.hpp"

namespace inkling {

struct Kernel {
  enum class Kind { rbf, linear, polynomial };

  /// Turns one row's dot products with others into kernel values, given the squared lengths of both.
  void finish(Eigen::Ref<Vector> products, double length, const Vector& lengths) const;

  Kind kind = Kind::rbf;
  double gamma = 1;
  int degree = 3;
};

/// The kernel between training rows, a column at a time as it is needed. All the fits to these rows share it.
class KernelCache {
 public:
  KernelCache(const Matrix& x, Kernel kernel);

  /// Valid until `trim`.
  const Vector& column(Index row) { return columns_[row].size() > 0 ? columns_[row] : compute(row); }
  const Vector& diagonal() const { return diagonal_; }
  /// Forgets everything once it holds too much.
  void trim();

 private:
  const Vector& compute(Index row);

  const Matrix& x_;
  Kernel kernel_;
  Vector lengths_;
  Vector diagonal_;
  std::vector<Vector> columns_;
  Index held_ = 0;
};

}  // namespace inkling
