#include "inkling/learn/network/convolution.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

// With as few as two channels, a matrix product would leave most of each vector empty. These loops run along time.

namespace inkling {
namespace {

constexpr Index taps = Convolution::kernel;
constexpr Index lane_count = 8;
/// The steps whose sums stay in registers.
constexpr Index stretch = 13 * lane_count;

/// One example's channels, each in whole stretches and with zeros on both sides.
class PaddedChannels {
 public:
  PaddedChannels(Index channels, Index steps)
      : channels(channels),
        steps(steps),
        stride_((steps + stretch - 1) / stretch * stretch + lane_count),
        values_(channels * stride_) {}

  void assign(const float* example) {
    for (Index c = 0; c < channels; ++c) std::copy_n(example + c * steps, steps, &values_[c * stride_ + taps / 2]);
  }
  /// Where the window of the first step starts.
  const float* padded(Index channel) const { return &values_[channel * stride_]; }

  Index channels;
  Index steps;

 private:
  Index stride_;
  std::vector<float> values_;
};

void slide_filter(const PaddedChannels& input, const float* filter, float bias, float* output) {
  for (Index first = 0; first < input.steps; first += stretch) {
    std::array<float, stretch> sums;
#pragma GCC unroll 28
    for (Index t = 0; t < stretch; ++t) sums[t] = bias;
    for (Index c = 0; c < input.channels; ++c) {
      for (Index k = 0; k < taps; ++k) {
        const float* values = input.padded(c) + first + k;
        const float weight = filter[c * taps + k];
#pragma GCC unroll 28
        for (Index t = 0; t < stretch; ++t) sums[t] += weight * values[t];
      }
    }
    std::copy_n(sums.begin(), std::min(stretch, input.steps - first), output + first);
  }
}

/// Sums that are kept apart by lane until the batch ends.
using LaneSums = std::array<float, lane_count>;

/// Adds one example to a filter's gradient: that of each weight, then that of the bias.
void add_filter_gradient(const PaddedChannels& input, const float* by_output, LaneSums* __restrict sums) {
  for (Index first = 0; first < input.steps; first += stretch) {
    const float* errors = by_output + first;
    for (Index c = 0; c < input.channels; ++c) {
      const float* values = input.padded(c) + first;
      for (Index k = 0; k < taps; ++k) {
        for (Index lane = 0; lane < lane_count; ++lane) {
          float sum = sums[c * taps + k][lane];
#pragma GCC unroll 13
          for (Index t = 0; t < stretch; t += lane_count) sum += errors[t + lane] * values[t + lane + k];
          sums[c * taps + k][lane] = sum;
        }
      }
    }
    for (Index t = 0; t < stretch; t += lane_count) {
      for (Index lane = 0; lane < lane_count; ++lane) sums[input.channels * taps][lane] += errors[t + lane];
    }
  }
}

void convolve(const Batch& input, const Eigen::MatrixXf& weights, const Eigen::MatrixXf& biases, Batch& output) {
  const Index channels = weights.rows() / taps;
  PaddedChannels example(channels, input.rows() / channels);
  output.resize(weights.cols() * example.steps, input.cols());
  for (Index i = 0; i < input.cols(); ++i) {
    example.assign(&input(0, i));
    for (Index f = 0; f < weights.cols(); ++f) {
      slide_filter(example, &weights(0, f), biases(f), &output(f * example.steps, i));
    }
  }
}

/// The filters that carry a gradient back: reversed in time, with inputs and outputs swapped.
Eigen::MatrixXf mirrored(const Eigen::MatrixXf& weights) {
  Eigen::MatrixXf mirror(weights.cols() * taps, weights.rows() / taps);
  for (Index f = 0; f < weights.cols(); ++f) {
    for (Index i = 0; i < weights.rows(); ++i) mirror((f + 1) * taps - 1 - i % taps, i / taps) = weights(i, f);
  }
  return mirror;
}

}  // namespace

Convolution::Convolution(Eigen::MatrixXf weights, Eigen::MatrixXf biases)
    : parameters_{{{std::move(weights)}, {std::move(biases)}}} {}

Convolution::Convolution(Index channels, Index filters, Random& random)
    : Convolution(Eigen::MatrixXf(channels * kernel, filters), Eigen::MatrixXf::Zero(filters, 1)) {
  const double bound = std::sqrt(6.0 / static_cast<double>((channels + filters) * kernel));
  for (float& weight : parameters_[0].value.reshaped()) weight = static_cast<float>(random.uniform(-bound, bound));
}

void Convolution::forward(const Batch& input, Batch& output) const {
  convolve(input, parameters_[0].value, parameters_[1].value, output);
}

void Convolution::backward(const Batch& input, const Batch& by_output, Batch* by_input) {
  auto& [weights, by_weights] = parameters_[0];
  const Index channels = weights.rows() / kernel;
  const Index filters = weights.cols();
  const Index sums_per_filter = weights.rows() + 1;
  PaddedChannels example(channels, input.rows() / channels);
  PaddedChannels errors(filters, example.steps);
  std::vector<LaneSums> sums(filters * sums_per_filter);
  for (Index i = 0; i < input.cols(); ++i) {
    example.assign(&input(0, i));
    errors.assign(&by_output(0, i));
    for (Index f = 0; f < filters; ++f) {
      add_filter_gradient(example, errors.padded(f) + kernel / 2, &sums[f * sums_per_filter]);
    }
  }
  const Eigen::MatrixXf by_lane = Eigen::Map<const Eigen::MatrixXf>(sums.front().data(), lane_count, std::ssize(sums));
  const Eigen::MatrixXf totals = by_lane.colwise().sum().reshaped(sums_per_filter, filters);
  by_weights = totals.topRows(weights.rows());
  parameters_[1].gradient = totals.bottomRows(1).transpose();
  if (by_input) convolve(by_output, mirrored(weights), Eigen::MatrixXf::Zero(channels, 1), *by_input);
}

}  // namespace inkling
