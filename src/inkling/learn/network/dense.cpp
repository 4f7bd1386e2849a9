#include "inkling/learn/network/dense.hpp"

#include <cmath>

#include "inkling/learn/network/product.hpp"

namespace inkling {
namespace {

Eigen::MatrixXf uniform_weights(Index rows, Index columns, double bound, Random& random) {
  Eigen::MatrixXf values(rows, columns);
  for (Index i = 0; i < values.size(); ++i) values(i) = static_cast<float>(random.uniform(-bound, bound));
  return values;
}

Eigen::Map<const Eigen::VectorXf> flat(const Eigen::MatrixXf& matrix) { return {matrix.data(), matrix.size()}; }

}  // namespace

Dense::Dense(Eigen::MatrixXf weights, Eigen::MatrixXf biases)
    : parameters_{{{std::move(weights)}, {std::move(biases)}}} {}

Dense::Dense(Index inputs, Index outputs, Random& random) {
  const double bound = std::sqrt(6.0 / static_cast<double>(inputs + outputs));
  parameters_[0].value = uniform_weights(outputs, inputs, bound, random);
  parameters_[1].value = uniform_weights(outputs, 1, bound, random);
}

// With one input or one output, a general matrix product spends longer packing its operands than multiplying them.

void Dense::forward(const Batch& input, Batch& output) const {
  const Eigen::MatrixXf& slopes = weights().value;
  const auto offsets = flat(biases().value);
  output.resize(slopes.rows(), input.cols());
  if (slopes.cols() == 1) {
    for (Index i = 0; i < input.cols(); ++i) output.col(i) = input(i) * flat(slopes) + offsets;
  } else if (slopes.rows() == 1) {
    Eigen::Map<Eigen::VectorXf> scores(output.data(), output.size());
    scores.setConstant(offsets[0]);
    scores.noalias() += input.transpose() * flat(slopes);
  } else {
    output.colwise() = offsets;
    add_product(slopes, input, output);
  }
}

void Dense::backward(const Batch& input, const Batch& by_output, Batch* by_input) {
  auto& [slopes, by_slopes] = parameters_[0];
  Eigen::MatrixXf& by_biases = parameters_[1].gradient;
  by_slopes.resizeLike(slopes);
  Eigen::Map<Eigen::VectorXf> by_flat_slopes(by_slopes.data(), by_slopes.size());
  if (slopes.cols() == 1) {
    by_flat_slopes.noalias() = by_output * flat(input);
  } else if (slopes.rows() == 1) {
    by_flat_slopes.noalias() = input * flat(by_output);
  } else {
    multiply(by_output, input.transpose(), by_slopes);
  }
  by_biases.noalias() = by_output * Eigen::VectorXf::Ones(input.cols());

  if (!by_input) return;
  by_input->resizeLike(input);
  if (slopes.rows() == 1) {
    for (Index i = 0; i < input.cols(); ++i) by_input->col(i) = by_output(i) * flat(slopes);
  } else {
    multiply(slopes.transpose(), by_output, *by_input);
  }
}

}  // namespace inkling
