#pragma once

#include <vector>

#include "inkling/dataset/dataset.hpp"

namespace inkling {

/// How synthetic rows compare with real ones. The real rows are weighted to the same mix of classes, and within a class
/// people weigh the same, so a faithful generator shows no difference.
struct Likeness {
  struct Spread {
    double mean;
    double sd;
    double least;
    double most;
    /// The share of rows without a value.
    double absent;
  };
  struct Measure {
    Spread real;
    Spread synthetic;

    /// Of the means, in real SDs.
    double gap() const { return (synthetic.mean - real.mean) / real.sd; }
  };
  /// Pearson's r between two columns.
  struct Link {
    Index first;
    Index second;
    double real;
    double synthetic;

    bool kept() const { return synthetic / real >= 0.5; }
  };

  static constexpr double strong = 0.5;

  /// One for each column.
  std::vector<Measure> measures;
  /// Those whose real |r| is at least `strong`, strongest first.
  std::vector<Link> links;
};

Likeness likeness_of(const Dataset& real, const Dataset& synthetic);

}  // namespace inkling
