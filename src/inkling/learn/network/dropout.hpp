#pragma once

#include "inkling/learn/network/layer.hpp"

namespace inkling {

/// Srivastava et al. (2014). It passes everything on until `draw` is called, so a network that only predicts needs
/// none.
class Dropout final : public Layer {
 public:
  explicit Dropout(double share) : share_(share) {}

  /// Picks the values that the next pass drops. The others grow, so that the mean stays.
  void draw(Index units, Index examples, Random& random);

  void forward(const Batch& input, Batch& output) const override;
  void backward(const Batch& input, const Batch& by_output, Batch* by_input) override;

 private:
  double share_;
  Batch factors_;
};

}  // namespace inkling
