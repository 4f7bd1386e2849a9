#include "inkling/learn/network/activations.hpp"

namespace inkling {

void Relu::forward(const Batch& input, Batch& output) const { output = input.cwiseMax(0.0F); }

void Relu::backward(const Batch& input, const Batch& by_output, Batch* by_input) {
  if (by_input) *by_input = (input.array() > 0.0F).select(by_output.array(), 0.0F);
}

}  // namespace inkling
