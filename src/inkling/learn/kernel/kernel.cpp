#include "inkling/learn/kernel/kernel.hpp"

namespace inkling {

void Kernel::finish(Eigen::Ref<Vector> products, double length, const Vector& lengths) const {
  if (kind == Kind::rbf) products = (gamma * (2 * products.array() - lengths.array() - length)).min(0).exp();
  if (kind != Kind::polynomial) return;
  for (double& value : products) {
    const double base = gamma * value;
    value = 1;
    for (int power = 0; power < degree; ++power) value *= base;
  }
}

KernelCache::KernelCache(const Matrix& x, Kernel kernel)
    : x_(x), kernel_(kernel), lengths_(x.rowwise().squaredNorm()), diagonal_(lengths_), columns_(x.rows()) {
  if (kernel.kind == Kernel::Kind::rbf) {
    diagonal_.setOnes();
  } else {
    kernel.finish(diagonal_, 0, lengths_);
  }
}

const Vector& KernelCache::compute(Index row) {
  Vector& column = columns_[row];
  column.noalias() = x_ * x_.row(row).transpose();
  kernel_.finish(column, lengths_[row], lengths_);
  held_ += column.size();
  return column;
}

void KernelCache::trim() {
  constexpr Index most_bytes = 200'000'000;
  if (held_ * sizeof(double) < most_bytes) return;
  for (Vector& column : columns_) column.resize(0);
  held_ = 0;
}

}  // namespace inkling
