#include "inkling/learn/network/network.hpp"

#include "inkling/learn/network/activations.hpp"
#include "inkling/learn/network/adam.hpp"
#include "inkling/learn/network/dense.hpp"
#include "support/testing.hpp"

namespace inkling {
namespace {

/// The loss is half the sum of the squared outputs.
void expect_gradient(const Network& network, Tape& tape, Eigen::MatrixXf& values, const Eigen::MatrixXf& gradient) {
  constexpr float step = 1e-3F;
  for (Index i = 0; i < values.size(); ++i) {
    const float value = values(i);
    values(i) = value + step;
    const float above = network.forward(tape).squaredNorm() / 2;
    values(i) = value - step;
    const float below = network.forward(tape).squaredNorm() / 2;
    values(i) = value;
    EXPECT_NEAR(gradient(i), (above - below) / (2 * step), 0.01);
  }
}

TEST(Network, GradientsMatchFiniteDifferences) {
  for (const auto& [inputs, outputs] : {std::pair(1, 1), {3, 1}, {1, 2}, {3, 2}}) {
    Random random(1);
    Network network;
    network.add<Dense>(inputs, 5, random);
    network.add<Relu>();
    network.add<Dense>(5, outputs, random);
    Tape tape{Batch(inputs, 4)};
    for (Index i = 0; i < tape.input.size(); ++i) tape.input(i) = static_cast<float>(random.normal());
    const Batch scores = network.forward(tape);
    tape.gradients.back() = scores;
    Batch by_input;
    network.backward(tape, &by_input);
    for (Parameter* parameter : network.parameters())
      expect_gradient(network, tape, parameter->value, parameter->gradient);
    expect_gradient(network, tape, tape.input, by_input);
  }
}

TEST(Adam, MovesByItsRateUnderASteadyGradientOfAnySize) {
  Parameter parameter{Eigen::MatrixXf::Zero(2, 1), Eigen::MatrixXf{{1000}, {-0.01F}}};
  Adam adam({&parameter}, 0.1);
  for (int step = 0; step < 3; ++step) adam.step();
  EXPECT_NEAR(parameter.value(0), -0.3, 1e-4);
  EXPECT_NEAR(parameter.value(1), 0.3, 1e-4);
}

}  // namespace
}  // namespace inkling
