#include "inkling/learn/network/dropout.hpp"

namespace inkling {

void Dropout::draw(Index units, Index examples, Random& random) {
  const auto growth = static_cast<float>(1 / (1 - share_));
  factors_.resize(units, examples);
  for (Index i = 0; i < factors_.size(); ++i) factors_(i) = growth * static_cast<float>(!random.chance(share_));
}

void Dropout::forward(const Batch& input, Batch& output) const {
  output = input;
  if (factors_.size() > 0) output.array() *= factors_.array();
}

void Dropout::backward(const Batch& /*input*/, const Batch& by_output, Batch* by_input) {
  if (by_input) forward(by_output, *by_input);
}

}  // namespace inkling
