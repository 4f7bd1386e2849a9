#include "inkling/learn/network/product.hpp"

namespace inkling {
namespace {

/// Calls `use` with the factor as a matrix whose columns, or else whose rows, lie together.
template <class Use>
void as_matrix(const Factor& factor, const Use& use) {
  using Columns = Eigen::Map<const Eigen::MatrixXf, Eigen::Unaligned, Eigen::OuterStride<>>;
  if (factor.row_step == 1 && factor.column_step >= factor.rows) {
    use(Columns(factor.data, factor.rows, factor.columns, Eigen::OuterStride<>(factor.column_step)));
  } else {
    use(Columns(factor.data, factor.columns, factor.rows, Eigen::OuterStride<>(factor.row_step)).transpose());
  }
}

}  // namespace

void add_product(const Factor& left, const Factor& right, Eigen::Ref<Eigen::MatrixXf> sum) {
  as_matrix(left, [&](const auto& a) { as_matrix(right, [&](const auto& b) { sum.noalias() += a * b; }); });
}

void multiply(const Factor& left, const Factor& right, Eigen::MatrixXf& product) {
  product.setZero(left.rows, right.columns);
  add_product(left, right, product);
}

}  // namespace inkling
