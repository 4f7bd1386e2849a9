#pragma once

#include <vector>

#include "inkling/base/matrix.hpp"

namespace inkling {

/// A view of a matrix, a block or a map of floats, or of the `transpose()` of one.
struct Factor {
  template <class Floats>
  Factor(const Floats& floats)
      : data(floats.data()),
        rows(floats.rows()),
        columns(floats.cols()),
        row_step(floats.rowStride()),
        column_step(floats.colStride()) {}

  const float* data;
  Index rows;
  Index columns;
  Index row_step;
  Index column_step;
};

/// Adds left × right to `sum`, which must not overlap them. Eigen's product keeps to the instructions that every
/// processor has; this one uses the widest that this processor has, on the calling thread.
///
///     add_product(weights.transpose(), by_output, by_input);
void add_product(const Factor& left, const Factor& right, Eigen::Ref<Eigen::MatrixXf> sum);
/// Sets `product` to left × right.
void multiply(const Factor& left, const Factor& right, Eigen::MatrixXf& product);

using ProductKernel = void (*)(const Factor& left, const Factor& right, Eigen::Ref<Eigen::MatrixXf>& sum);
/// The forms of `add_product` that this processor can run, fastest first.
std::vector<ProductKernel> product_kernels();

}  // namespace inkling
