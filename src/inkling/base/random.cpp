#include "inkling/base/random.hpp"

#include <cmath>
#include <numbers>

namespace inkling {

Random Random::fork(std::string_view purpose) const {
  std::uint64_t hash = 0;
  for (const char c : purpose) hash = mix(hash + static_cast<unsigned char>(c));
  return fork(hash);
}

double Random::normal(double mean, double sd) {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));
  return mean + sd * radius * std::cos(2 * std::numbers::pi * uniform());
}

}  // namespace inkling
