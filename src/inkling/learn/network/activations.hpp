#pragma once

#include "inkling/learn/network/layer.hpp"

namespace inkling {

/// max(input, 0).
class Relu final : public Layer {
 public:
  void forward(const Batch& input, Batch& output) const override;
  void backward(const Batch& input, const Batch& by_output, Batch* by_input) override;
};

}  // namespace inkling
