#include "inkling/learn/synthesis/encoding.hpp"

#include <algorithm>
#include <cmath>

#include "inkling/base/missing.hpp"

namespace inkling {
namespace {

constexpr int most_modes = 10;
constexpr double sds_in_an_offset = 4;

/// Gumbel's trick: with that noise added to the log densities, the highest is a draw by density.
Index draw_mode(const std::vector<GaussianMode>& modes, double value, Random& random) {
  Index best = 0;
  double highest = -HUGE_VAL;
  for (Index k = 0; modes.size() > 1 && k < std::ssize(modes); ++k) {
    const double z = (value - modes[k].mean) / modes[k].sd;
    const double score = std::log(modes[k].share / modes[k].sd) - z * z / 2 - std::log(-std::log(random.uniform()));
    if (score <= highest) continue;
    highest = score;
    best = k;
  }
  return best;
}

}  // namespace

void ModeEncoding::Coded::standardise() {
  double mean = 0;
  double variance = 0;
  for (const GaussianMode& mode : modes) mean += mode.share * mode.mean;
  for (const GaussianMode& mode : modes) variance += mode.share * (mode.sd * mode.sd + std::pow(mode.mean - mean, 2));
  centres = slopes = Eigen::VectorXf::Zero(std::ssize(modes));
  for (Index k = 0; k < centres.size() && variance > 0; ++k) {
    centres[k] = static_cast<float>((modes[k].mean - mean) / std::sqrt(variance));
    slopes[k] = static_cast<float>(sds_in_an_offset * modes[k].sd / std::sqrt(variance));
  }
}

ModeEncoding::ModeEncoding(const Matrix& values, const Vector& weights) : width_(values.cols()) {
  for (Index j = 0; j < values.cols(); ++j) {
    Coded column{.modes = fit_mixture(view(values, j), view(weights), most_modes), .first_mark = width_};
    for (const double value : view(values, j)) {
      column.gaps = column.gaps || is_missing(value);
      column.least = std::fmin(column.least, value);
      column.most = std::fmax(column.most, value);
    }
    column.standardise();
    width_ += column.marks();
    columns_.push_back(std::move(column));
  }
}

Indices ModeEncoding::mode_counts() const {
  Indices counts(columns_.size());
  std::ranges::transform(columns_, counts.begin(), &Coded::marks);
  return counts;
}

Examples ModeEncoding::encode(const Matrix& values, Random& random) const {
  Examples examples = Examples::Zero(values.rows(), width_);
  for (Index j = 0; j < values.cols(); ++j) {
    const std::vector<GaussianMode>& modes = columns_[j].modes;
    for (Index row = 0; row < values.rows(); ++row) {
      const double value = values(row, j);
      const Index k = is_missing(value) ? std::ssize(modes) : draw_mode(modes, value, random);
      examples(row, columns_[j].first_mark + k) = 1;
      if (is_missing(value) || modes[k].sd == 0) continue;
      const double offset = (value - modes[k].mean) / (sds_in_an_offset * modes[k].sd);
      examples(row, j) = static_cast<float>(std::clamp(offset, -0.99, 0.99));
    }
  }
  return examples;
}

Matrix ModeEncoding::decode(const Examples& examples) const {
  Matrix values = Matrix::Constant(examples.rows(), std::ssize(columns_), missing);
  for (Index j = 0; j < values.cols(); ++j) {
    const Coded& column = columns_[j];
    for (Index row = 0; row < values.rows(); ++row) {
      Index k = 0;
      examples.row(row).segment(column.first_mark, column.marks()).maxCoeff(&k);
      if (k == std::ssize(column.modes)) continue;
      const double value = column.modes[k].mean + sds_in_an_offset * column.modes[k].sd * examples(row, j);
      values(row, j) = std::clamp(value, column.least, column.most);
    }
  }
  return values;
}

Examples ModeEncoding::scored(Examples examples) const {
  for (Index j = 0; j < std::ssize(columns_); ++j) {
    const Coded& column = columns_[j];
    const Eigen::ArrayXf offsets = examples.col(j);
    examples.col(j).setZero();
    for (Index k = 0; k < column.centres.size(); ++k) {
      examples.col(j).array() +=
          examples.col(column.first_mark + k).array() * (column.centres[k] + column.slopes[k] * offsets);
    }
  }
  return examples;
}

void ModeEncoding::unscore_gradient(const Examples& examples, Examples& gradient) const {
  for (Index j = 0; j < std::ssize(columns_); ++j) {
    const Coded& column = columns_[j];
    const Eigen::ArrayXf by_score = gradient.col(j);
    gradient.col(j).setZero();
    for (Index k = 0; k < column.centres.size(); ++k) {
      const Index mark = column.first_mark + k;
      gradient.col(j).array() += by_score * column.slopes[k] * examples.col(mark).array();
      gradient.col(mark).array() += by_score * (column.centres[k] + column.slopes[k] * examples.col(j).array());
    }
  }
}

}  // namespace inkling
