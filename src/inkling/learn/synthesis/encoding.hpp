#pragma once

#include <vector>

#include "inkling/learn/synthesis/examples.hpp"
#include "inkling/learn/synthesis/mixture.hpp"

namespace inkling {

/// Mode-specific normalisation (Xu et al. 2019, §4.2). A value becomes its offset within a mode of its column, from −1
/// to 1, and a 1 that marks the mode. An example holds all the offsets, then each column's marks. Being missing is a
/// mode too.
class ModeEncoding {
 public:
  ModeEncoding(const Matrix& values, const Vector& weights);

  /// For each column.
  Indices mode_counts() const;
  /// Draws each value's mode by its probability.
  Examples encode(const Matrix& values, Random& random) const;
  /// Takes the mode with the highest mark. Values stay within the range that was seen.
  Matrix decode(const Examples& examples) const;
  /// Decodes smoothly: each offset gives way to its value's standard score, which is 0 for a missing one.
  Examples scored(Examples examples) const;
  /// Turns a gradient by `scored(examples)` into one by `examples`.
  void unscore_gradient(const Examples& examples, Examples& gradient) const;

 private:
  struct Coded {
    std::vector<GaussianMode> modes;
    /// The mark after those of `modes` then means a missing value.
    bool gaps = false;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    Index first_mark = 0;
    /// For each of `modes`, the standard score at an offset of 0, and its rise with the offset.
    Eigen::VectorXf centres;
    Eigen::VectorXf slopes;

    void standardise();
    Index marks() const { return std::ssize(modes) + (gaps ? 1 : 0); }
  };

  std::vector<Coded> columns_;
  Index width_;
};

}  // namespace inkling
